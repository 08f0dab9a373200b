package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.schema.cost.WorkBudget;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out which branch of an {@code anyOf} or {@code oneOf} a value was meant for. */
final class Branches {
  private Branches() {}

  /** Returns the one branch that the value's type and tag do not rule out, if just one is left. */
  static @Nullable SchemaNode intended(
      List<SchemaNode> branches, JsonNode value, WorkBudget budget) {
    List<SchemaNode> left = ofType(branches, value);
    budget.spend(branches.size());
    if (left.size() > 1 && value.isObject()) {
      left = left.stream().filter(branch -> wrongTags(branch, value, budget).isEmpty()).toList();
    }
    if (left.size() > 1 && value.isObject()) {
      left = left.stream().filter(branch -> hasRequired(branch, value, budget)).toList();
    }
    return left.size() == 1 ? left.get(0) : null;
  }

  private static boolean hasRequired(SchemaNode branch, JsonNode object, WorkBudget budget) {
    for (SchemaNode part : branch.conjuncts()) {
      List<String> required = part.members == null ? List.of() : part.members.required();
      budget.spend(10L + required.size());
      if (!required.stream().allMatch(object::has)) {
        return false;
      }
    }
    return true;
  }

  static List<SchemaNode> ofType(List<SchemaNode> branches, JsonNode value) {
    int type = Types.of(value);
    return branches.stream().filter(branch -> (branch.admitted & type) != 0).toList();
  }

  /**
   * Returns the properties that the branch limits to listed values, and the object sets otherwise.
   */
  static Map<String, Choices> wrongTags(SchemaNode branch, JsonNode object, WorkBudget budget) {
    Map<String, Choices> wrong = new LinkedHashMap<>();
    for (SchemaNode part : branch.conjuncts()) {
      Map<String, SchemaNode> declared = part.members == null ? Map.of() : part.members.declared();
      budget.spend(10 + 2L * declared.size());
      declared.forEach(
          (name, property) -> {
            JsonNode value = object.get(name);
            if (value != null && !value.isNull()) {
              for (SchemaNode rule : property.conjuncts()) {
                if (rule.choices != null && !rule.choices.contains(value, budget)) {
                  wrong.put(name, rule.choices);
                }
              }
            }
          });
    }
    return wrong;
  }

  /** Returns the subschemas that certainly describe the same value as the node. */
  static List<SchemaNode> applying(SchemaNode node, JsonNode value, WorkBudget budget) {
    if (node.anyOf.isEmpty() && node.oneOf.isEmpty()) {
      return node.all;
    }
    List<SchemaNode> nodes = new ArrayList<>(node.all);
    for (List<SchemaNode> branches : List.of(node.anyOf, node.oneOf)) {
      SchemaNode branch = intended(branches, value, budget);
      if (branch != null) {
        nodes.add(branch);
      }
    }
    return nodes;
  }

  /**
   * Returns the one alternative that an object would be, were its tag spelt as the schema has it.
   */
  static List<SchemaNode> withMisspeltTag(
      SchemaNode node, JsonNode value, Readings readings, WorkBudget budget) {
    List<SchemaNode> near = new ArrayList<>();
    for (SchemaNode branch :
        value.isObject()
            ? ofType(node.anyOf.isEmpty() ? node.oneOf : node.anyOf, value)
            : List.<SchemaNode>of()) {
      Map<String, Choices> wrong = wrongTags(branch, value, budget);
      if (wrong.isEmpty()) {
        return List.of();
      }
      if (wrong.entrySet().stream()
          .allMatch(
              tag ->
                  tag.getValue().values().stream()
                      .anyMatch(
                          choice -> readings.spells(value.get(tag.getKey()).asText(), choice)))) {
        near.add(branch);
      }
    }
    return near.size() == 1 ? near : List.of();
  }
}
