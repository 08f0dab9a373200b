package dev.toolrack.schema.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes references out. One that leads back to itself stays, and so do those past a budget. */
public final class Inliner {
  private static final int MAX_DEPTH = 32;

  private final JsonNode definitions;
  private final Map<String, Boolean> recursive = new HashMap<>();
  private long charactersLeft = 512 * 1024;

  public Inliner(JsonNode definitions) {
    this.definitions = definitions;
  }

  public boolean isRecursive(String name) {
    return recursive.computeIfAbsent(
        name, n -> Subschemas.reachable(definitions.path(n), definitions).contains(n));
  }

  ObjectNode inline(JsonNode schema) {
    return inline(schema, 0);
  }

  private ObjectNode inline(JsonNode schema, int depth) {
    if (schema.has("$ref")
        && depth < MAX_DEPTH
        && charactersLeft > 0
        && !isRecursive(Subschemas.referenceIn(schema))) {
      JsonNode target = definitions.path(Subschemas.referenceIn(schema));
      charactersLeft -= Json.write(target).length();
      ObjectNode beside = Subschemas.copy(schema).without("$ref");
      if (beside.properties().stream()
          .map(Map.Entry::getKey)
          .allMatch(KeywordTable.ANNOTATIONS::contains)) {
        return inline(Subschemas.copy(target).setAll(beside), depth + 1);
      }
      return inline(Subschemas.listing("allOf", List.of(beside, target)), depth + 1);
    }
    return Subschemas.map(
        schema, (keyword, child) -> child.isBoolean() ? child : inline(child, depth + 1));
  }
}
