package dev.toolrack.schema.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.json.Nodes;
import dev.toolrack.schema.JsonValues;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges schemas that one value must all meet. */
public final class AllOf {
  private AllOf() {}

  /**
   * Returns a new schema, with the reference and the {@code allOf} of this one folded in. Only
   * rules that contend for one place are left in its {@code allOf}.
   */
  public static ObjectNode merge(JsonNode schema, JsonNode definitions) {
    ObjectNode merged = Subschemas.object();
    for (JsonNode part :
        Subschemas.conjuncts(
            List.of(schema),
            Subschemas.Order.NEAREST_FIRST,
            node -> node.has("$ref") ? definitions.path(Subschemas.referenceIn(node)) : null,
            node -> node)) {
      ObjectNode rules = Subschemas.copy(part).remove(List.of("$ref", "allOf"));
      for (Map.Entry<String, JsonNode> entry : part.properties()) {
        List<String> group = KeywordTable.groupOf(entry.getKey());
        if (rules.has(entry.getKey()) && group.stream().anyMatch(merged::has)) {
          contend(merged, Subschemas.pick(rules, group), group);
          rules.remove(group);
        }
      }
      merged.setAll(rules);
    }
    return merged;
  }

  /** Adds a rule whose group of keywords an earlier part has used. */
  private static void contend(ObjectNode merged, ObjectNode rule, List<String> group) {
    if (rule.equals(Subschemas.pick(merged, group))) {
      return;
    }
    String keyword = group.get(0);
    JsonNode both = both(keyword, merged.path(keyword), rule.path(keyword));
    if (both == null) {
      merged.withArrayProperty("allOf").add(rule);
    } else {
      merged.set(keyword, both);
    }
  }

  /**
   * Returns the one value of a keyword that stands for two, or null if there is none. For {@code
   * type} and {@code enum}, an empty array means that the two allow nothing in common.
   */
  public static @Nullable JsonNode both(String keyword, JsonNode first, JsonNode second) {
    int direction = KeywordTable.boundDirection(keyword);
    if (direction != 0) {
      return second.decimalValue().compareTo(first.decimalValue()) == direction ? second : first;
    }
    return switch (keyword) {
      case "properties" -> {
        ObjectNode properties = Subschemas.copy(first);
        Nodes.forEach(second, (name, rules) -> properties.set(name, join(first.path(name), rules)));
        yield properties;
      }
      case "items" -> join(first, second);
      case "additionalProperties" -> {
        if (Subschemas.isFalse(first) || Subschemas.isFalse(second)) {
          yield Subschemas.isFalse(first) ? first : second;
        }
        yield second.isEmpty() ? first : join(first, second);
      }
      case "required" -> array(Stream.concat(Nodes.values(first), Nodes.values(second)).distinct());
      case "enum" -> {
        Set<String> allowed = Nodes.values(second).map(JsonValues::key).collect(Collectors.toSet());
        yield array(Nodes.values(first).filter(value -> allowed.contains(JsonValues.key(value))));
      }
      case "type" -> {
        List<String> ours = Subschemas.texts(first);
        List<String> theirs = Subschemas.texts(second);
        yield array(
            Stream.concat(ours.stream(), theirs.stream())
                .distinct()
                .filter(type -> covers(ours, type) && covers(theirs, type))
                .map(TextNode::valueOf));
      }
      default -> KeywordTable.ANNOTATIONS.contains(keyword) ? first : null;
    };
  }

  /** Returns whether every value of this type has one of these types. */
  public static boolean covers(List<String> types, String type) {
    return types.contains(type) || (type.equals("integer") && types.contains("number"));
  }

  private static JsonNode join(JsonNode first, JsonNode second) {
    return first.isEmpty() || first.equals(second)
        ? second
        : Subschemas.listing("allOf", List.of(first, second));
  }

  private static JsonNode array(Stream<? extends JsonNode> items) {
    return JsonNodeFactory.instance.arrayNode().addAll(items.toList());
  }
}
