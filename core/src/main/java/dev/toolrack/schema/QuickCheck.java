package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import dev.toolrack.schema.cost.WorkBudget;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/**
 * Accepts ordinary valid input without entering Vert.x, whose one large method the JIT never
 * compiles. It hands Vert.x any subschema with an unusual keyword. One instance serves one check.
 */
final class QuickCheck {
  private final CompiledSchema schema;
  private final WorkBudget budget;

  /** Whether it met a number such as 5.0 where only an integer will do. */
  boolean sawIntegerAsDecimal;

  QuickCheck(CompiledSchema schema, WorkBudget budget) {
    this.schema = schema;
    this.budget = budget;
  }

  boolean accepts(SchemaNode node, JsonNode value) {
    budget.spend(3);
    // Where any number will do, a decimal need not be told from an integer.
    boolean anyNumber =
        value instanceof DecimalNode && (node.admitted & Types.NUMBER) == Types.NUMBER;
    int type = anyNumber ? Types.FRACTION : Types.of(value);
    if ((node.admitted & type) == 0) {
      return false;
    }
    if (type == Types.INTEGER && (node.admitted & Types.FRACTION) == 0 && value.isBigDecimal()) {
      sawIntegerAsDecimal = true;
    }
    if (node.unusual != null) {
      sawIntegerAsDecimal |= JsonValues.hasIntegerAsDecimal(value, budget);
      return schema.vertx().accepts(node, value, budget);
    }
    if (!acceptsItself(node, value, type)) {
      return false;
    }
    if (type == Types.OBJECT && node.members != null && !acceptsMembers(node.members, value)) {
      return false;
    }
    if (type == Types.ARRAY && node.items != null && !acceptsItems(node.items, value)) {
      return false;
    }
    return (node.all.isEmpty() || acceptsAll(node.all, value))
        && (node.anyOf.isEmpty() || matches(node.anyOf, value, 1) == 1)
        && (node.oneOf.isEmpty() || matches(node.oneOf, value, 2) == 1);
  }

  /** Checks the keywords that need no subschema, except {@code type} and {@code required}. */
  boolean acceptsItself(SchemaNode node, JsonNode value, int type) {
    if (node.choices != null && !node.choices.contains(value, budget)) {
      return false;
    }
    return switch (type) {
      case Types.STRING -> node.strings == null || acceptsString(node.strings, value.textValue());
      case Types.INTEGER, Types.FRACTION ->
          node.numbers == null || acceptsNumber(node.numbers, value);
      case Types.OBJECT ->
          node.members == null || within(value.size(), node.members.min(), node.members.max());
      case Types.ARRAY ->
          node.items == null
              || (within(value.size(), node.items.min(), node.items.max())
                  && (!node.items.unique() || JsonValues.areUnique(value, budget)));
      default -> true;
    };
  }

  private boolean acceptsString(SchemaNode.Strings rules, String text) {
    // A character is one or two chars, so counting is needed only near a limit.
    if (text.length() / 2 < rules.minLength() || text.length() > rules.maxLength()) {
      budget.spend(text.length() / 16);
      if (!within(text.codePointCount(0, text.length()), rules.minLength(), rules.maxLength())) {
        return false;
      }
    }
    return rules.acceptsForm(text, budget);
  }

  private boolean acceptsNumber(SchemaNode.Numbers rules, JsonNode value) {
    BigDecimal number = JsonValues.decimal(value, budget);
    return (rules.minimum() == null || number.compareTo(rules.minimum()) >= 0)
        && (rules.maximum() == null || number.compareTo(rules.maximum()) <= 0)
        && (rules.exclusiveMinimum() == null || number.compareTo(rules.exclusiveMinimum()) > 0)
        && (rules.exclusiveMaximum() == null || number.compareTo(rules.exclusiveMaximum()) < 0)
        && (rules.multipleOf() == null || JsonValues.isMultiple(number, rules.multipleOf()));
  }

  private boolean acceptsMembers(SchemaNode.Members rules, JsonNode object) {
    List<String> required = rules.required();
    budget.spend(object.size() + required.size());
    for (int i = 0; i < required.size(); i++) {
      if (!object.has(required.get(i))) {
        return false;
      }
    }
    boolean patterned = !rules.patterned().isEmpty();
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      if (patterned) {
        if (!acceptsAll(rules.schemasOf(member.getKey(), budget), member.getValue())) {
          return false;
        }
      } else {
        SchemaNode node = rules.declared().getOrDefault(member.getKey(), rules.additional());
        if (node != null && !accepts(node, member.getValue())) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean acceptsItems(SchemaNode.Items rules, JsonNode array) {
    for (int i = 0; i < array.size(); i++) {
      SchemaNode node = rules.at(i);
      if (node == null) {
        return true;
      }
      if (!accepts(node, array.get(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean acceptsAll(List<SchemaNode> nodes, JsonNode value) {
    for (int i = 0; i < nodes.size(); i++) {
      if (!accepts(nodes.get(i), value)) {
        return false;
      }
    }
    return true;
  }

  /** Counts the branches that accept the value, and stops at {@code enough}. */
  int matches(List<SchemaNode> branches, JsonNode value, int enough) {
    int count = 0;
    for (int i = 0; i < branches.size() && count < enough; i++) {
      count += accepts(branches.get(i), value) ? 1 : 0;
    }
    return count;
  }

  private static boolean within(int count, int min, int max) {
    return count >= min && count <= max;
  }
}
