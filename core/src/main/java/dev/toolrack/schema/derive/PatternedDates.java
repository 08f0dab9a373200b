package dev.toolrack.schema.derive;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Nodes;
import dev.toolrack.schema.Fault;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;

/**
 * Checks the dates that have a pattern. Jackson reads those leniently: 31 February becomes another
 * day, and text after the date is dropped.
 */
public final class PatternedDates {
  private static final int LEAP_YEAR = 2000;

  private final JsonNode root;
  private final IdentityHashMap<JsonNode, String> patterns;

  /** Takes the patterns by the part of the schema that each is for. */
  PatternedDates(JsonNode root, IdentityHashMap<JsonNode, String> patterns) {
    this.root = root;
    this.patterns = patterns;
  }

  public List<Fault> faultsOf(JsonNode arguments) {
    if (patterns.isEmpty()) {
      return List.of();
    }
    List<Fault> faults = new ArrayList<>();
    visit(arguments, root, "", faults);
    return faults;
  }

  private void visit(JsonNode value, JsonNode schema, String path, List<Fault> faults) {
    String pattern = patterns.get(schema);
    if (pattern != null && value.isTextual() && isMisread(value.textValue(), pattern)) {
      faults.add(new Fault(path, "must be a date that exists, written as " + pattern));
    }
    if (schema.has("$ref")) {
      visit(value, root.at(schema.get("$ref").asText().substring(1)), path, faults);
    }
    Nodes.values(schema.path("anyOf"))
        .filter(variant -> hasTagOf(value, variant))
        .forEach(variant -> visit(value, variant, path, faults));
    for (int i = 0; value.isArray() && schema.has("items") && i < value.size(); i++) {
      visit(value.get(i), schema.get("items"), Fault.item(path, i), faults);
    }
    Nodes.forEach(
        value,
        (name, member) -> {
          JsonNode declared = schema.path("properties").get(name);
          JsonNode own = declared != null ? declared : schema.path("additionalProperties");
          if (own.isObject()) {
            visit(member, own, Fault.member(path, name), faults);
          }
        });
  }

  private static boolean hasTagOf(JsonNode value, JsonNode variant) {
    return variant.path("properties").properties().stream()
        .allMatch(
            property ->
                !property.getValue().has("const")
                    || property.getValue().get("const").equals(value.get(property.getKey())));
  }

  /** What the pattern does not read at all is the mapper's to refuse. */
  private static boolean isMisread(String text, String pattern) {
    ParsePosition end = new ParsePosition(0);
    try {
      TemporalAccessor date =
          DateTimeFormatter.ofPattern(pattern, Locale.ROOT).parseUnresolved(text, end);
      if (date == null) {
        return false;
      }
      long year = field(date, ChronoField.YEAR_OF_ERA, field(date, ChronoField.YEAR, LEAP_YEAR));
      long day = field(date, ChronoField.DAY_OF_MONTH, 1);
      LocalDate first =
          LocalDate.of((int) year, (int) field(date, ChronoField.MONTH_OF_YEAR, 1), 1);
      return end.getIndex() < text.length() || day < 1 || day > first.lengthOfMonth();
    } catch (DateTimeException noSuchMonth) {
      return true;
    } catch (IllegalArgumentException onlyForSimpleDateFormat) {
      return false;
    }
  }

  private static long field(TemporalAccessor date, ChronoField field, long otherwise) {
    return date.isSupported(field) ? date.getLong(field) : otherwise;
  }
}
