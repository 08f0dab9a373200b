package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.schema.rewrite.Subschemas;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The schema and the style of a Swagger parameter that is not the body.
 *
 * @param style the {@code style} and {@code explode} that its {@code collectionFormat} comes to
 */
record SwaggerValue(ObjectNode schema, ObjectNode style) {
  private static final List<String> NOT_OF_THE_SCHEMA =
      List.of("name", "in", "required", "description", "collectionFormat", "allowEmptyValue");
  private static final Map<String, String> STYLES =
      Map.of(
          "csv", "form", "ssv", "spaceDelimited", "tsv", "tabDelimited", "pipes", "pipeDelimited");
  private static final Map<String, String> SEPARATORS =
      Map.of("ssv", "spaces", "tsv", "tabs", "pipes", "|");

  /**
   * Converts a parameter.
   *
   * @param inPairs whether it is in a query or a form. Elsewhere a list can only have commas.
   */
  static SwaggerValue of(JsonNode parameter, boolean inPairs, Consumer<String> note) {
    // Swagger allows a schema only on the body, but generators write one anywhere.
    boolean hasSchema = !parameter.has("type") && parameter.path("schema").isObject();
    ObjectNode schema =
        hasSchema
            ? Subschemas.copy(parameter.path("schema"))
            : Subschemas.copy(parameter).remove(NOT_OF_THE_SCHEMA);
    schema.remove(List.of("nullable", "schema"));
    if (parameter.has("x-example")) {
      schema.putIfAbsent("example", parameter.get("x-example"));
    }
    ObjectNode style = JsonNodeFactory.instance.objectNode();
    if (!schema.path("type").asText().equals("array")) {
      return new SwaggerValue(schema, style);
    }
    String name = ImportedNames.quote(parameter.path("name").asText());
    String format = parameter.path("collectionFormat").asText("csv");
    if (!STYLES.containsKey(format) && !(inPairs && format.equals("multi"))) {
      note.accept(
          "the collectionFormat "
              + ImportedNames.quote(format)
              + " of "
              + name
              + " is not valid there, so csv is used");
      format = "csv";
    }
    if (!inPairs && !format.equals("csv")) {
      note.accept("no style writes " + name + " as " + format + " there, so it is taken as text");
      return new SwaggerValue(asText(format), style);
    }
    JsonNode items = schema.path("items");
    if (items.path("type").asText().equals("array")) {
      note.accept("no style writes a list of lists, so each item of " + name + " is taken as text");
      schema.set("items", asText(items.path("collectionFormat").asText()));
      schema.remove("default");
    } else if (schema.path("enum").path(0).isValueNode()) {
      // Generators put the choices of the items on the list, where no list could meet them.
      ObjectNode item = Subschemas.copy(items);
      item.putIfAbsent("enum", schema.remove("enum"));
      schema.set("items", item);
    }
    if (inPairs && !format.equals("multi")) {
      style.put("style", STYLES.get(format)).put("explode", false);
    }
    return new SwaggerValue(schema, style);
  }

  /** The title is used because the parameter's own description would replace a description. */
  private static ObjectNode asText(String format) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("type", "string")
        .put("title", "Items separated by " + SEPARATORS.getOrDefault(format, "commas"));
  }
}
