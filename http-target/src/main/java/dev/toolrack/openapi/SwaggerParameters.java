package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.schema.rewrite.Subschemas;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Makes the parameters and the request body of one Swagger operation. */
record SwaggerParameters(Documents documents, SwaggerMedia media, Consumer<String> note) {
  /** Sets both on the operation. The path item's parameters are among them. */
  void convert(JsonNode item, ObjectNode operation) {
    ArrayNode parameters = operation.arrayNode();
    Map<String, JsonNode> form = new LinkedHashMap<>();
    List<JsonNode> bodies = new ArrayList<>();
    SwaggerMedia sent = media;
    for (JsonNode owner : List.of(item, operation)) {
      List<JsonNode> own = new ArrayList<>();
      JsonNode list = documents.inlined(owner.path("parameters"));
      for (JsonNode stated : Documents.referenceIn(list) == null ? list : List.of(list)) {
        JsonNode parameter = documents.inlined(stated);
        switch (parameter.path("in").asText().toLowerCase(Locale.ROOT)) {
          case "body" -> own.add(parameter);
          case "formdata" -> form.put(parameter.path("name").asText(), parameter);
          case "" -> parameters.add(parameter);
          default -> {
            List<String> types = contentTypes(parameter);
            if (types.isEmpty()) {
              parameters.add(parameter(parameter));
            } else {
              sent = media.consuming(types);
            }
          }
        }
      }
      // A body's name means nothing, so the operation's replaces the path's under any name.
      bodies = own.isEmpty() ? bodies : own;
    }
    operation.set("parameters", parameters);
    new SwaggerBody(sent, note).addTo(operation, bodies, form);
  }

  /** OpenAPI 3 ignores a Content-Type parameter. In Swagger it says what the body is sent as. */
  private static List<String> contentTypes(JsonNode parameter) {
    if (!parameter.path("in").asText().equalsIgnoreCase("header")
        || !parameter.path("name").asText().equalsIgnoreCase("Content-Type")) {
      return List.of();
    }
    return Subschemas.texts(parameter.path(parameter.has("default") ? "default" : "enum")).stream()
        .filter(type -> type.contains("/"))
        .toList();
  }

  private ObjectNode parameter(JsonNode old) {
    ObjectNode parameter = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> entry : old.properties()) {
      String key = entry.getKey();
      if (key.startsWith("x-") || List.of("name", "in", "description", "required").contains(key)) {
        parameter.set(key, entry.getValue());
      }
    }
    boolean inPairs = old.path("in").asText().equalsIgnoreCase("query");
    SwaggerValue value = SwaggerValue.of(old, inPairs, note);
    parameter.setAll(value.style());
    return parameter.set("schema", value.schema());
  }
}
