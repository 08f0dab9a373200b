package dev.toolrack.providers.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/** Walks a draft 2020-12 schema, all of whose references are to its root's {@code $defs}. */
final class Subschemas {
  static final String DEFS = "#/$defs/";

  private static final Set<String> SINGLE =
      Set.of(
          "additionalProperties",
          "unevaluatedProperties",
          "propertyNames",
          "items",
          "unevaluatedItems",
          "contains",
          "contentSchema",
          "not",
          "if",
          "then",
          "else");
  private static final Set<String> LISTS = Set.of("allOf", "anyOf", "oneOf", "prefixItems");
  private static final Set<String> MAPS =
      Set.of("properties", "patternProperties", "dependentSchemas");

  private Subschemas() {}

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static ObjectNode copy(JsonNode schema) {
    return schema instanceof ObjectNode object ? object().setAll(object) : object();
  }

  static ObjectNode listing(String keyword, Collection<? extends JsonNode> schemas) {
    ObjectNode schema = object();
    schema.putArray(keyword).addAll(schemas);
    return schema;
  }

  /** Returns a copy in which each direct subschema is replaced, given its keyword and itself. */
  static ObjectNode map(JsonNode schema, BiFunction<String, JsonNode, JsonNode> change) {
    ObjectNode out = copy(schema);
    schema.forEachEntry(
        (keyword, value) -> {
          if (SINGLE.contains(keyword)) {
            out.set(keyword, change.apply(keyword, value));
          } else if (LISTS.contains(keyword)) {
            ArrayNode list = out.putArray(keyword);
            value.forEach(item -> list.add(change.apply(keyword, item)));
          } else if (MAPS.contains(keyword)) {
            ObjectNode members = out.putObject(keyword);
            value.forEachEntry((name, member) -> members.set(name, change.apply(keyword, member)));
          }
        });
    return out;
  }

  static String referenceIn(JsonNode schema) {
    return schema.path("$ref").asText().substring(DEFS.length());
  }

  /** Returns the names of the definitions that a schema leads to, however indirectly. */
  static Set<String> reachable(JsonNode schema, JsonNode definitions) {
    Set<String> names = new LinkedHashSet<>();
    Deque<JsonNode> pending = new ArrayDeque<>(List.of(schema));
    for (JsonNode node = pending.poll(); node != null; node = pending.poll()) {
      if (node.has("$ref") && names.add(referenceIn(node))) {
        pending.add(definitions.path(referenceIn(node)));
      }
      map(
          node,
          (keyword, child) -> {
            pending.add(child);
            return child;
          });
    }
    return names;
  }

  /** Returns the root with the definitions that it uses. */
  static ObjectNode withDefinitions(ObjectNode root, JsonNode definitions) {
    reachable(root, definitions)
        .forEach(name -> root.withObjectProperty("$defs").set(name, definitions.get(name)));
    return root;
  }

  static List<String> types(JsonNode schema) {
    JsonNode type = schema.path("type");
    return type.isTextual() ? List.of(type.textValue()) : texts(type);
  }

  static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }
}
