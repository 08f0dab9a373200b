package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.schema.cost.WorkBudget;
import dev.toolrack.text.Spelling;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Finds misspelt names in arguments that are valid only because their schema lets other properties
 * in. The tool would run as if the property that was meant had been left out.
 */
final class NearMisses {
  /** Among shorter names, one letter's difference is usually another word. */
  private static final int SHORTEST_WITH_A_SLIP = 3;

  /** The same where the author has asked for other properties, so that they are to be expected. */
  private static final int SHORTEST_WHERE_OTHERS_ARE_WANTED = 5;

  private final Set<String> hidden;
  private final Defaults defaults;
  private final WorkBudget budget;
  private final List<Fault> faults = new ArrayList<>();

  /** {@code hidden} has the top-level names that the client must not learn of. */
  NearMisses(Set<String> hidden, Defaults defaults, WorkBudget budget) {
    this.hidden = hidden;
    this.defaults = defaults;
    this.budget = budget;
  }

  /** Returns whether a schema declares properties and lets others in too. */
  static boolean admitsStrangers(SchemaNode node) {
    SchemaNode.Members rules = node.members;
    return rules != null
        && !rules.declared().isEmpty()
        && (rules.additional() == null || rules.additional().admitted != 0);
  }

  List<Fault> find(SchemaNode root, JsonNode arguments) {
    visit(List.of(root), arguments, () -> "");
    return faults;
  }

  /** The path is made only for a fault. */
  private void visit(List<SchemaNode> schemas, JsonNode value, Supplier<String> path) {
    if (schemas.isEmpty()) {
      return;
    }
    List<SchemaNode> parts = withAlternatives(schemas);
    budget.spend((long) parts.size() * (1 + value.size()));
    for (int i = 0; value.isArray() && i < value.size(); i++) {
      int index = i;
      if (value.get(i).isContainerNode()) {
        visit(itemSchemas(parts, i), value.get(i), () -> Fault.item(path.get(), index));
      }
    }
    for (Map.Entry<String, JsonNode> member : value.properties()) {
      String name = member.getKey();
      if (!isKnown(parts, name)) {
        judge(parts, value, name, path);
      }
      if (member.getValue().isContainerNode()) {
        visit(memberSchemas(parts, name), member.getValue(), () -> Fault.member(path.get(), name));
      }
    }
  }

  private static List<SchemaNode> withAlternatives(List<SchemaNode> schemas) {
    SchemaNode first = schemas.get(0);
    if (schemas.size() == 1
        && first.unusual == null
        && first.all.isEmpty()
        && first.anyOf.isEmpty()
        && first.oneOf.isEmpty()) {
      return schemas;
    }
    return schemas.stream()
        .flatMap(node -> node.closure(SchemaNode::inPlace).stream())
        .distinct()
        .toList();
  }

  private static List<SchemaNode> itemSchemas(List<SchemaNode> parts, int index) {
    List<SchemaNode> schemas = new ArrayList<>(1);
    for (SchemaNode part : parts) {
      SchemaNode item = part.items == null ? null : part.items.at(index);
      if (item != null) {
        schemas.add(item);
      }
    }
    return schemas;
  }

  private List<SchemaNode> memberSchemas(List<SchemaNode> parts, String name) {
    List<SchemaNode> schemas = new ArrayList<>(1);
    for (SchemaNode part : parts) {
      if (part.members != null) {
        schemas.addAll(part.members.schemasOf(name, budget));
      }
    }
    return schemas;
  }

  private boolean isKnown(List<SchemaNode> parts, String name) {
    for (SchemaNode part : parts) {
      SchemaNode.Members rules = part.members;
      if (rules != null
          && (rules.declared().containsKey(name)
              || rules.required().contains(name)
              || rules.patterned().stream().anyMatch(entry -> entry.name().finds(name, budget)))) {
        return true;
      }
    }
    return false;
  }

  private void judge(List<SchemaNode> parts, JsonNode object, String name, Supplier<String> place) {
    List<SchemaNode.Members> rules =
        parts.stream().map(part -> part.members).filter(Objects::nonNull).toList();
    boolean wanted = rules.stream().anyMatch(part -> part.additional() != null);
    int shortest = wanted ? SHORTEST_WHERE_OTHERS_ARE_WANTED : SHORTEST_WITH_A_SLIP;
    for (SchemaNode.Members part : rules) {
      for (String meant : part.declared().keySet()) {
        budget.spend(10 + name.length() / 4);
        boolean missed =
            Spelling.isSameName(name, meant)
                || (Math.max(name.length(), meant.length()) >= shortest
                    && Spelling.isSlipFor(name, meant)
                    && (!object.has(meant) || defaults.supplied(object, meant)));
        if (missed && faults.size() < Fault.MAX_REPORTED) {
          String path = place.get();
          String hint =
              path.isEmpty() && hidden.contains(meant)
                  ? "Remove it."
                  : "Did you mean " + Text.printable(meant) + "?";
          faults.add(new Fault(Fault.member(path, name), "is not a known property. " + hint));
          return;
        }
      }
    }
  }
}
