package dev.toolrack.schema.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Nodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Walks a draft 2020-12 schema. Where definitions are given, every reference leads into them. */
public final class Subschemas {
  public static final String DEFS = "#/$defs/";

  /**
   * The order of a schema's parts. It decides which description stands, and how properties are
   * listed.
   */
  public enum Order {
    /** Each part is followed by its own parts, so a parent's properties precede its subtype's. */
    AS_WRITTEN,
    /**
     * All direct parts precede their own, so a description beside a reference precedes the
     * target's.
     */
    NEAREST_FIRST
  }

  private Subschemas() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static ObjectNode copy(JsonNode schema) {
    return schema instanceof ObjectNode object ? object().setAll(object) : object();
  }

  /** Returns a new schema with those of these keywords that this one has. */
  public static ObjectNode pick(JsonNode schema, List<String> keywords) {
    ObjectNode picked = object();
    for (String keyword : keywords) {
      if (schema.has(keyword)) {
        picked.set(keyword, schema.get(keyword));
      }
    }
    return picked;
  }

  public static ObjectNode listing(String keyword, Collection<? extends JsonNode> schemas) {
    ObjectNode schema = object();
    schema.putArray(keyword).addAll(schemas);
    return schema;
  }

  /** Returns a copy in which each direct subschema is replaced, given its keyword and itself. */
  static ObjectNode map(JsonNode schema, BiFunction<String, JsonNode, JsonNode> change) {
    ObjectNode out = copy(schema);
    Nodes.forEach(
        schema,
        (keyword, value) -> {
          switch (KeywordTable.holds(keyword)) {
            case ONE -> out.set(keyword, change.apply(keyword, value));
            case LIST -> {
              ArrayNode list = out.putArray(keyword);
              value.forEach(item -> list.add(change.apply(keyword, item)));
            }
            case MAP -> {
              ObjectNode members = out.putObject(keyword);
              Nodes.forEach(
                  value, (name, member) -> members.set(name, change.apply(keyword, member)));
            }
            case NONE -> {}
          }
        });
    return out;
  }

  /** Adds a subschema under a keyword. The name counts only where the keyword holds a map. */
  public static void add(ObjectNode schema, String keyword, String name, JsonNode child) {
    switch (KeywordTable.holds(keyword)) {
      case MAP -> schema.withObjectProperty(keyword).set(name, child);
      case LIST -> schema.withArrayProperty(keyword).add(child);
      default -> schema.set(keyword, child);
    }
  }

  /**
   * Returns these schemas and all that they take in through references and {@code allOf}, each
   * once.
   *
   * @param target gives the schema that a schema refers to, or null if it has no reference
   * @param inForce gives a schema without the keywords that its dialect ignores
   */
  public static List<JsonNode> conjuncts(
      List<JsonNode> schemas,
      Order order,
      Function<JsonNode, @Nullable JsonNode> target,
      UnaryOperator<JsonNode> inForce) {
    List<JsonNode> parts = new ArrayList<>();
    Set<JsonNode> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
    List<JsonNode> direct = new ArrayList<>();
    Deque<JsonNode> pending = new ArrayDeque<>(schemas);
    for (JsonNode node = pending.poll(); node != null; node = pending.poll()) {
      if (!seen.add(node)) {
        continue;
      }
      JsonNode part = inForce.apply(node);
      parts.add(part);
      JsonNode referred = target.apply(node);
      if (referred != null) {
        direct.add(referred);
      }
      JsonNode all = part.path("allOf");
      for (int i = 0; i < all.size(); i++) {
        direct.add(all.path(i));
      }
      if (order == Order.NEAREST_FIRST) {
        pending.addAll(direct);
      } else {
        for (int i = direct.size() - 1; i >= 0; i--) {
          pending.push(direct.get(i));
        }
      }
      direct.clear();
    }
    return parts;
  }

  static boolean isFalse(JsonNode schema) {
    return schema.isBoolean() && !schema.booleanValue();
  }

  public static String referenceIn(JsonNode schema) {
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

  public static List<String> types(JsonNode schema) {
    return texts(schema.path("type"));
  }

  /** Returns a string, or the strings of an array. */
  public static List<String> texts(JsonNode value) {
    return value.isTextual()
        ? List.of(value.textValue())
        : Nodes.values(value).map(JsonNode::asText).toList();
  }
}
