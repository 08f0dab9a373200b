package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.schema.cost.WorkBudget;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Converts a value whose type the schema refuses, where nothing is lost by it. */
final class Repair {
  private static final Pattern SCALAR =
      Pattern.compile("true|false|-?(0|[1-9]\\d*+)(\\.\\d++)?([eE][+-]?\\d++)?");

  /** What always fits a long. Writing out 1e999 would multiply the arguments' size. */
  private static final int MAX_DIGITS = 18;

  private final WorkBudget budget;
  private final List<String> path = new ArrayList<>();
  private final Set<List<String>> droppedNulls = new LinkedHashSet<>();

  Repair(WorkBudget budget) {
    this.budget = budget;
  }

  /** Returns the names that lead to each null that was removed. An array adds no step. */
  List<List<String>> droppedNulls() {
    return List.copyOf(droppedNulls);
  }

  /** Returns the value, changed in place, or its replacement. */
  JsonNode repair(SchemaNode node, JsonNode sent, int levelsLeft) {
    budget.spend(6);
    JsonNode value =
        sent.isTextual() && (node.admitted & Types.STRING) == 0
            ? unquoted(node, sent, levelsLeft)
            : sent;
    if (value.isBigDecimal() && (node.admitted & Types.FRACTION) == 0) {
      return plainInteger(node, value);
    }
    if (value instanceof ObjectNode object && node.members != null) {
      members(node.members, object, levelsLeft - 1);
    }
    if (value instanceof ArrayNode array && node.items != null) {
      for (int i = 0; i < array.size(); i++) {
        SchemaNode item = node.items.at(i);
        if (item != null) {
          array.set(i, repair(item, array.get(i), levelsLeft - 1));
        }
      }
    }
    if (value.isContainerNode()) {
      for (SchemaNode other : Branches.applying(node, value, budget)) {
        value = repair(other, value, levelsLeft);
      }
    }
    return value;
  }

  private void members(SchemaNode.Members rules, ObjectNode object, int levelsLeft) {
    for (Iterator<Map.Entry<String, JsonNode>> all = object.properties().iterator();
        all.hasNext(); ) {
      Map.Entry<String, JsonNode> member = all.next();
      budget.spend(3);
      SchemaNode declared = rules.declared().get(member.getKey());
      path.add(member.getKey());
      if (member.getValue().isNull()
          && declared != null
          && (declared.admitted & Types.NULL) == 0
          && !rules.required().contains(member.getKey())) {
        all.remove();
        droppedNulls.add(List.copyOf(path));
      } else {
        for (SchemaNode node : rules.schemasOf(member.getKey(), budget)) {
          member.setValue(repair(node, member.getValue(), levelsLeft));
        }
      }
      path.remove(path.size() - 1);
    }
  }

  /** JSON Schema takes 5.0 for an integer, and some model APIs write it so. Most servers do not. */
  private JsonNode plainInteger(SchemaNode node, JsonNode value) {
    BigDecimal number = JsonValues.decimal(value, budget);
    if (number.precision() - number.scale() > MAX_DIGITS || Types.of(value) != Types.INTEGER) {
      return value;
    }
    return saysInteger(node) ? JsonNodeFactory.instance.numberNode(number.longValueExact()) : value;
  }

  /** An enum of 1.0 and 2.0 admits only integers too, and its spelling is the author's. */
  private boolean saysInteger(SchemaNode node) {
    Collection<SchemaNode> parts =
        node.types == Types.INTEGER ? List.of(node) : node.closure(SchemaNode::inPlace);
    budget.spend(10L * parts.size());
    return parts.stream().anyMatch(part -> (part.types & Types.NUMBER) == Types.INTEGER);
  }

  private JsonNode unquoted(SchemaNode node, JsonNode string, int levelsLeft) {
    String text = string.textValue();
    budget.spend(30 + text.length());
    String start = text.stripLeading();
    if (!start.startsWith("{") && !start.startsWith("[") && !SCALAR.matcher(text).matches()) {
      return string;
    }
    try {
      JsonNode parsed = Json.parse(text, levelsLeft);
      return (node.admitted & Types.of(parsed)) != 0 ? parsed : string;
    } catch (JsonException e) {
      budget.spend(2_000);
      return string;
    }
  }
}
