package dev.toolrack.cli;

import dev.toolrack.oauth.OAuthClient;
import dev.toolrack.openapi.OAuthFlow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code secrets set} that make a secret an OAuth client. */
final class OAuthOptions {
  @Option(
      names = "--oauth-token-url",
      paramLabel = "URL",
      description =
          "Make it an OAuth client that gets tokens here. The value is then the client's secret.")
  @Nullable String tokenUrl;

  @Option(
      names = "--client-id",
      paramLabel = "ID",
      description = "The client's id at the provider.")
  @Nullable String clientId;

  @Option(names = "--scope", paramLabel = "S", description = "A scope to ask for. Can be repeated.")
  List<String> scopes = new ArrayList<>();

  @Option(
      names = "--oauth-authorize-url",
      paramLabel = "URL",
      description = "Have each user sign in here. The client's secret may then be empty.")
  @Nullable String authorizeUrl;

  @Option(
      names = "--oauth-issuer",
      paramLabel = "URL",
      description = "Refuse a sign-in whose answer does not name this issuer.")
  @Nullable String issuer;

  @Option(
      names = "--oauth-parameter",
      paramLabel = "NAME=VALUE",
      description = "A further parameter for the provider. Can be repeated.")
  Map<String, String> parameters = new LinkedHashMap<>();

  @Option(
      names = "--oauth-secret-in-body",
      description = "For a provider that does not take HTTP Basic.")
  boolean secretInBody;

  /** Returns the client without its secret, or empty if no option was given. */
  Optional<OAuthClient> client() {
    if (tokenUrl == null || clientId == null) {
      if (Stream.of(tokenUrl, clientId, authorizeUrl, issuer).anyMatch(Objects::nonNull)
          || !scopes.isEmpty()
          || !parameters.isEmpty()
          || secretInBody) {
        throw new WrongUsage("an OAuth client needs both --oauth-token-url and --client-id.");
      }
      return Optional.empty();
    }
    OAuthClient client =
        OAuthClient.of(ImportOptions.url("--oauth-token-url", tokenUrl), clientId)
            .withScopes(scopes.toArray(String[]::new));
    if (authorizeUrl != null) {
      client = client.withAuthorizeUrl(ImportOptions.url("--oauth-authorize-url", authorizeUrl));
    }
    if (issuer != null) {
      client = client.withIssuer(issuer);
    }
    for (Map.Entry<String, String> parameter : parameters.entrySet()) {
      client = client.withParameter(parameter.getKey(), parameter.getValue());
    }
    return Optional.of(secretInBody ? client.withSecretInBody() : client);
  }

  /** Returns the options for a document's flow, for people to paste. */
  static String of(OAuthFlow flow) {
    StringBuilder words = new StringBuilder(option("--oauth-token-url", flow.tokenUrl()));
    if (flow.authorizeUrl() != null) {
      words.append(option("--oauth-authorize-url", flow.authorizeUrl()));
    }
    words.append(" --client-id YOUR_CLIENT_ID");
    flow.scopes().forEach(scope -> words.append(option("--scope", scope)));
    flow.hosts().forEach(host -> words.append(option("--host", host)));
    return words.toString();
  }

  /** The value is the document's, so no shell may act on it, and it may not pass for an option. */
  private static String option(String name, Object value) {
    String text = value.toString();
    return text.matches("\\w[\\w.:/-]*")
        ? " " + name + " " + text
        : " '" + name + "=" + text.replace("'", "'\\''") + "'";
  }
}
