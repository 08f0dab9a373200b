package dev.toolrack.server;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Mode;
import dev.toolrack.Toolrack;
import dev.toolrack.mcp.McpEndpoint;
import dev.toolrack.mcp.McpSettings;
import dev.toolrack.oauth.OAuth;
import dev.toolrack.oauth.TokenIssuer;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP server for a rack. It serves every tool over MCP at {@code /mcp}, each toolset at {@code
 * /mcp/<toolset>}, {@code /health} and, if asked to, the admin API at {@code /api/v1}. By default
 * it listens on loopback and asks for one of the rack's {@link ApiKeys}. Its threads keep the JVM
 * alive until it is closed.
 */
public final class ToolrackServer implements AutoCloseable {
  private final McpSettings settings;
  private final McpEndpoint endpoint;
  private final @Nullable AdminWorkers adminWorkers;
  private final TenantGate tenants;
  private final @Nullable TokenGate tokens;
  private final @Nullable SignInRoute signIns;
  private final Router router;
  private final ListeningSocket listener;
  private final URI uri;
  private boolean closed;

  private ToolrackServer(Builder builder) {
    settings = builder.mcp;
    endpoint = McpEndpoint.create(settings);
    URI given = builder.givenPublicUrl();
    Set<String> hosts = new HashSet<>(builder.hosts);
    if (given != null) {
      hosts.add(given.getHost().toLowerCase(Locale.ROOT));
    }
    RequestGate gate =
        new RequestGate(builder.authenticate ? ApiKeys.of(builder.rack) : null, hosts, settings);
    AdminSettings admin = builder.admin;
    Router.Route adminRoute;
    if (admin == null) {
      adminWorkers = null;
      adminRoute =
          (request, access, rest) -> {
            throw new StatusException(404, "This server's admin API is off.");
          };
    } else {
      adminWorkers =
          new AdminWorkers(
              admin.maxRequests(), endpoint.budgets().answers(), settings.writeTimeout());
      adminRoute =
          new AdminRoute(builder.rack, builder.oauth, admin, adminWorkers, endpoint.budgets());
    }
    Router.Route mcpRoute =
        new McpRoute(builder.rack, endpoint, settings.maxMessageBytes(), builder.mode);
    ConnectionLimit connections = new ConnectionLimit(builder.maxConnections);
    tenants = new TenantGate(builder.rack, builder.maxConnections);
    String scheme = builder.tls == null ? "http" : "https";
    InetAddress address = builder.address;
    Function<HttpServerRequest, URI> reachedAt =
        request -> given != null ? given : urlOf(scheme, address, request.localAddress().port());
    tokens =
        builder.issuer == null
            ? null
            : new TokenGate(
                builder.rack, builder.issuer, reachedAt, tenants, builder.maxConnections);
    signIns =
        builder.oauth == null
            ? null
            : new SignInRoute(builder.rack, builder.oauth, builder.issuer, tokens, reachedAt);
    router =
        new Router(
            gate,
            tenants,
            tokens,
            signIns,
            connections,
            Map.of("/mcp", mcpRoute, AdminRoute.PATH, adminRoute));
    listener = new ListeningSocket(connections);
    try {
      uri = urlOf(scheme, address, listener.listen(builder.tls, address, builder.port, router));
    } catch (CompletionException | IOException e) {
      endpoint.close();
      listener.close();
      Throwable cause =
          e instanceof CompletionException ? Objects.requireNonNullElse(e.getCause(), e) : e;
      throw new UncheckedIOException(
          "cannot serve on "
              + address.getHostAddress()
              + " port "
              + builder.port
              + (builder.tls == null ? "" : " with TLS")
              + ": "
              + cause.getMessage(),
          cause instanceof IOException io ? io : new IOException(cause));
    }
    URI publicUrl = given != null ? given : uri;
    if (builder.oauth != null && isSafe(publicUrl)) {
      builder.oauth.callbackAt(publicUrl.resolve(SignInRoute.CALLBACK));
    }
  }

  private static URI urlOf(String scheme, InetAddress address, int port) {
    String host =
        (address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address).getHostAddress();
    return URI.create(scheme + "://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port);
  }

  /** Returns whether a token can go to a URL without being read on its way. */
  private static boolean isSafe(URI url) {
    return url.getHost() != null
        && ("https".equals(url.getScheme())
            || ("http".equals(url.getScheme())
                && url.getHost().matches("localhost|127(\\.\\d{1,3}){3}|\\[::1]")));
  }

  /** Starts to describe a server for a rack, which the server never closes. */
  public static Builder builder(Toolrack rack) {
    return new Builder(requireNonNull(rack, "rack"));
  }

  /** Returns where this machine reaches the server, such as {@code http://127.0.0.1:8080}. */
  public URI uri() {
    return uri;
  }

  /**
   * Drains and stops: takes no more requests, ends the notification streams, and waits for running
   * calls and admin requests, up to {@link McpSettings#drainTimeout()}. Closing twice does no harm.
   */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      long deadline = System.nanoTime() + TimeUnit.NANOSECONDS.convert(settings.drainTimeout());
      router.drain();
      // The endpoint gives up first, so that it can still tell the clients.
      listener.stopAccepting(settings.drainTimeout().plusSeconds(5));
      endpoint.close();
      if (adminWorkers != null) {
        adminWorkers.close(deadline);
      }
      listener.close();
      tenants.close();
      if (tokens != null) {
        tokens.close();
      }
      if (signIns != null) {
        signIns.close();
      }
    }
  }

  static void checkExposure(boolean authenticate, InetAddress address) {
    if (!authenticate && !address.isLoopbackAddress()) {
      throw new IllegalStateException(
          "a server without authentication may listen only on loopback, not on "
              + address.getHostAddress()
              + ". Use API keys.");
    }
  }

  /** Builds a {@link ToolrackServer}. Not thread-safe. */
  public static final class Builder {
    private static final Pattern HOST = Pattern.compile("[A-Za-z0-9_.-]{1,253}");

    private static final Pattern ORIGIN =
        Pattern.compile("https?://(?:[\\w.-]+|\\[[0-9a-fA-F:]+])(?::\\d+)?");

    private final Toolrack rack;
    private final Set<String> hosts = new HashSet<>();
    private InetAddress address = InetAddress.getLoopbackAddress();
    private int port = 8080;
    private boolean authenticate = true;
    private int maxConnections = 10_000;
    private McpSettings mcp = McpSettings.defaults();
    private @Nullable AdminSettings admin;
    private @Nullable TlsFiles tls;
    private @Nullable Mode mode;
    private @Nullable TokenIssuer issuer;
    private @Nullable OAuth oauth;
    private @Nullable URI publicUrl;

    private Builder(Toolrack rack) {
      this.rack = rack;
    }

    /** Sets the port, or 0 for any free one. The default is 8080. */
    public Builder port(int port) {
      if (port < 0 || port > 65_535) {
        throw new IllegalArgumentException("the port must be from 0 to 65535");
      }
      this.port = port;
      return this;
    }

    /** Sets the address to listen on. The default is loopback. */
    public Builder bind(InetAddress address) {
      this.address = requireNonNull(address, "address");
      return this;
    }

    /** Serves {@code /mcp} and every toolset in one mode, whatever the toolset's own is. */
    public Builder mode(Mode mode) {
      this.mode = requireNonNull(mode, "mode");
      return this;
    }

    /**
     * Accepts an issuer's access tokens beside API keys. The scope {@code toolset:NAME} opens that
     * toolset, and no token opens anything else. It needs {@code toolrack-oauth}.
     */
    @SuppressWarnings("exports") // Requiring it transitively would force Nimbus on every user.
    public Builder issuer(TokenIssuer issuer) {
      this.issuer = requireNonNull(issuer, "issuer");
      return this;
    }

    /**
     * Serves the callback of the rack's OAuth clients at {@code /oauth/callback}, and has their
     * links lead back there. A server on plain HTTP that is not on loopback needs a {@link
     * #publicUrl} for that.
     */
    @SuppressWarnings("exports")
    public Builder signIns(OAuth oauth) {
      this.oauth = requireNonNull(oauth, "oauth");
      return this;
    }

    /**
     * Sets where clients and browsers reach this server, such as {@code https://tools.example}, and
     * allows that host. The default is the origin of the issuer's audience if that is such a URL,
     * and otherwise {@link ToolrackServer#uri()}.
     */
    public Builder publicUrl(URI url) {
      if (!isSafe(url) || !url.toString().matches("https?://[^/?#@]+/?")) {
        throw new IllegalArgumentException(
            "the public URL must be https, or http on loopback, with no path, such as https://tools.example");
      }
      publicUrl = url;
      return this;
    }

    private @Nullable URI givenPublicUrl() {
      String url =
          publicUrl != null ? publicUrl.toString() : issuer != null ? issuer.audience() : "";
      Matcher origin = ORIGIN.matcher(url);
      return origin.lookingAt() && isSafe(URI.create(origin.group()))
          ? URI.create(origin.group())
          : null;
    }

    /** Lets every local program use every tool without a key. It needs a loopback address. */
    public Builder withoutAuthentication() {
      authenticate = false;
      return this;
    }

    /**
     * Adds a name by which clients reach this server, such as {@code tools.example}. Requests for
     * other names are refused, except {@code localhost} and IP addresses.
     */
    public Builder allowHost(String name) {
      if (!HOST.matcher(name).matches()) {
        throw new IllegalArgumentException(
            "a host is a name with no scheme, port or wildcard, such as tools.example");
      }
      hosts.add(name.toLowerCase(Locale.ROOT));
      return this;
    }

    /**
     * Serves HTTPS only. Both files are PEM and are read now; the key may not be encrypted.
     *
     * @throws UncheckedIOException if one cannot be read
     */
    public Builder tls(Path certificateChain, Path privateKey) {
      tls = new TlsFiles(certificateChain, privateKey);
      return this;
    }

    /**
     * Sets how many connections may be open. One key leaves a sixteenth for others. At the limit, a
     * new connection takes the place of the oldest that has shown no key, or is closed. The default
     * is 10,000.
     */
    public Builder maxConnections(int connections) {
      if (connections < 1) {
        throw new IllegalArgumentException("maxConnections must be at least 1");
      }
      maxConnections = connections;
      return this;
    }

    /**
     * Sets what MCP clients are told, their limits and origins, and the executor of their calls.
     */
    public Builder mcp(McpSettings settings) {
      mcp = requireNonNull(settings, "settings");
      return this;
    }

    /**
     * Serves the admin API at {@code /api/v1}, with which an admin key can change anything in the
     * rack. It is off by default, and cannot be had {@link #withoutAuthentication}.
     */
    public Builder adminApi(AdminSettings settings) {
      admin = requireNonNull(settings, "settings");
      return this;
    }

    /**
     * Returns the server, which is listening.
     *
     * @throws IllegalStateException if it would be reachable from other machines without a key,
     *     would serve the admin API without one, or finds a Netty older than 4.2
     * @throws UncheckedIOException if the port is taken, or the TLS files are not usable
     */
    public ToolrackServer start() {
      checkExposure(authenticate, address);
      if (admin != null && !authenticate) {
        throw new IllegalStateException(
            "the admin API needs API keys. Drop adminApi or withoutAuthentication.");
      }
      if ((issuer != null || oauth != null) && !authenticate) {
        throw new IllegalStateException(
            "signing in needs to know who calls. Drop withoutAuthentication, or issuer and signIns.");
      }
      requireNetty42();
      return new ToolrackServer(this);
    }

    private static void requireNetty42() {
      try {
        Class.forName(
            "io.netty.channel.MultiThreadIoEventLoopGroup", false, Vertx.class.getClassLoader());
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(
            "the server needs Netty 4.2, and the build has chosen an older one. In Spring Boot 3,"
                + " set the property netty.version to 4.2.20.Final, or use McpServlet.",
            e);
      }
    }
  }
}
