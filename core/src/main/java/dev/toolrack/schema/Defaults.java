package dev.toolrack.schema;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.schema.cost.WorkBudget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Fills in absent properties that have a default, and can take them out again. */
final class Defaults {
  /** High, since each value that is added also takes memory. */
  private static final int COST_PER_VALUE = 60;

  private record Added(ObjectNode object, String name) {}

  private final WorkBudget budget;
  private final List<Added> added = new ArrayList<>();
  private final List<SchemaNode> insideDefaultOf = new ArrayList<>();

  Defaults(WorkBudget budget) {
    this.budget = budget;
  }

  /** Returns the default that a schema states, itself or through a reference. */
  static @Nullable JsonNode stated(SchemaNode schema) {
    for (SchemaNode node : schema.conjuncts()) {
      if (node.source.has("default")) {
        return node.source.get("default");
      }
    }
    return null;
  }

  /** Records on the nodes each default that passes its own schema, and which nodes lead to one. */
  static void index(List<SchemaNode> nodes, BiPredicate<SchemaNode, JsonNode> isValid) {
    Deque<SchemaNode> leading = new ArrayDeque<>();
    for (SchemaNode node : nodes) {
      SchemaNode.Members members = node.members;
      if (members != null) {
        members
            .declared()
            .forEach(
                (name, schema) -> {
                  JsonNode value = stated(schema);
                  if (value != null && isValid.test(schema, value)) {
                    members.defaults().put(name, value);
                    leading.add(node);
                  }
                });
      }
    }
    if (leading.isEmpty()) {
      return;
    }
    Map<SchemaNode, List<SchemaNode>> parents = new HashMap<>();
    for (SchemaNode node : nodes) {
      children(node)
          .forEach(child -> parents.computeIfAbsent(child, c -> new ArrayList<>()).add(node));
    }
    for (SchemaNode node = leading.poll(); node != null; node = leading.poll()) {
      if (!node.hasDefaults) {
        node.hasDefaults = true;
        for (SchemaNode parent : parents.getOrDefault(node, List.of())) {
          parent.hasDefaultsBelow = true;
          leading.add(parent);
        }
      }
    }
  }

  private static List<SchemaNode> children(SchemaNode node) {
    List<SchemaNode> children = node.inPlace();
    if (node.members != null) {
      children.addAll(node.members.declared().values());
      node.members.patterned().forEach(entry -> children.add(entry.value()));
      Optional.ofNullable(node.members.additional()).ifPresent(children::add);
    }
    if (node.items != null) {
      children.addAll(node.items.prefix());
      Optional.ofNullable(node.items.rest()).ifPresent(children::add);
    }
    return children;
  }

  void apply(SchemaNode node, JsonNode value) {
    if (!node.hasDefaults || !value.isContainerNode()) {
      return;
    }
    budget.spend(6L + value.size());
    if (value instanceof ObjectNode object && node.members != null) {
      members(node.members, object, node.hasDefaultsBelow);
    }
    if (value.isArray() && node.items != null) {
      for (int i = 0; i < value.size(); i++) {
        SchemaNode item = node.items.at(i);
        if (item != null) {
          apply(item, value.get(i));
        }
      }
    }
    for (SchemaNode other : Branches.applying(node, value, budget)) {
      apply(other, value);
    }
  }

  private void members(SchemaNode.Members rules, ObjectNode object, boolean hasDefaultsBelow) {
    if (hasDefaultsBelow) {
      for (Map.Entry<String, JsonNode> member : object.properties()) {
        if (member.getValue().isContainerNode()) {
          rules.schemasOf(member.getKey(), budget).forEach(node -> apply(node, member.getValue()));
        }
      }
    }
    for (Map.Entry<String, JsonNode> fallback : rules.defaults().entrySet()) {
      String name = fallback.getKey();
      if (object.has(name)) {
        continue;
      }
      SchemaNode schema = requireNonNull(rules.declared().get(name));
      // A recursive schema whose default is an object would otherwise grow without end.
      if (!insideDefaultOf.contains(schema)) {
        JsonNode value = fallback.getValue().deepCopy();
        pay(value);
        object.set(name, value);
        added.add(new Added(object, name));
        if (value.isContainerNode()) {
          insideDefaultOf.add(schema);
          apply(schema, value);
          insideDefaultOf.remove(insideDefaultOf.size() - 1);
        }
      }
    }
  }

  private void pay(JsonNode value) {
    budget.spend(COST_PER_VALUE + (value.isTextual() ? value.textValue().length() : 0));
    if (value.isContainerNode()) {
      value.forEach(this::pay);
    }
  }

  /** Returns whether an object has a property only because of its default. */
  @SuppressWarnings("ReferenceEquality") // An equal object elsewhere may have had it sent.
  boolean supplied(JsonNode object, String name) {
    budget.spend(added.size());
    return added.stream().anyMatch(entry -> entry.object == object && entry.name.equals(name));
  }

  /** Removes what was added, and returns whether there was anything. */
  boolean undo() {
    boolean any = !added.isEmpty();
    added.forEach(entry -> entry.object.remove(entry.name));
    added.clear();
    return any;
  }
}
