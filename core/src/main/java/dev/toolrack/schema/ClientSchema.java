package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.schema.cost.TooCostlyException;
import dev.toolrack.text.Spelling;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Derives the schema that a toolset's client sees. Calls are still checked by the original. */
public final class ClientSchema {
  private ClientSchema() {}

  /**
   * Returns a copy without the fixed parameters, and with the given descriptions.
   *
   * @throws SchemaException if a fixed parameter is unknown, invalid or cannot be hidden
   */
  public static JsonNode derive(
      CompiledSchema schema, Map<String, JsonNode> fixed, Map<String, String> descriptions) {
    fixed.forEach((name, value) -> checkFixed(schema, name, value));
    JsonNode copy = schema.source().deepCopy();
    // The nodes of the copy point into the copy, which makes it easy to edit through references.
    SchemaNode root = CompiledSchema.compile(copy).root();
    for (SchemaNode node : root.closure(SchemaNode::inPlace)) {
      if (node.source instanceof ObjectNode json) {
        descriptions.forEach((name, text) -> describe(json.path("properties"), name, text));
        fixed.keySet().forEach(name -> hide(json, name));
      }
    }
    try {
      CompiledSchema.compile(copy);
    } catch (SchemaException e) {
      throw new SchemaException(
          "hides a parameter that others refer to: the schema then " + e.getMessage());
    }
    return copy;
  }

  private static void checkFixed(CompiledSchema schema, String name, JsonNode value) {
    String fixes = "fixes " + Text.quote(name) + ", ";
    List<SchemaNode> declared = schema.root().declaredInPlace().get(name);
    if (declared == null) {
      throw new SchemaException(
          fixes + "which is not a parameter." + Spelling.didYouMean(name, schema.parameters()));
    }
    Collection<SchemaNode> always = schema.root().conjuncts();
    for (SchemaNode node : schema.root().closure(SchemaNode::inPlace)) {
      if ((!always.contains(node) && mentions(node, name)) || dependsOn(node, name)) {
        throw new SchemaException(
            fixes + "which cannot be hidden because other rules of the schema depend on it.");
      }
    }
    for (SchemaNode node : declared) {
      List<Fault> faults;
      try {
        faults = schema.validate(node, value, Set.of());
      } catch (TooCostlyException e) {
        throw new SchemaException(fixes + "at a value that is too costly to check.");
      }
      if (!faults.isEmpty()) {
        Fault first = faults.get(0);
        throw new SchemaException(
            fixes
                + "but "
                + (first.path().isEmpty() ? "the value" : first.path())
                + " "
                + first.message()
                + ".");
      }
    }
  }

  private static boolean mentions(SchemaNode node, String name) {
    return node.members != null
        && (node.members.declared().containsKey(name) || node.members.required().contains(name));
  }

  private static boolean dependsOn(SchemaNode node, String name) {
    return node.unusual != null
        && (node.unusual.dependentSchemas().containsKey(name)
            || node.unusual.dependentRequired().containsKey(name));
  }

  private static void describe(JsonNode properties, String name, String text) {
    if (properties.get(name) instanceof ObjectNode property) {
      property.put("description", text);
    } else if (properties.path(name).asBoolean()) {
      ((ObjectNode) properties).putObject(name).put("description", text);
    }
  }

  private static void hide(ObjectNode schema, String name) {
    if (schema.get("properties") instanceof ObjectNode properties) {
      properties.remove(name);
    }
    List<JsonNode> lists = new ArrayList<>(List.of(schema.path("required")));
    schema.path("dependentRequired").forEach(lists::add);
    schema.path("dependencies").forEach(lists::add);
    for (JsonNode list : lists) {
      for (int i = list.size() - 1; i >= 0 && list instanceof ArrayNode names; i--) {
        if (names.get(i).asText().equals(name)) {
          names.remove(i);
        }
      }
    }
    schema.remove(List.of("examples", "default"));
  }
}
