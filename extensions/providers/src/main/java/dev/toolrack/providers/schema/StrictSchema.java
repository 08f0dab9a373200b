package dev.toolrack.providers.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Nodes;
import dev.toolrack.schema.rewrite.PortableSchema;
import dev.toolrack.schema.rewrite.Subschemas;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A tool's schema in the subset that an API's strict mode takes. Immutable. */
public final class StrictSchema {
  private final PortableSchema portable;
  private final StrictWriter writer;
  private final ObjectNode tree;

  /**
   * Rewrites a schema.
   *
   * @throws NotStrictException if the subset would keep the model from a call that it needs
   */
  public StrictSchema(PortableSchema portable, Subset subset) {
    this.portable = portable;
    this.writer = new StrictWriter(portable.definitions(), subset);
    this.tree = writer.root(portable.root());
    if (!writer.written.isEmpty()) {
      tree.set("$defs", writer.written);
    }
  }

  /** Returns the schema, which must not be changed. */
  public ObjectNode tree() {
    return tree;
  }

  /** Returns how many properties are optional. */
  public int optionalProperties() {
    return writer.tally.optional;
  }

  /** Returns how many schemas have alternatives. */
  public int unions() {
    return writer.tally.unions;
  }

  /**
   * Returns a model's arguments without the nulls that stand for absence, under their own names.
   */
  public String restore(String arguments) {
    return portable.restore(arguments, value -> dropNulls(value, List.of(tree)));
  }

  private void dropNulls(JsonNode value, List<JsonNode> schemas) {
    if (!value.isContainerNode() || schemas.isEmpty()) {
      return;
    }
    List<JsonNode> choices = choices(schemas);
    if (value instanceof ObjectNode object) {
      List<JsonNode> fitting =
          choices.stream().filter(choice -> fits(object, choice.path("properties"))).toList();
      List<JsonNode> candidates = fitting.isEmpty() ? choices : fitting;
      for (Iterator<Map.Entry<String, JsonNode>> all = object.properties().iterator();
          all.hasNext(); ) {
        Map.Entry<String, JsonNode> member = all.next();
        List<JsonNode> own =
            candidates.stream()
                .map(choice -> choice.path("properties").path(member.getKey()))
                .filter(JsonNode::isObject)
                .toList();
        if (member.getValue().isNull()
            && !own.isEmpty()
            && writer.nullMeansAbsent.containsAll(own)) {
          all.remove();
        } else {
          dropNulls(member.getValue(), own);
        }
      }
    } else {
      List<JsonNode> items =
          choices.stream().map(choice -> choice.path("items")).filter(JsonNode::isObject).toList();
      value.forEach(item -> dropNulls(item, items));
    }
  }

  /** In strict mode a value has every name of its alternative, and one of its enum values. */
  private static boolean fits(ObjectNode value, JsonNode properties) {
    return value.size() == properties.size()
        && properties.properties().stream()
            .allMatch(
                property -> {
                  JsonNode given = value.get(property.getKey());
                  JsonNode allowed = property.getValue().path("enum");
                  return given != null
                      && (allowed.isEmpty() || Nodes.values(allowed).anyMatch(given::equals));
                });
  }

  private List<JsonNode> choices(List<JsonNode> schemas) {
    List<JsonNode> choices = new ArrayList<>();
    Set<String> followed = new HashSet<>();
    Deque<JsonNode> pending = new ArrayDeque<>(schemas);
    for (JsonNode schema = pending.poll(); schema != null; schema = pending.poll()) {
      schema.path("anyOf").forEach(pending::add);
      if (schema.has("type")) {
        choices.add(schema);
      } else if (schema.has("$ref") && followed.add(Subschemas.referenceIn(schema))) {
        pending.add(writer.written.path(Subschemas.referenceIn(schema)));
      }
    }
    return choices;
  }
}
