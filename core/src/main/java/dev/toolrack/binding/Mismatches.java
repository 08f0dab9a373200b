package dev.toolrack.binding;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import dev.toolrack.mapping.Mismatch;
import dev.toolrack.schema.Fault;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Words what a schema cannot catch and binding does, such as 31 February. */
final class Mismatches {
  private static final Map<String, String> EXAMPLES =
      Map.of(
          "LocalDate", "a date such as 2030-01-31",
          "LocalTime", "a time such as 09:30:00",
          "LocalDateTime", "a date and time such as 2030-01-31T09:30:00",
          "Instant", "a date and time such as 2030-01-31T09:30:00Z",
          "OffsetDateTime", "a date and time such as 2030-01-31T09:30:00+01:00",
          "ZonedDateTime", "a date and time such as 2030-01-31T09:30:00+01:00",
          "Duration", "an ISO 8601 duration such as PT1H30M");
  private static final Map<Class<?>, String> RANGES =
      Map.of(
          short.class, range(Short.MIN_VALUE, Short.MAX_VALUE),
          int.class, range(Integer.MIN_VALUE, Integer.MAX_VALUE),
          long.class, range(Long.MIN_VALUE, Long.MAX_VALUE));

  private Mismatches() {}

  private static String range(long min, long max) {
    return "must be at least " + min + " and at most " + max;
  }

  /** Returns the refusal of a value that is at {@code start} in a call's arguments. */
  static ToolException refusal(Mismatch mismatch, List<Object> start, ToolCall call) {
    if (mismatch.getCause() instanceof ToolException meantForTheModel) {
      return meantForTheModel;
    }
    String path = "";
    JsonNode schema = call.tool().inputSchema().toTree();
    for (Object step : Stream.concat(start.stream(), mismatch.path().stream()).toList()) {
      path =
          step instanceof Integer index
              ? Fault.item(path, index)
              : Fault.member(path, step.toString());
      schema =
          step instanceof Integer
              ? schema.path("items")
              : schema.path("properties").path(step.toString());
    }
    return new ToolException(
        Verdict.INVALID_ARGUMENTS,
        Fault.report(List.of(new Fault(path, expectation(mismatch, schema)))));
  }

  private static String expectation(Mismatch mismatch, JsonNode schema) {
    Class<?> wanted = mismatch.wanted();
    if (wanted == null) {
      return "has a value that the tool does not accept";
    }
    if (mismatch.isOverflow()) {
      return RANGES.getOrDefault(wanted, "is too large a number");
    }
    String name = wanted.getSimpleName();
    String expected = EXAMPLES.getOrDefault(name, "a valid " + name);
    // The host may have a format of its own.
    JsonNode example = schema.path("examples").path(0);
    return "must be "
        + (example.isTextual()
            ? expected.replaceFirst(" such as .*", "") + " such as " + example.asText()
            : expected);
  }
}
