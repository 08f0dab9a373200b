package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Collects the OAuth flows of the schemes that the imported operations use. */
final class OAuthFlows {
  private record Use(JsonNode scheme, String server, Set<String> scopes, Set<String> hosts) {}

  private final Map<String, Use> uses = new TreeMap<>();

  void add(String secret, JsonNode scheme, JsonNode scopes, String server) {
    Use use =
        uses.computeIfAbsent(
            secret, name -> new Use(scheme, server, new TreeSet<>(), new TreeSet<>()));
    scopes.forEach(scope -> use.scopes.add(scope.asText()));
    url(server, server).map(URI::getHost).ifPresent(use.hosts::add);
  }

  List<OAuthFlow> all() {
    List<OAuthFlow> all = new ArrayList<>();
    uses.forEach(
        (secret, use) -> {
          for (boolean perUser : List.of(false, true)) {
            JsonNode flow = flowOf(use.scheme, perUser);
            Optional<URI> page =
                url(use.server, flow.path("authorizationUrl").asText()).filter(any -> perUser);
            url(use.server, flow.path("tokenUrl").asText())
                .filter(any -> page.isPresent() == perUser)
                .ifPresent(
                    token ->
                        all.add(
                            new OAuthFlow(
                                secret,
                                token,
                                page.orElse(null),
                                List.copyOf(use.scopes),
                                List.copyOf(use.hosts))));
          }
        });
    return all;
  }

  /** Swagger 2.0 has one flow, in the scheme itself. */
  private static JsonNode flowOf(JsonNode scheme, boolean perUser) {
    return scheme.path("flow").asText().equals(perUser ? "accessCode" : "application")
        ? scheme
        : scheme.path("flows").path(perUser ? "authorizationCode" : "clientCredentials");
  }

  /** A relative URL is relative to the server's. */
  private static Optional<URI> url(String server, String text) {
    try {
      return Optional.of(
              new URI(server.endsWith("/") ? server : server + "/").resolve(new URI(text.strip())))
          .filter(url -> !text.isBlank() && url.getHost() != null);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
