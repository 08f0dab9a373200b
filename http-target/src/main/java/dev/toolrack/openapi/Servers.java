package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import dev.toolrack.DefinitionException;
import dev.toolrack.json.Json;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the URL that an operation's path is added to. */
final class Servers {
  static final Pattern VARIABLE = Pattern.compile("\\{([^{}]+)}");

  private final Documents documents;
  private final Settings settings;
  private final IdentityHashMap<JsonNode, String> urls = new IdentityHashMap<>();

  Servers(Documents documents, Settings settings) {
    this.documents = documents;
    this.settings = settings;
  }

  static boolean isHttp(URI url) {
    return url.getHost() != null
        && ("http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme()));
  }

  /** Refuses a variable that no server has, which is a typing error. */
  void checkVariables(List<Operation> operations) {
    Set<String> known = new TreeSet<>();
    for (Operation operation :
        settings.serverVariables.isEmpty() ? List.<Operation>of() : operations) {
      serversOf(operation)
          .forEach(
              server ->
                  VARIABLE
                      .matcher(server.path("url").asText())
                      .results()
                      .forEach(m -> known.add(m.group(1))));
    }
    for (String name : settings.serverVariables.keySet()) {
      if (!known.contains(name)) {
        throw new DefinitionException(
            "no server has the variable "
                + ImportedNames.quote(name)
                + "."
                + Configuration.didYouMean(name, known));
      }
    }
  }

  /** Returns the first server that can be called, without a final slash. */
  String of(Operation operation) {
    return urls.computeIfAbsent(serversOf(operation), this::firstUsable);
  }

  private String firstUsable(JsonNode servers) {
    if (settings.baseUrl != null) {
      return trimmed(settings.baseUrl);
    }
    for (JsonNode server : servers.isEmpty() ? List.of(Json.parse("{\"url\":\"/\"}")) : servers) {
      URI url = urlOf(server);
      if (url != null) {
        return trimmed(url);
      }
    }
    String problem =
        servers.isEmpty()
            ? "names no server"
            : "has the server "
                + ImportedNames.quote(servers.path(0).path("url").asText())
                + ", which is not a whole http or https URL";
    if (servers.equals(documents.root().path("servers"))) {
      throw new DefinitionException("the document " + problem + ". Give a base URL.");
    }
    throw new UnusableException("it " + problem);
  }

  private JsonNode serversOf(Operation operation) {
    JsonNode own = operation.json().path("servers");
    JsonNode ofPath = operation.item().path("servers");
    return !own.isEmpty() ? own : !ofPath.isEmpty() ? ofPath : documents.root().path("servers");
  }

  private @Nullable URI urlOf(JsonNode server) {
    String text =
        VARIABLE
            .matcher(server.path("url").asText().strip())
            .replaceAll(
                match -> {
                  String stated =
                      server
                          .path("variables")
                          .path(match.group(1))
                          .path("default")
                          .asText(match.group());
                  return Matcher.quoteReplacement(
                      settings.serverVariables.getOrDefault(match.group(1), stated));
                });
    try {
      URI url = new URI(text.replace(" ", "%20"));
      URI base = documents.url();
      if (base != null) {
        // Without a path, URI.resolve would run a relative one into the host.
        url = (base.getRawPath().isEmpty() ? base.resolve("/") : base).resolve(url);
      }
      return isHttp(url) ? url : null;
    } catch (URISyntaxException e) {
      return null;
    }
  }

  private static String trimmed(URI url) {
    return url.getScheme()
        + "://"
        + url.getRawAuthority()
        + url.getRawPath().replaceFirst("/+$", "");
  }
}
