package dev.toolrack.oauth;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.AllowedHosts;
import dev.toolrack.Configuration;
import dev.toolrack.DefinitionException;
import dev.toolrack.Secret;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A client that is registered with an OAuth provider. Immutable: each {@code with} method returns a
 * copy.
 *
 * <p>Without an {@linkplain #withAuthorizeUrl authorization URL} it gets one token for all callers,
 * by client credentials. With one, each caller signs in and has a token of its own.
 */
public final class OAuthClient {
  static final String TYPE = "oauth";

  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
  private static final Pattern SCOPE = Pattern.compile("[!#-\\[\\]-~]+");
  private static final Set<String> PROTOCOLS_OWN =
      Set.of(
          "client_id",
          "client_secret",
          "code",
          "code_challenge",
          "code_challenge_method",
          "code_verifier",
          "grant_type",
          "redirect_uri",
          "refresh_token",
          "response_type",
          "scope",
          "state");

  private final ObjectNode settings;
  private final String secret;

  private OAuthClient(ObjectNode settings, String secret) {
    this.settings = settings;
    this.secret = secret;
  }

  /**
   * Returns a client with no secret and no scopes.
   *
   * @throws DefinitionException unless the URL is https, or http on loopback
   */
  public static OAuthClient of(URI tokenUrl, String clientId) {
    if (clientId.isBlank()) {
      throw new DefinitionException("clientId cannot be blank.");
    }
    return new OAuthClient(
        JsonNodeFactory.instance
            .objectNode()
            .put("tokenUrl", checked("tokenUrl", tokenUrl.toString()))
            .put("clientId", clientId),
        "");
  }

  /**
   * Reads an object with {@code tokenUrl} and {@code clientId}, and any of {@code scopes}, {@code
   * authorizeUrl}, {@code issuer}, {@code parameters} and {@code secretInBody}.
   *
   * @throws DefinitionException naming the field
   */
  public static OAuthClient fromJson(JsonNode json) {
    List<String> known =
        List.of(
            "tokenUrl",
            "clientId",
            "scopes",
            "authorizeUrl",
            "issuer",
            "parameters",
            "secretInBody");
    Nodes.forEach(
        json,
        (field, value) -> {
          boolean right =
              switch (field) {
                case "scopes" -> value.isArray();
                case "parameters" -> value.isObject();
                case "secretInBody" -> value.isBoolean();
                default -> value.isTextual();
              };
          if (!known.contains(field) || !right) {
            throw new DefinitionException(
                Json.write(field)
                    + (known.contains(field)
                        ? " has the wrong type."
                        : " is not a field of an OAuth client."
                            + Configuration.didYouMean(field, known)));
          }
        });
    OAuthClient client =
        of(
                URI.create(checked("tokenUrl", json.path("tokenUrl").asText())),
                json.path("clientId").asText())
            .withScopes(
                Nodes.values(json.path("scopes")).map(JsonNode::asText).toArray(String[]::new));
    client =
        json.has("authorizeUrl")
            ? client.withAuthorizeUrl(
                URI.create(checked("authorizeUrl", json.get("authorizeUrl").asText())))
            : client;
    client = json.has("issuer") ? client.withIssuer(json.get("issuer").asText()) : client;
    for (Map.Entry<String, JsonNode> parameter : json.path("parameters").properties()) {
      client = client.withParameter(parameter.getKey(), parameter.getValue().asText());
    }
    return json.path("secretInBody").booleanValue() ? client.withSecretInBody() : client;
  }

  /** Takes settings that were checked when they were stored. */
  static OAuthClient of(Secret stored) {
    return new OAuthClient((ObjectNode) stored.settings(), stored.value());
  }

  /** Refuses a URL at which a credential could be read on its way. */
  static String checked(String field, String url) {
    try {
      URI uri = new URI(url);
      if (uri.getHost() != null
          && uri.getRawUserInfo() == null
          && uri.getRawFragment() == null
          && ("https".equalsIgnoreCase(uri.getScheme())
              || ("http".equalsIgnoreCase(uri.getScheme())
                  && LOOPBACK.matcher(uri.getHost()).matches()))) {
        return url;
      }
    } catch (URISyntaxException e) {
      throw new DefinitionException(field + " is not a URL.");
    }
    throw new DefinitionException(
        field
            + " must be an https URL, or an http one on loopback, with no user name or fragment.");
  }

  /** Sets the client's secret. A public client has none. */
  public OAuthClient withSecret(String clientSecret) {
    return new OAuthClient(settings, requireNonNull(clientSecret, "clientSecret"));
  }

  /** Sets the scopes to ask for. Text with spaces in it is several. */
  public OAuthClient withScopes(String... scopes) {
    List<String> each =
        Stream.of(scopes)
            .flatMap(Pattern.compile(" +")::splitAsStream)
            .filter(scope -> !scope.isEmpty())
            .distinct()
            .toList();
    if (!each.stream().allMatch(SCOPE.asMatchPredicate())) {
      throw new DefinitionException(
          "a scope has only printable ASCII characters, and no quote or backslash.");
    }
    return with(json -> each.forEach(json.putArray("scopes")::add));
  }

  /** Has each caller sign in at this URL. It may have a query of its own. */
  public OAuthClient withAuthorizeUrl(URI url) {
    return with(json -> json.put("authorizeUrl", checked("authorizeUrl", url.toString())));
  }

  /** Accepts a sign-in only if the provider names itself so in {@code iss}, as in RFC 9207. */
  public OAuthClient withIssuer(String issuer) {
    return with(json -> json.put("issuer", requireNonNull(issuer, "issuer")));
  }

  /**
   * Adds a parameter to every request to the provider, such as {@code audience} or {@code
   * resource}. It is not kept secret.
   */
  public OAuthClient withParameter(String name, String value) {
    if (PROTOCOLS_OWN.contains(name)) {
      throw new DefinitionException("the parameter " + name + " is set by Toolrack.");
    }
    return with(
        json -> json.withObjectProperty("parameters").put(name, requireNonNull(value, "value")));
  }

  /**
   * Sends the client's secret in the request's body, for a provider that does not take HTTP Basic.
   */
  public OAuthClient withSecretInBody() {
    return with(json -> json.put("secretInBody", true));
  }

  private OAuthClient with(Consumer<ObjectNode> change) {
    ObjectNode copy = settings.deepCopy();
    change.accept(copy);
    return new OAuthClient(copy, secret);
  }

  /**
   * Returns this as a secret for {@link dev.toolrack.Secrets#put(String, Secret)}, whose tokens may
   * go only to these hosts.
   */
  public Secret toSecret(AllowedHosts hosts) {
    return Secret.ofType(TYPE, settings, secret, hosts);
  }

  boolean isPerUser() {
    return settings.has("authorizeUrl");
  }

  String secret() {
    return secret;
  }

  String text(String field) {
    return settings.path(field).asText();
  }

  List<String> scopes() {
    return Nodes.values(settings.path("scopes")).map(JsonNode::asText).toList();
  }

  Map<String, List<String>> parameters() {
    Map<String, List<String>> all = new LinkedHashMap<>();
    Nodes.forEach(
        settings.path("parameters"), (name, value) -> all.put(name, List.of(value.asText())));
    return all;
  }

  /**
   * Returns all that a token is tied to. A user's grant outlives a new client secret, but is never
   * sent to another provider or host.
   */
  String identity(AllowedHosts hosts) {
    return Json.write(
        List.of(
            text("tokenUrl"),
            text("clientId"),
            isPerUser() ? "" : secret,
            isPerUser(),
            new TreeSet<>(scopes()),
            new TreeMap<>(parameters()),
            hosts.patterns()));
  }

  /** Leaves the secret out. */
  @Override
  public String toString() {
    return "OAuthClient[" + text("clientId") + " at " + text("tokenUrl") + "]";
  }
}
