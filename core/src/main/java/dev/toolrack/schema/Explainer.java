package dev.toolrack.schema;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.json.Json;
import dev.toolrack.schema.cost.TooCostlyException;
import dev.toolrack.schema.cost.WorkBudget;
import dev.toolrack.text.Spelling;
import dev.toolrack.text.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Words why a value was rejected, so that a model can fix it all in one retry. It decides nothing:
 * it follows the parts that fail down to where each fault lies. No message quotes a value.
 */
final class Explainer {
  private static final int MAX_NAMES = 20;

  private final WorkBudget budget = new WorkBudget();
  private final QuickCheck check;
  private final Set<String> hidden;
  private final Set<Fault> faults = new LinkedHashSet<>();
  private int found;

  /** {@code hidden} has the top-level names that the client must not learn of. */
  Explainer(CompiledSchema schema, Set<String> hidden) {
    this.check = new QuickCheck(schema, budget);
    this.hidden = hidden;
  }

  List<Fault> faults(SchemaNode node, JsonNode value) {
    try {
      explain(node, value, "");
    } catch (TooCostlyException e) {
      if (faults.isEmpty()) {
        throw e;
      }
    }
    return faults.isEmpty()
        ? List.of(new Fault("", "does not match the schema"))
        : List.copyOf(faults);
  }

  private void add(String path, String message) {
    found++;
    budget.spend(500);
    if (!isFull()) {
      faults.add(new Fault(path, message));
    }
  }

  private boolean isFull() {
    return faults.size() >= Fault.MAX_REPORTED;
  }

  private boolean fails(SchemaNode node, JsonNode value) {
    return !isFull() && !check.accepts(node, value);
  }

  private void explain(SchemaNode node, JsonNode value, String path) {
    if (!fails(node, value)) {
      return;
    }
    int type = Types.of(value);
    if (node.admitted == 0) {
      add(path, "is not allowed");
      return;
    }
    if ((node.admitted & type) == 0 || !check.acceptsItself(node, value, type)) {
      add(path, "must be " + Expectation.of(node));
      if ((node.admitted & type) == 0 || !value.isContainerNode()) {
        return;
      }
    }
    int before = check.acceptsItself(node, value, type) ? found : -1;
    node.all.forEach(other -> explain(other, value, path));
    if (value.isObject() && node.members != null) {
      members(node, node.members, value, path);
    }
    for (int i = 0; value.isArray() && node.items != null && i < value.size() && !isFull(); i++) {
      SchemaNode item = node.items.at(i);
      if (item != null && fails(item, value.get(i))) {
        explain(item, value.get(i), Fault.item(path, i));
      }
    }
    branches(node.anyOf, 1, value, path);
    branches(node.oneOf, 2, value, path);
    if (node.unusual != null) {
      unusual(node, node.unusual, value, path);
    }
    if (found == before) {
      add(path, "has a property or item that its schema does not allow in this combination");
    }
  }

  private void members(SchemaNode node, SchemaNode.Members rules, JsonNode object, String path) {
    for (String name : rules.required()) {
      if (!object.has(name)) {
        missing(node, name, "is required", object, path);
      }
    }
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      String name = member.getKey();
      for (SchemaNode schema : rules.schemasOf(name, budget)) {
        if (!fails(schema, member.getValue())) {
          continue;
        }
        if (schema.admitted == 0 && !rules.declared().containsKey(name)) {
          unknown(name, rules.declared().keySet(), object, path);
        } else if (path.isEmpty() && hidden.contains(name)) {
          add(path, "does not suit the settings that the host has fixed");
        } else {
          explain(schema, member.getValue(), Fault.member(path, name));
        }
      }
    }
  }

  private void missing(SchemaNode node, String name, String why, JsonNode object, String path) {
    if (isFull()) {
      return;
    }
    Map<String, List<SchemaNode>> declared = node.declaredInPlace();
    String message = why;
    if (declared.containsKey(name)) {
      message += " and must be " + Expectation.of(declared.get(name).get(0));
    }
    List<String> strangers =
        object.properties().stream()
            .map(Map.Entry::getKey)
            .filter(key -> !declared.containsKey(key))
            .limit(100)
            .toList();
    for (String misspelt : Spelling.nearest(name, strangers, 1)) {
      message += " (" + Text.quote(misspelt) + " was sent instead)";
    }
    add(Fault.member(path, name), message);
  }

  private void unknown(String name, Set<String> declared, JsonNode object, String path) {
    List<String> known =
        declared.stream().filter(n -> !path.isEmpty() || !hidden.contains(n)).toList();
    String hint = Spelling.didYouMean(name, known.stream().filter(n -> !object.has(n)).toList());
    if (hint.isEmpty()) {
      // The property that was meant may be there only because its default was filled in.
      hint = Spelling.didYouMean(name, known);
    }
    if (hint.isEmpty()) {
      hint =
          known.isEmpty() || known.size() > MAX_NAMES
              ? " Remove it."
              : " The properties are: " + String.join(", ", known) + ".";
    }
    add(Fault.member(path, name), "is not a known property." + hint);
  }

  private void branches(List<SchemaNode> branches, int enough, JsonNode value, String path) {
    int matches = branches.isEmpty() ? 1 : check.matches(branches, value, enough);
    if (matches > 1) {
      add(
          path,
          "must match exactly one of these, but matches several: " + Expectation.any(branches));
    }
    if (matches > 0) {
      return;
    }
    SchemaNode intended = Branches.intended(branches, value, budget);
    if (intended != null && value.isContainerNode()) {
      explain(intended, value, path);
    } else if (!value.isObject() || !wrongTag(Branches.ofType(branches, value), value, path)) {
      add(path, "must be " + Expectation.any(branches));
    }
  }

  /** Reports a property that tells the branches apart and has the value of none. */
  private boolean wrongTag(List<SchemaNode> branches, JsonNode object, String path) {
    List<Map<String, Choices>> wrong =
        branches.stream().map(b -> Branches.wrongTags(b, object, budget)).toList();
    for (String name : wrong.isEmpty() ? Set.<String>of() : wrong.get(0).keySet()) {
      if (wrong.stream().allMatch(tags -> tags.containsKey(name))) {
        List<JsonNode> allowed =
            wrong.stream()
                .flatMap(tags -> requireNonNull(tags.get(name)).values().stream())
                .toList();
        add(Fault.member(path, name), "must be " + Expectation.oneOf(allowed));
        return true;
      }
    }
    return false;
  }

  private void unusual(SchemaNode node, SchemaNode.Unusual rules, JsonNode value, String path) {
    if (rules.not() != null && check.accepts(rules.not(), value)) {
      add(path, "must not match " + Text.cut(Json.write(rules.not().source), 200));
    }
    if (rules.condition() != null) {
      SchemaNode branch =
          check.accepts(rules.condition(), value) ? rules.then() : rules.otherwise();
      if (branch != null) {
        explain(branch, value, path);
      }
    }
    if (value.isObject()) {
      unusualMembers(node, rules, value, path);
    }
    if (value.isArray() && rules.contains() != null) {
      int matches = 0;
      for (JsonNode item : value) {
        matches += check.accepts(rules.contains(), item) ? 1 : 0;
      }
      if (matches < rules.minContains() || matches > rules.maxContains()) {
        String count =
            Expectation.range(
                rules.minContains(), rules.maxContains(), "item that is", "items that are each");
        add(path, "must have " + count + " " + Expectation.of(rules.contains()));
      }
    }
  }

  private void unusualMembers(
      SchemaNode node, SchemaNode.Unusual rules, JsonNode object, String path) {
    Set<String> declared = node.declaredInPlace().keySet();
    boolean closed =
        rules.unevaluatedProperties() != null
            && node.closure(SchemaNode::inPlace).stream()
                .allMatch(
                    n ->
                        n.members == null
                            || (n.members.additional() == null && n.members.patterned().isEmpty()));
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      String name = member.getKey();
      for (String needed : rules.dependentRequired().getOrDefault(name, List.of())) {
        if (!object.has(needed)) {
          missing(node, needed, "is required with " + Text.printable(name), object, path);
        }
      }
      SchemaNode dependent = rules.dependentSchemas().get(name);
      if (dependent != null) {
        explain(dependent, object, path);
      }
      if (rules.propertyNames() != null && fails(rules.propertyNames(), TextNode.valueOf(name))) {
        add(
            Fault.member(path, name),
            "is not an allowed name. A name must be "
                + Expectation.of(rules.propertyNames()).replace("any value", "a string"));
      }
      SchemaNode rest = closed && !declared.contains(name) ? rules.unevaluatedProperties() : null;
      if (rest != null && fails(rest, member.getValue())) {
        if (rest.admitted == 0) {
          unknown(name, declared, object, path);
        } else {
          explain(rest, member.getValue(), Fault.member(path, name));
        }
      }
    }
  }
}
