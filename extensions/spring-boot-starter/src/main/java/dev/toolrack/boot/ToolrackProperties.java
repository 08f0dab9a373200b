package dev.toolrack.boot;

import dev.toolrack.Mode;
import dev.toolrack.Risk;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The properties under {@code toolrack}.
 *
 * @param definitions Files of tool definitions to load at start-up.
 * @param rackFile A rack file to apply at start-up.
 * @param frameworkTools Whether to register the beans that have the Tool annotation of Spring AI or
 *     LangChain4j.
 * @param secrets Secrets' values, by name.
 * @param secretHosts The hosts that a secret may be sent to, by its name.
 * @param logPayloads Whether the log keeps each call's arguments and result.
 * @param ignoredArguments Arguments that a client adds to every call, which are dropped.
 * @param oauth OAuth clients for upstream APIs.
 * @param store The durable store.
 * @param mcp The MCP endpoint.
 * @param springAi What Spring AI is offered.
 */
@ConfigurationProperties("toolrack")
public record ToolrackProperties(
    @DefaultValue("classpath*:toolrack/*.json") List<String> definitions,
    @DefaultValue Declared rackFile,
    @DefaultValue("true") boolean frameworkTools,
    @DefaultValue Map<String, String> secrets,
    @DefaultValue Map<String, List<String>> secretHosts,
    @DefaultValue("false") boolean logPayloads,
    @DefaultValue List<String> ignoredArguments,
    @DefaultValue SignIn oauth,
    @DefaultValue Storage store,
    @DefaultValue Mcp mcp,
    @DefaultValue SpringAi springAi) {

  /**
   * The properties under {@code toolrack.rack-file}.
   *
   * @param location Its name on the class path, such as rack.yaml.
   * @param prune Whether to remove what it once made and no longer lists.
   * @param accept The risks at which to go ahead.
   */
  public record Declared(
      @Nullable String location,
      @DefaultValue("false") boolean prune,
      @DefaultValue List<Risk> accept) {}

  /**
   * The properties under {@code toolrack.oauth}.
   *
   * @param callbackUrl The public URL to which providers send a browser back.
   * @param callbackPath Where the application serves that URL, within its context path.
   * @param clients OAuth clients, by the name of their secret.
   */
  public record SignIn(
      @Nullable URI callbackUrl,
      @DefaultValue("/oauth/callback") String callbackPath,
      @DefaultValue Map<String, Client> clients) {}

  /**
   * The properties under {@code toolrack.oauth.clients.NAME}.
   *
   * @param tokenUrl Where tokens come from.
   * @param clientId The client's id.
   * @param clientSecret The client's secret, unless it is a public client.
   * @param hosts The hosts that its tokens may be sent to.
   * @param scopes The scopes to ask for.
   * @param authorizeUrl Where each user signs in.
   * @param issuer The issuer that the answer to a sign-in must name.
   * @param parameters Further parameters for the provider.
   * @param secretInBody Whether the provider wants the secret in the body, and not by HTTP Basic.
   */
  public record Client(
      @Nullable String tokenUrl,
      @Nullable String clientId,
      @DefaultValue("") String clientSecret,
      @DefaultValue List<String> hosts,
      @DefaultValue List<String> scopes,
      @Nullable String authorizeUrl,
      @Nullable String issuer,
      @DefaultValue Map<String, String> parameters,
      @DefaultValue("false") boolean secretInBody) {
    @Override
    public String toString() {
      return "Client[" + clientId + " at " + tokenUrl + "]";
    }
  }

  /**
   * The properties under {@code toolrack.store}.
   *
   * @param enabled Whether to keep the rack in the application's DataSource, which must be
   *     PostgreSQL or SQLite.
   * @param masterKey The key that encrypts secrets: 32 random bytes in Base64.
   * @param tablePrefix The start of each table's name.
   */
  public record Storage(
      @DefaultValue("false") boolean enabled,
      @Nullable String masterKey,
      @DefaultValue("toolrack_") String tablePrefix) {
    @Override
    public String toString() {
      return "Storage[enabled=" + enabled + "]";
    }
  }

  /**
   * The properties under {@code toolrack.mcp}.
   *
   * @param enabled Whether to serve MCP in the application's web server.
   * @param path Where to serve it.
   * @param toolset The toolset to serve, in place of every tool.
   * @param mode How to offer the tools, in place of the toolset's own mode.
   * @param allowAnonymous Whether to serve a request that the application has not authenticated.
   */
  public record Mcp(
      @DefaultValue("false") boolean enabled,
      @DefaultValue("/mcp") String path,
      @Nullable String toolset,
      @Nullable Mode mode,
      @DefaultValue("false") boolean allowAnonymous) {}

  /**
   * The properties under {@code toolrack.spring-ai}.
   *
   * @param enabled Whether to offer a view as a ToolCallbackProvider.
   * @param toolset The toolset to offer, in place of every tool.
   */
  public record SpringAi(@DefaultValue("true") boolean enabled, @Nullable String toolset) {}

  /** Leaves the secrets out. */
  @Override
  public String toString() {
    return "ToolrackProperties[" + store + ", " + mcp + ", " + springAi + "]";
  }
}
