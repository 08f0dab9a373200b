package dev.toolrack.binding;

import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.schema.Fault;
import java.util.List;
import java.util.Map;

/** Binds arguments to a Java type, and words what a schema cannot catch, such as 31 February. */
public final class ArgumentBinding {
  private static final String NOT_ACCEPTED = "has a value that the tool does not accept";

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

  private ArgumentBinding() {}

  private static String range(long min, long max) {
    return "must be at least " + min + " and at most " + max;
  }

  /** Returns the arguments as a value of the type, or refuses the call. */
  public static <T> T bind(JsonNode arguments, Class<T> type) {
    try {
      return Json.bind(arguments, type);
    } catch (JsonException e) {
      if (!(e.getCause() instanceof JsonMappingException failure)
          || failure instanceof InvalidDefinitionException) {
        throw e;
      }
      throw refusal(failure, new Fault(path(failure), expectation(failure)));
    }
  }

  private static ToolException refusal(Exception failure, Fault fault) {
    return failure.getCause() instanceof ToolException meantForTheModel
        ? meantForTheModel
        : new ToolException(Verdict.INVALID_ARGUMENTS, Fault.report(List.of(fault)));
  }

  private static String path(JsonMappingException failure) {
    String path = "";
    for (JsonMappingException.Reference step : failure.getPath()) {
      String name = step.getFieldName();
      path = name == null ? Fault.item(path, step.getIndex()) : Fault.member(path, name);
    }
    return path;
  }

  private static String expectation(JsonMappingException failure) {
    if (failure.getCause() instanceof InputCoercionException overflow) {
      return RANGES.getOrDefault(overflow.getTargetType(), "is too large a number");
    }
    if (failure instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
      String name = mismatch.getTargetType().getSimpleName();
      return "must be " + EXAMPLES.getOrDefault(name, "a valid " + name);
    }
    return NOT_ACCEPTED;
  }
}
