package dev.toolrack.providers.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import java.util.regex.Pattern;

/** The part of JSON Schema that an API's strict mode takes. */
public enum Subset {
  /** Every property is required, and schemas may be recursive. */
  OPENAI,
  /** Properties may be optional, and the limits are on all of a request's tools together. */
  ANTHROPIC,
  /** Like Anthropic's, without patterns, which Bedrock does not list as supported. */
  BEDROCK;

  private static final Set<String> FORMATS =
      Set.of("date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid");
  private static final Set<String> BOUNDS =
      Set.of("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf");

  /** Lookaround, backreferences, word boundaries and long repeats, which no grammar compiles. */
  private static final Pattern HARD =
      Pattern.compile(
          "\\(\\?(?!:)|\\\\[^dws.\\-+/()\\[\\]\\\\]|\\{[^}]*\\d{3}|.\\^(?<!\\[\\^)|\\$.");

  /** Returns whether a rule for values of this type can stay a keyword. */
  boolean keeps(String type, String keyword, JsonNode value) {
    return switch (type) {
      case "string" ->
          (keyword.equals("format") && FORMATS.contains(value.asText()))
              || (keyword.equals("pattern")
                  && this != BEDROCK
                  && !HARD.matcher(value.asText()).find());
      case "integer", "number" -> this == OPENAI && BOUNDS.contains(keyword);
      case "array" ->
          this == OPENAI
              ? keyword.equals("minItems") || keyword.equals("maxItems")
              : keyword.equals("minItems") && value.asDouble() <= 1;
      default -> false;
    };
  }
}
