package dev.toolrack.schema;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.text.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says in words what a schema wants: "an integer, at least 1, at most 100". */
final class Expectation {
  private static final int MAX_CHOICES = 30;
  private static final int MAX_LITERAL = 200;
  private static final int MAX_NESTING = 3;

  private Expectation() {}

  static String of(SchemaNode node) {
    return of(node, MAX_NESTING);
  }

  private static String of(SchemaNode node, int nesting) {
    Collection<SchemaNode> parts = node.conjuncts();
    for (SchemaNode part : parts) {
      if (part.choices != null && !part.choices.values().isEmpty()) {
        return oneOf(part.choices.values());
      }
    }
    List<String> rules = new ArrayList<>();
    parts.forEach(part -> addRules(part, node.admitted, rules));
    for (SchemaNode part : parts) {
      List<SchemaNode> branches = part.anyOf.isEmpty() ? part.oneOf : part.anyOf;
      if (rules.isEmpty() && !branches.isEmpty() && nesting > 0) {
        return any(branches, nesting - 1);
      }
    }
    rules.add(0, types(node.admitted));
    return rules.stream().distinct().collect(Collectors.joining(", "));
  }

  static String any(List<SchemaNode> branches) {
    return any(branches, MAX_NESTING - 1);
  }

  private static String any(List<SchemaNode> branches, int nesting) {
    List<SchemaNode> possible =
        branches.stream()
            .filter(branch -> branch.admitted != 0)
            .sorted(Comparator.comparing(branch -> branch.admitted == Types.NULL))
            .toList();
    if (!possible.isEmpty() && possible.stream().allMatch(branch -> branch.choices != null)) {
      return oneOf(
          possible.stream().flatMap(b -> requireNonNull(b.choices).values().stream()).toList());
    }
    List<String> options =
        possible.stream().limit(MAX_CHOICES).map(branch -> of(branch, nesting)).distinct().toList();
    String joined =
        options.stream().anyMatch(o -> o.contains(","))
            ? String.join("; or ", options)
            : Text.either(options);
    return options.isEmpty() ? types(0) : Text.cut(joined, 5 * MAX_LITERAL);
  }

  static String oneOf(List<JsonNode> values) {
    List<String> shown =
        values.stream()
            .distinct()
            .limit(MAX_CHOICES)
            .map(value -> Text.cut(Json.write(value), MAX_LITERAL))
            .toList();
    long more = values.stream().distinct().count() - shown.size();
    return (shown.size() == 1 ? "" : "one of ")
        + String.join(", ", shown)
        + (more > 0 ? " and " + more + " more" : "");
  }

  private static String types(int types) {
    if (types == 0 || types == Types.ANY) {
      return types == 0 ? "absent" : "any value";
    }
    return Text.either(
        Types.names(types).stream()
            .map(
                name ->
                    name.equals("null")
                        ? name
                        : ("aio".indexOf(name.charAt(0)) >= 0 ? "an " : "a ") + name)
            .toList());
  }

  private static void addRules(SchemaNode node, int types, List<String> rules) {
    if (node.numbers != null && (types & Types.NUMBER) != 0) {
      bound("at least ", node.numbers.minimum(), rules);
      bound("greater than ", node.numbers.exclusiveMinimum(), rules);
      bound("at most ", node.numbers.maximum(), rules);
      bound("less than ", node.numbers.exclusiveMaximum(), rules);
      bound("a multiple of ", node.numbers.multipleOf(), rules);
    }
    if (node.strings != null && (types & Types.STRING) != 0) {
      count(node.strings.minLength(), node.strings.maxLength(), "character", "characters", rules);
      if (node.strings.format() != null) {
        rules.add(node.strings.format().expectation());
      }
      if (node.strings.pattern() != null) {
        rules.add("matching the pattern " + Text.cut(node.strings.pattern().source(), MAX_LITERAL));
      }
    }
    if (node.items != null && (types & Types.ARRAY) != 0) {
      count(node.items.min(), node.items.max(), "item", "items", rules);
      if (node.items.unique()) {
        rules.add("with no item repeated");
      }
    }
    if (node.members != null && (types & Types.OBJECT) != 0) {
      count(node.members.min(), node.members.max(), "property", "properties", rules);
      if (!node.members.required().isEmpty()) {
        rules.add("with " + Text.cut(String.join(" and ", node.members.required()), MAX_LITERAL));
      }
    }
  }

  private static void bound(String words, @Nullable BigDecimal bound, List<String> rules) {
    if (bound != null) {
      rules.add(words + Json.write(bound));
    }
  }

  private static void count(int min, int max, String one, String many, List<String> rules) {
    if (min > 0 || max < Integer.MAX_VALUE) {
      rules.add("with " + range(min, max, one, many));
    }
  }

  static String range(int min, int max, String one, String many) {
    int last = max == Integer.MAX_VALUE ? min : max;
    String lead =
        min == max
            ? "exactly "
            : max == Integer.MAX_VALUE ? "at least " : min == 0 ? "at most " : min + " to ";
    return lead + last + " " + (last == 1 ? one : many);
  }
}
