package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.schema.cost.WorkBudget;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a model may have meant by a scalar that its schema refuses. */
final class Readings {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(0|[1-9]\\d*+)(\\.\\d++)?([eE][+-]?\\d++)?");

  /** Only between letters: the sign in "-created" and the dash in "1-5" mean something. */
  private static final Pattern WORD_BREAK = Pattern.compile("(?<=\\p{L})[ _-](?=\\p{L})");

  /** A client in JavaScript may have rounded a larger integer, as it drops the zero of 1.10. */
  private static final long LARGEST_EXACT = 1L << 53;

  private final WorkBudget budget;

  Readings(WorkBudget budget) {
    this.budget = budget;
  }

  /** Returns the value as each other type that it spells, and each choice that it spells. */
  Set<JsonNode> of(SchemaNode node, JsonNode value, int levelsLeft) {
    Set<JsonNode> readings = new LinkedHashSet<>();
    if (value.isTextual()) {
      String text = value.textValue().strip();
      budget.spend(30 + text.length());
      parsed(text, levelsLeft).ifPresent(readings::add);
      choicesOf(node).filter(choice -> spells(text, choice)).forEach(readings::add);
      if (text.equalsIgnoreCase("null")
          || (text.equals("None") && (node.admitted & Types.STRING) == 0)) {
        readings.add(NullNode.instance);
      }
      // Free text that breaks a rule was meant as text.
      readings.removeIf(reading -> !reading.isTextual() && takesFreeText(node));
    } else if ((node.admitted & Types.of(value)) == 0 && (value.isBoolean() || isExact(value))) {
      readings.add(TextNode.valueOf(value.asText()));
    }
    return readings;
  }

  private static boolean isExact(JsonNode value) {
    return value.isIntegralNumber()
        && value.canConvertToLong()
        && value.longValue() > -LARGEST_EXACT
        && value.longValue() < LARGEST_EXACT;
  }

  /** Returns whether the text spells this choice, but for letter case and what joins its words. */
  boolean spells(String text, JsonNode choice) {
    budget.spend(30 + text.length());
    return choice.isTextual() && folded(text).equals(folded(choice.textValue()));
  }

  private static String folded(String text) {
    return WORD_BREAK.matcher(text.strip()).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Returns whether a string other than a listed choice may be valid. */
  boolean takesFreeText(SchemaNode node) {
    budget.spend(5);
    return (node.admitted & Types.STRING) != 0
        && node.choices == null
        && node.all.stream().allMatch(this::takesFreeText)
        && (node.anyOf.isEmpty() || node.anyOf.stream().anyMatch(this::takesFreeText))
        && (node.oneOf.isEmpty() || node.oneOf.stream().anyMatch(this::takesFreeText));
  }

  private Stream<JsonNode> choicesOf(SchemaNode node) {
    Set<SchemaNode> parts = node.closure(SchemaNode::inPlace);
    budget.spend(10L * parts.size());
    return parts.stream()
        .flatMap(part -> Stream.ofNullable(part.choices))
        .flatMap(choices -> choices.values().stream());
  }

  private Optional<JsonNode> parsed(String text, int levelsLeft) {
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return Optional.of(BooleanNode.valueOf(text.equalsIgnoreCase("true")));
    }
    if (!text.startsWith("{") && !text.startsWith("[") && !NUMBER.matcher(text).matches()) {
      return Optional.empty();
    }
    try {
      return Optional.of(Json.parseLeniently(text, levelsLeft));
    } catch (JsonException e) {
      budget.spend(2_000);
      return Optional.empty();
    }
  }
}
