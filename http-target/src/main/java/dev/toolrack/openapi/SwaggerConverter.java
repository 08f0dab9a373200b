package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.schema.rewrite.Subschemas;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Writes a Swagger 2.0 document as OpenAPI 3.0, so that the importer knows one format.
 *
 * <p>The new tree shares the old one's schemas, and references still point into the old one. A
 * reference that cannot be followed is left in place, for the importer to report.
 *
 * @param notes takes an operation's label, and what could not be carried over
 */
record SwaggerConverter(Documents documents, JsonNode swagger, BiConsumer<String, String> notes) {
  ObjectNode convert() {
    // Whatever both versions write alike, such as security and extensions, stays as it is.
    ObjectNode root = Subschemas.copy(swagger).put("openapi", "3.0.3");
    root.set("servers", servers(swagger));
    ObjectNode components = root.putObject("components");
    components.set("schemas", documents.inlined(swagger.path("definitions")));
    ObjectNode schemes = components.putObject("securitySchemes");
    for (Map.Entry<String, JsonNode> entry : members(swagger, "securityDefinitions")) {
      JsonNode scheme = documents.inlined(entry.getValue());
      schemes.set(
          entry.getKey(),
          scheme.path("type").asText().equalsIgnoreCase("basic")
              ? root.objectNode().put("type", "http").put("scheme", "basic")
              : scheme);
    }
    ObjectNode paths = root.putObject("paths");
    for (Map.Entry<String, JsonNode> entry : members(swagger, "paths")) {
      addPath(paths, entry.getKey(), entry.getValue());
    }
    // The query in such a key only tells operations apart, as a fragment does for the importer.
    for (Map.Entry<String, JsonNode> entry : members(swagger, "x-ms-paths")) {
      String path = entry.getKey().replaceFirst("\\?", "#");
      addPath(paths, paths.has(path) ? path + "#" : path, entry.getValue());
    }
    return root;
  }

  private Iterable<Map.Entry<String, JsonNode>> members(JsonNode owner, String field) {
    return documents.inlined(owner.path(field)).properties();
  }

  private JsonNode servers(JsonNode owner) {
    return SwaggerServers.of(documents, swagger, owner.path("schemes"));
  }

  private void addPath(ObjectNode paths, String path, JsonNode stated) {
    if (path.startsWith("x-")) {
      return;
    }
    JsonNode item = documents.inlined(stated);
    if (!item.isObject() || Documents.referenceIn(item) != null) {
      paths.set(path, item);
      return;
    }
    ObjectNode converted = paths.putObject(path);
    for (Map.Entry<String, JsonNode> entry : item.properties()) {
      String method = Operation.methodNamed(entry.getKey());
      if (method != null) {
        Consumer<String> note = text -> notes.accept(method + " " + path, text);
        converted.set(entry.getKey(), operation(item, documents.inlined(entry.getValue()), note));
      } else if (!entry.getKey().equals("parameters")) {
        converted.set(entry.getKey(), entry.getValue());
      }
    }
  }

  private JsonNode operation(JsonNode item, JsonNode stated, Consumer<String> note) {
    if (!(stated instanceof ObjectNode old) || Documents.referenceIn(old) != null) {
      return stated;
    }
    ObjectNode operation = old.objectNode().setAll(old);
    operation.remove(List.of("consumes", "produces", "schemes"));
    if (!old.path("schemes").isEmpty()) {
      operation.set("servers", servers(old));
    }
    SwaggerMedia media = new SwaggerMedia(documents, swagger, old);
    new SwaggerParameters(documents, media, note).convert(item, operation);
    ObjectNode responses = operation.putObject("responses");
    for (Map.Entry<String, JsonNode> entry : members(old, "responses")) {
      // The importer reads no other response, and each may cost a download.
      if (entry.getKey().startsWith("2")) {
        responses.set(entry.getKey(), response(documents.inlined(entry.getValue()), media));
      }
    }
    return operation;
  }

  private static JsonNode response(JsonNode old, SwaggerMedia media) {
    if (Documents.referenceIn(old) != null) {
      return old;
    }
    return JsonNodeFactory.instance.objectNode().set("content", media.produced(old.path("schema")));
  }
}
