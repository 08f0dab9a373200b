package dev.toolrack.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.AllowedHosts;
import dev.toolrack.Configuration;
import dev.toolrack.Finding;
import dev.toolrack.SideEffect;
import dev.toolrack.Target;
import dev.toolrack.TenantLimits;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/**
 * Runs tools of type {@code http}, each of which is a template for one request.
 *
 * <pre>{@code
 * Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build();
 * }</pre>
 *
 * <p>A template is parsed when its tool is registered. In a call, each value is encoded for the
 * place that it lands in, or else the call is refused before anything is sent. A redirect takes
 * nothing of the tool's to another origin.
 *
 * <p>A target is thread-safe. Its tools share one connection pool, and it starts no thread until
 * the first request. It is closed with its rack, so give each rack its own.
 */
public final class HttpTarget implements Target {
  private final Duration timeout;
  private final Network network;
  private final Builder builtFrom;

  private HttpTarget(Builder builder) {
    ProxySelector proxy =
        builder.proxy != null
            ? builder.proxy
            : requireNonNullElse(ProxySelector.getDefault(), HttpClient.Builder.NO_PROXY);
    HttpClient.Builder settings = HttpClient.newBuilder().proxy(proxy);
    if (builder.sslContext != null) {
      settings.sslContext(builder.sslContext);
    }
    if (builder.sslParameters != null) {
      settings.sslParameters(builder.sslParameters);
    }
    this.builtFrom = builder.copy();
    this.timeout = builder.timeout;
    this.network =
        new Network(
            new SharedClient(settings),
            new HostRules(
                builder.allowedHosts,
                builder.allowLinkLocal,
                proxy,
                InetAddress::getAllByName,
                List.copyOf(builder.tenants)),
            builder.proxyCredentials);
  }

  /**
   * Returns a target with the JVM's proxy and TLS settings and a time limit of 30 seconds, which
   * may call any host that is not link-local.
   */
  public static HttpTarget create() {
    return builder().build();
  }

  /** Returns a builder that starts from the settings of {@link #create()}. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns a builder with this target's settings, for one that has its own connections. */
  public Builder toBuilder() {
    return builtFrom.copy();
  }

  /** Returns the names of the secrets that a tool uses, in order. Another type of tool has none. */
  public static List<String> secretsOf(Tool tool) {
    return tool.type().orElse("").equals("http") ? SecretNames.of(tool) : List.of();
  }

  /**
   * Returns whether the value of a header, or of a like setting, seems to be a credential written
   * out, where {@code {{secret:name}}} belongs. It goes by the name, and by well-known forms of
   * key.
   */
  public static boolean seemsCredential(String name, String value) {
    return HttpLint.isCredential(name, value);
  }

  /** Returns {@code "http"}. */
  @Override
  public String type() {
    return "http";
  }

  /**
   * Parses the tool's {@code configuration.http}. Looks up no secret and no host.
   *
   * @throws dev.toolrack.DefinitionException naming the tool, the field and the fix
   */
  @Override
  public ToolHandler bind(Tool tool) {
    return new HttpTool(tool, timeout, network);
  }

  /**
   * Follows the method: {@code GET} and {@code HEAD} read, {@code PUT} is an idempotent write,
   * {@code DELETE} destroys, and any other is a non-idempotent write.
   */
  @Override
  public SideEffect defaultSideEffect(Tool tool) {
    String method =
        Configuration.of(tool).optionalJson("method").map(JsonNode::asText).orElse("GET");
    return switch (method.toUpperCase(Locale.ROOT)) {
      case "GET", "HEAD" -> SideEffect.READ_ONLY;
      case "PUT" -> SideEffect.IDEMPOTENT_WRITE;
      case "DELETE" -> SideEffect.DESTRUCTIVE;
      default -> SideEffect.NON_IDEMPOTENT_WRITE;
    };
  }

  /** Reports a parameter that no template uses, and a credential written into the request. */
  @Override
  public List<Finding> lint(Tool tool) {
    return HttpLint.check(tool);
  }

  /** Returns the scheme, host and port of the tool's URL for each secret that it names. */
  @Override
  public Map<String, Set<String>> secretDestinations(Tool tool) {
    return SecretNames.destinationsOf(tool);
  }

  /**
   * Sends a request that is no tool's, such as for a token, with this target's proxy, TLS settings
   * and host rules. It follows no redirect, and reads at most 1 MiB.
   *
   * @param limits those of the tenant that chose the URL, if one did
   * @throws dev.toolrack.ToolException if a rule refuses the host, or its name is not found
   * @throws IOException if no whole answer came in time
   */
  public HttpResponse<String> send(HttpRequest request, @Nullable TenantLimits limits)
      throws IOException, InterruptedException {
    return network.send(
        HttpRequest.newBuilder(request, (name, value) -> true)
            .timeout(request.timeout().orElse(timeout)),
        limits == null ? network.rules() : network.rules().within(limits));
  }

  /**
   * Like {@link #send}, for an answer that is a stream. The handler must bound its size, and its
   * time once the headers are in. An exception may quote the URL or a header.
   */
  public <T> HttpResponse<T> open(
      HttpRequest.Builder request, HttpResponse.BodyHandler<T> body, @Nullable TenantLimits limits)
      throws IOException, InterruptedException {
    HttpRequest whole =
        network.checked(request, limits == null ? network.rules() : network.rules().within(limits));
    return network.client().get().send(whole, body);
  }

  @Override
  public boolean isSafeForTenants() {
    return true;
  }

  /**
   * Makes later calls fail, and returns without waiting for requests in flight, which may finish.
   * On JDK 21 and later, connections and threads are released as soon as they have. Before that,
   * idle connections and one daemon thread stay until the JDK's client is garbage-collected.
   * Closing again does nothing.
   */
  @Override
  public void close() {
    network.client().close();
  }

  /** Settings for an {@link HttpTarget}. Not thread-safe. A later setting replaces an earlier. */
  public static final class Builder {
    private Duration timeout = Duration.ofSeconds(30);
    private @Nullable ProxySelector proxy;
    private Function<URI, @Nullable String> proxyCredentials = url -> null;
    private @Nullable SSLContext sslContext;
    private @Nullable SSLParameters sslParameters;
    private AllowedHosts allowedHosts = AllowedHosts.any();
    private boolean allowLinkLocal;
    private final List<TenantLimits> tenants = new ArrayList<>();

    private Builder() {}

    /**
     * Sets the time limit of tools that do not state their own. It spans connecting, redirects,
     * retries and the response body. A caller's earlier deadline takes precedence.
     *
     * @throws IllegalArgumentException unless it is between one millisecond and one day
     */
    public Builder timeout(Duration timeout) {
      if (timeout.compareTo(Duration.ofMillis(1)) < 0
          || timeout.compareTo(HttpTool.MAX_TIMEOUT) > 0) {
        throw new IllegalArgumentException("timeout must be from 1 ms to 1 day, not " + timeout);
      }
      this.timeout = timeout;
      return this;
    }

    /**
     * Chooses HTTP proxies with this selector, in place of {@link ProxySelector#getDefault()}. The
     * name of a proxied host is resolved by the proxy, so its addresses are not checked here.
     */
    public Builder proxy(ProxySelector proxy) {
      this.proxy = requireNonNull(proxy, "proxy");
      return this;
    }

    /**
     * Sends Basic credentials to the proxy. For {@code https} URLs the JDK passes them on only if
     * the JVM was started with {@code -Djdk.http.auth.tunneling.disabledSchemes=} (empty).
     */
    public Builder proxyCredentials(String user, String password) {
      String credentials =
          requireNonNull(user, "user") + ":" + requireNonNull(password, "password");
      this.proxyCredentials = url -> credentials;
      return this;
    }

    /**
     * Takes the proxies and their {@linkplain #proxyCredentials credentials} from {@code
     * HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}. Changes nothing if neither proxy is
     * set.
     *
     * @param environment usually {@link System#getenv()}
     * @throws IllegalArgumentException if a variable does not name an HTTP proxy
     */
    public Builder proxyFromEnvironment(Map<String, String> environment) {
      EnvironmentProxies proxies = new EnvironmentProxies(environment);
      if (!proxies.isEmpty()) {
        this.proxy = proxies;
        this.proxyCredentials = proxies::credentialsFor;
      }
      return this;
    }

    /**
     * Sets the trusted and the client certificates, in place of {@link SSLContext#getDefault()}.
     */
    public Builder sslContext(SSLContext sslContext) {
      this.sslContext = requireNonNull(sslContext, "sslContext");
      return this;
    }

    /** Sets the TLS protocols and cipher suites. They are copied by {@link #build()}. */
    public Builder sslParameters(SSLParameters sslParameters) {
      this.sslParameters = requireNonNull(sslParameters, "sslParameters");
      return this;
    }

    /**
     * Lets tools call only these hosts, on any port. A call to another is {@code DENIED}. Listing a
     * link-local host does not lift the refusal of link-local addresses.
     */
    public Builder allowedHosts(AllowedHosts allowedHosts) {
      this.allowedHosts = requireNonNull(allowedHosts, "allowedHosts");
      return this;
    }

    /**
     * Sets whether tools may call 169.254.0.0/16 and fe80::/10, where clouds serve a machine's
     * credentials. By default such a call is {@code DENIED}. A name is checked just before the JDK
     * resolves it again, so only {@link #allowedHosts} stops a name whose DNS is hostile.
     */
    public Builder allowLinkLocal(boolean allowLinkLocal) {
      this.allowLinkLocal = allowLinkLocal;
      return this;
    }

    /**
     * Holds every request to a tenant's limits too, as for a download that a tenant asks for. A
     * tenant's own tools are held to them without this.
     */
    public Builder within(TenantLimits limits) {
      tenants.add(requireNonNull(limits, "limits"));
      return this;
    }

    /** Returns a builder with the same settings, which can be changed without changing this one. */
    public Builder copy() {
      Builder copy = new Builder();
      copy.timeout = timeout;
      copy.proxy = proxy;
      copy.proxyCredentials = proxyCredentials;
      copy.sslContext = sslContext;
      copy.sslParameters = sslParameters;
      copy.allowedHosts = allowedHosts;
      copy.allowLinkLocal = allowLinkLocal;
      copy.tenants.addAll(tenants);
      return copy;
    }

    /** Returns a new target, which later changes to this builder do not affect. */
    public HttpTarget build() {
      return new HttpTarget(this);
    }
  }
}
