package dev.toolrack.providers.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Folds a schema's reference and {@code allOf} into it. */
final class Merge {
  /** Keywords that constrain nothing, so that the first one stands. */
  static final Set<String> ANNOTATIONS =
      Set.of("description", "title", "default", "examples", "deprecated", "readOnly", "writeOnly");

  private Merge() {}

  /**
   * Returns a new schema. Only keywords that contend for one place are left in its {@code allOf}.
   */
  static ObjectNode of(JsonNode schema, JsonNode definitions) {
    ObjectNode merged = Subschemas.object();
    Set<String> followed = new HashSet<>();
    Deque<JsonNode> pending = new ArrayDeque<>(List.of(schema));
    for (JsonNode part = pending.poll(); part != null; part = pending.poll()) {
      if (part.has("$ref") && followed.add(Subschemas.referenceIn(part))) {
        pending.add(definitions.path(Subschemas.referenceIn(part)));
      }
      part.path("allOf").forEach(pending::add);
      Subschemas.copy(part)
          .remove(List.of("$ref", "allOf"))
          .forEachEntry((keyword, value) -> add(merged, keyword, value));
    }
    return merged;
  }

  private static void add(ObjectNode merged, String keyword, JsonNode value) {
    JsonNode earlier = merged.putIfAbsent(keyword, value);
    if (earlier == null || earlier.equals(value) || ANNOTATIONS.contains(keyword)) {
      return;
    }
    switch (keyword) {
      case "properties" -> {
        ObjectNode properties = Subschemas.copy(earlier);
        value.forEachEntry((name, schema) -> properties.set(name, both(earlier.get(name), schema)));
        merged.set(keyword, properties);
      }
      case "items" -> merged.set(keyword, both(earlier, value));
      case "required" ->
          merged
              .putArray(keyword)
              .addAll(
                  Stream.concat(earlier.valueStream(), value.valueStream()).distinct().toList());
      case "enum" ->
          merged
              .putArray(keyword)
              .addAll(
                  earlier
                      .valueStream()
                      .filter(choice -> value.valueStream().anyMatch(choice::equals))
                      .toList());
      case "type" -> {
        List<String> ours = Subschemas.types(merged);
        List<String> theirs = Subschemas.types(Subschemas.object().set("type", value));
        Stream.concat(ours.stream(), theirs.stream())
            .distinct()
            .filter(type -> covers(ours, type) && covers(theirs, type))
            .forEach(merged.putArray(keyword)::add);
      }
      default -> merged.withArrayProperty("allOf").addObject().set(keyword, value);
    }
  }

  static boolean covers(List<String> types, String type) {
    return types.contains(type) || (type.equals("integer") && types.contains("number"));
  }

  private static JsonNode both(@Nullable JsonNode first, JsonNode second) {
    return first == null || first.isEmpty() || first.equals(second)
        ? second
        : Subschemas.listing("allOf", List.of(first, second));
  }
}
