package dev.toolrack.schema.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Nodes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes a root without composition, which no API takes there. Its alternatives' fields join it. */
final class PlainRoot {
  private static final List<String> REFUSED =
      List.of(
          "anyOf",
          "oneOf",
          "allOf",
          "not",
          "if",
          "then",
          "else",
          "dependentSchemas",
          "enum",
          "const");

  private PlainRoot() {}

  static ObjectNode of(JsonNode schema, JsonNode definitions) {
    ObjectNode root = Subschemas.object().put("type", "object");
    root.setAll(AllOf.merge(schema, definitions).<ObjectNode>without("type"));
    ObjectNode properties = Subschemas.copy(root.path("properties"));
    variants(root, definitions)
        .forEach(
            (name, all) ->
                properties.putIfAbsent(
                    name,
                    all.size() == 1 ? all.iterator().next() : Subschemas.listing("anyOf", all)));
    root.set("properties", properties);
    for (String keyword : List.of("anyOf", "oneOf")) {
      if (root.has(keyword)) {
        List<JsonNode> outlines =
            Nodes.values(root.path(keyword)).map(branch -> outline(branch, definitions)).toList();
        root.putArray(keyword).addAll(outlines);
      }
    }
    DescriptionHints.moveToDescription(root, REFUSED);
    return root;
  }

  /** Returns the schemas that alternatives, at any depth, give to each name. */
  private static Map<String, Set<JsonNode>> variants(ObjectNode root, JsonNode definitions) {
    Map<String, Set<JsonNode>> variants = new LinkedHashMap<>();
    Set<JsonNode> seen = new HashSet<>();
    Deque<JsonNode> pending = new ArrayDeque<>(List.of(root));
    for (JsonNode branch = pending.poll(); branch != null; branch = pending.poll()) {
      if (seen.add(branch)) {
        ObjectNode merged = AllOf.merge(branch, definitions);
        Nodes.forEach(
            merged.path("properties"),
            (name, rules) -> variants.computeIfAbsent(name, n -> new LinkedHashSet<>()).add(rules));
        Stream.of("anyOf", "oneOf", "dependentSchemas")
            .flatMap(keyword -> Nodes.values(merged.path(keyword)))
            .forEach(pending::add);
        Stream.of("then", "else").filter(merged::has).map(merged::get).forEach(pending::add);
        merged.path("allOf").forEach(pending::add);
      }
    }
    return variants;
  }

  /** Keeps what tells one alternative from another: its names, and their fixed values. */
  private static JsonNode outline(JsonNode branch, JsonNode definitions) {
    return Subschemas.map(
        AllOf.merge(branch, definitions).remove(List.of("type", "description", "examples")),
        (keyword, child) ->
            keyword.equals("properties")
                ? AllOf.merge(child, definitions).retain("const", "enum")
                : child);
  }
}
