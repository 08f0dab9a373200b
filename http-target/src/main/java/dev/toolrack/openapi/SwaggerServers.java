package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.schema.rewrite.Subschemas;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Makes a server of Swagger's {@code schemes}, {@code host} and {@code basePath}. */
final class SwaggerServers {
  private SwaggerServers() {}

  static ArrayNode of(Documents documents, JsonNode swagger, JsonNode schemes) {
    JsonNode azure = swagger.path("x-ms-parameterized-host");
    String host = azure.path("hostTemplate").asText(swagger.path("host").asText("")).strip();
    String path = swagger.path("basePath").asText("").strip().replaceFirst("^(?=[^/])", "/");
    URI download = documents.url();
    String scheme = scheme(schemes, download, host.isEmpty());
    String origin;
    if (host.isEmpty()) {
      origin = download == null ? "" : scheme + "://" + download.getRawAuthority();
    } else {
      boolean hasScheme = host.contains("://") || !azure.path("useSchemePrefix").asBoolean(true);
      origin = (hasScheme ? "" : scheme + "://") + host.replaceFirst("/$", "");
    }
    ArrayNode servers = JsonNodeFactory.instance.arrayNode();
    // A path alone cannot be called, but the refusal then shows what the base URL must end in.
    if (!origin.isEmpty() || !path.isEmpty()) {
      ObjectNode variables = servers.addObject().put("url", origin + path).putObject("variables");
      for (JsonNode stated : azure.path("parameters")) {
        JsonNode variable = documents.inlined(stated);
        variables.set(variable.path("name").asText(), variable);
      }
    }
    return servers;
  }

  /** Takes https where there is a choice, because the requests carry credentials. */
  private static String scheme(JsonNode schemes, @Nullable URI download, boolean sameHost) {
    List<String> listed =
        Subschemas.texts(schemes).stream().map(text -> text.toLowerCase(Locale.ROOT)).toList();
    String used = download == null ? "https" : download.getScheme().toLowerCase(Locale.ROOT);
    // The port of the download speaks the scheme of the download.
    if (listed.isEmpty() || (sameHost && listed.contains(used))) {
      return used;
    }
    if (listed.contains("http") && !listed.contains("https")) {
      return sameHost ? used : "http";
    }
    return listed.contains("https") ? "https" : listed.get(0);
  }
}
