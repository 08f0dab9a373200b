package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.schema.cost.WorkBudget;
import dev.toolrack.schema.rewrite.HeaderMarks;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Corrects each value that its schema refuses and that has one possible meaning under it. */
final class Repair {
  /** Text that may be a list of its own, or JSON that was cut off, is not one item. */
  private static final Pattern NOT_ONE_ITEM =
      Pattern.compile("[,;|\\n]|^\\s*+(?:[\\[{]|$|(?i:null|none)\\s*+$)");

  /** What always fits a long. Writing out 1e999 would multiply the arguments' size. */
  private static final int MAX_DIGITS = 18;

  private final WorkBudget budget;
  private final QuickCheck check;
  private final Readings readings;
  private final List<String> path = new ArrayList<>();
  private final Set<List<String>> droppedNulls = new LinkedHashSet<>();

  Repair(CompiledSchema schema, WorkBudget budget) {
    this.budget = budget;
    this.check = new QuickCheck(schema, budget);
    this.readings = new Readings(budget);
  }

  /** Returns the names that lead to each null or blank that was removed. An array adds no step. */
  List<List<String>> droppedNulls() {
    return List.copyOf(droppedNulls);
  }

  /** Returns the value, changed in place, or its replacement. */
  JsonNode repair(SchemaNode node, JsonNode sent, int levelsLeft) {
    budget.spend(6);
    JsonNode value = meant(node, sent, levelsLeft);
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
      for (SchemaNode branch : Branches.withMisspeltTag(node, value, readings, budget)) {
        value = repair(branch, value, levelsLeft);
      }
    }
    return value;
  }

  /** Looks at the value itself, and not yet at what it holds. */
  private JsonNode meant(SchemaNode node, JsonNode sent, int levelsLeft) {
    boolean ofItsType = (node.admitted & Types.of(sent)) != 0;
    // A proxy has judged a mirrored value as it was sent.
    if (sent.isNull()
        || (ofItsType && !sent.isTextual())
        || node.source.has(HeaderMarks.KEYWORD)
        || (ofItsType && check.accepts(node, sent))) {
      return sent;
    }
    Set<JsonNode> found = readings.of(node, sent, levelsLeft);
    found.removeIf(reading -> (node.admitted & Types.of(reading)) == 0);
    if (found.size() > 1 || ofItsType) {
      found.removeIf(reading -> !reading.isContainerNode() && !check.accepts(node, reading));
    }
    if (!found.isEmpty() || ofItsType) {
      return found.size() == 1 ? found.iterator().next() : sent;
    }
    return path.isEmpty() ? sent : asListOrItem(node, sent, levelsLeft);
  }

  private JsonNode asListOrItem(SchemaNode node, JsonNode sent, int levelsLeft) {
    JsonNode other;
    if (sent.isArray() && sent.size() == 1 && !sent.get(0).isNull() && !sent.get(0).isArray()) {
      // For free text, the array may be the text: the content of a JSON file, say.
      other = readings.takesFreeText(node) ? sent : sent.get(0).deepCopy();
    } else if (node.admitted == (Types.ARRAY | (node.admitted & Types.NULL))
        && levelsLeft > 0
        && isOneItem(sent)) {
      other = JsonNodeFactory.instance.arrayNode().add(sent.<JsonNode>deepCopy());
    } else {
      return sent;
    }
    if (other.equals(sent)) {
      return sent;
    }
    JsonNode repaired = repair(node, other, levelsLeft - 1);
    return check.accepts(node, repaired) ? repaired : sent;
  }

  /** An empty object may stand for an empty list, and false for none. */
  private static boolean isOneItem(JsonNode value) {
    return value.isTextual()
        ? !NOT_ONE_ITEM.matcher(value.textValue()).find()
        : value.isNumber() || (value.isObject() && !value.isEmpty());
  }

  private void members(SchemaNode.Members rules, ObjectNode object, int levelsLeft) {
    for (Iterator<Map.Entry<String, JsonNode>> all = object.properties().iterator();
        all.hasNext(); ) {
      Map.Entry<String, JsonNode> member = all.next();
      budget.spend(3);
      SchemaNode declared = rules.declared().get(member.getKey());
      path.add(member.getKey());
      if (declared != null
          && !rules.required().contains(member.getKey())
          && meansAbsent(declared, member.getValue())) {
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

  /** A blank for a list may be an empty list, and one for free text may be meant. */
  private boolean meansAbsent(SchemaNode node, JsonNode value) {
    boolean takesNull = (node.admitted & Types.NULL) != 0;
    if (!value.isTextual()) {
      return value.isNull() && !takesNull;
    }
    if (readings.takesFreeText(node)
        || node.source.has(HeaderMarks.KEYWORD)
        || check.accepts(node, value)) {
      return false;
    }
    return value.textValue().isBlank()
        ? (node.admitted & (Types.ARRAY | Types.OBJECT)) == 0
        : !takesNull && readings.of(node, value, 0).equals(Set.of(NullNode.instance));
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
}
