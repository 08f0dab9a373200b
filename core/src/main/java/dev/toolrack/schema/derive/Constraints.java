package dev.toolrack.schema.derive;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import java.lang.annotation.Annotation;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes Bean Validation's constraints into a schema, as far as JSON Schema can say them. */
final class Constraints {
  private static final Set<String> KNOWN_PACKAGES =
      Set.of("jakarta.validation.constraints", "org.hibernate.validator.constraints");

  /** What Java's patterns and ECMAScript's do not share, or may read differently. */
  private static final Pattern JAVA_ONLY =
      Pattern.compile("\\\\[^dDwW.\\\\/^$|?*+()\\[\\]{}]|\\(\\?[^:=!]|[*+?}]\\+|&&|\\[[^\\]]*\\[");

  private Constraints() {}

  /** Returns the constraints that hold when no group is named. */
  static Stream<Annotation> among(List<Annotation> marks) {
    return marks.stream()
        .filter(
            mark ->
                Stream.of(mark.annotationType().getAnnotations())
                    .anyMatch(
                        meta ->
                            meta.annotationType()
                                .getName()
                                .equals("jakarta.validation.Constraint")))
        .filter(
            mark ->
                !(Marks.value(mark, "groups") instanceof Class<?>[] groups)
                    || groups.length == 0
                    || Stream.of(groups)
                        .anyMatch(
                            group -> group.getName().equals("jakarta.validation.groups.Default")));
  }

  static boolean forbidNull(Marks marks) {
    return among(marks.all())
        .anyMatch(mark -> Set.of("NotNull", "NotEmpty", "NotBlank").contains(nameOf(mark)));
  }

  private static String nameOf(Annotation mark) {
    return KNOWN_PACKAGES.contains(mark.annotationType().getPackageName())
        ? mark.annotationType().getSimpleName()
        : "";
  }

  /** Returns whether the schema now says all that the constraint does. */
  static boolean write(Annotation mark, ObjectNode schema) {
    boolean inclusive = !Boolean.FALSE.equals(Marks.value(mark, "inclusive"));
    return switch (nameOf(mark)) {
      case "NotNull" -> true;
      case "Min", "DecimalMin" ->
          bound(schema, inclusive ? "minimum" : "exclusiveMinimum", Marks.value(mark, "value"));
      case "Max", "DecimalMax" ->
          bound(schema, inclusive ? "maximum" : "exclusiveMaximum", Marks.value(mark, "value"));
      case "Positive" -> bound(schema, "exclusiveMinimum", 0);
      case "PositiveOrZero" -> bound(schema, "minimum", 0);
      case "Negative" -> bound(schema, "exclusiveMaximum", 0);
      case "NegativeOrZero" -> bound(schema, "maximum", 0);
      case "Range" ->
          bound(schema, "minimum", Marks.value(mark, "min"))
              && bound(schema, "maximum", Marks.value(mark, "max"));
      case "Size", "Length" ->
          Marks.stated(mark, "min").map(least -> size(schema, "min", least)).orElse(true)
              && Marks.stated(mark, "max").map(most -> size(schema, "max", most)).orElse(true);
      case "NotEmpty" -> size(schema, "min", 1);
      case "NotBlank" -> size(schema, "min", 1) && pattern(schema, "\\S");
      case "Pattern" -> {
        String pattern = String.valueOf(Marks.value(mark, "regexp"));
        yield Marks.stated(mark, "flags").isEmpty()
            && !JAVA_ONLY.matcher(pattern).find()
            && pattern(schema, "^(?:" + pattern + ")$");
      }
      case "AssertTrue", "AssertFalse" -> {
        schema.put("const", nameOf(mark).equals("AssertTrue"));
        yield true;
      }
      case "Email" -> {
        schema.put("format", "email"); // A hint. The validator has its own idea of an address.
        yield false;
      }
      default -> false;
    };
  }

  static boolean bound(ObjectNode schema, String keyword, @Nullable Object value) {
    return schema.path("type").asText().matches("integer|number")
        && tighten(schema, keyword, value);
  }

  static boolean size(ObjectNode schema, String side, Object value) {
    return switch (schema.path("type").asText()) {
      case "string" -> !schema.has("contentEncoding") && tighten(schema, side + "Length", value);
      case "array" -> tighten(schema, side + "Items", value);
      case "object" -> tighten(schema, side + "Properties", value);
      default -> false;
    };
  }

  private static boolean tighten(ObjectNode schema, String keyword, @Nullable Object value) {
    BigDecimal wanted = new BigDecimal(String.valueOf(value));
    BigDecimal old = schema.has(keyword) ? schema.get(keyword).decimalValue() : wanted;
    BigDecimal tighter =
        keyword.toLowerCase(Locale.ROOT).contains("min") ? old.max(wanted) : old.min(wanted);
    schema.set(keyword, Json.parse(tighter.toPlainString()));
    return true;
  }

  static boolean pattern(ObjectNode schema, String pattern) {
    if (!schema.path("type").asText().equals("string")) {
      return false;
    }
    (schema.has("pattern") ? schema.withArrayProperty("allOf").addObject() : schema)
        .put("pattern", pattern);
    return true;
  }
}
