package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.YearMonth;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of {@code format} that a call is held to. Their syntax is JSON Schema's. */
enum Format {
  DATE("date", "a real date such as 2030-01-31"),
  TIME("time", "a time with its offset, such as 09:30:00Z or 09:30:00+01:00"),
  DATE_TIME("date-time", "a real date and time with its offset, such as 2030-01-31T09:30:00Z"),
  UUID("uuid", "a UUID such as 123e4567-e89b-12d3-a456-426614174000"),
  EMAIL("email", "an email address such as ann@example.com");

  /** None is longer, which also bounds the work of the patterns. */
  private static final int MAX_LENGTH = 254;

  private static final int DATE_LENGTH = "2030-01-31".length();
  private static final int MINUTES_A_DAY = 24 * 60;
  private static final Pattern DAY = Pattern.compile("(\\d{4})-(0[1-9]|1[0-2])-(\\d\\d)");
  private static final String HOUR_AND_MINUTE = "([01]\\d|2[0-3]):([0-5]\\d)";
  private static final Pattern CLOCK =
      Pattern.compile(
          HOUR_AND_MINUTE + ":([0-5]\\d|60)(?:\\.\\d+)?(?:[Zz]|([+-])" + HOUR_AND_MINUTE + ")");
  private static final Pattern HEX_GROUPS =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** RFC 5321's mailbox. */
  private static final Pattern MAILBOX =
      Pattern.compile(
          ("(?i)(%1$s(\\.%1$s)*+|\"([ !#-\\[\\]-~]|\\\\[ -~])*+\")@"
                  + "(%2$s(\\.%2$s)*+|\\[(%3$s(\\.%3$s){3}|IPv6:[0-9a-f:.]{2,45})])")
              .formatted(
                  "[a-z0-9!#$%&'*+/=?^_`{|}~-]++",
                  "(?!-)[a-z0-9-]++(?<!-)", "(25[0-5]|2[0-4]\\d|[01]?\\d?\\d)"));

  private final String keyword;
  private final String expectation;

  Format(String keyword, String expectation) {
    this.keyword = keyword;
    this.expectation = expectation;
  }

  /** Returns the format that a schema states, if it is one of these. */
  static @Nullable Format of(JsonNode schema) {
    String stated = schema.path("format").textValue();
    for (Format format : values()) {
      if (format.keyword.equals(stated)) {
        return format;
      }
    }
    return null;
  }

  String expectation() {
    return expectation;
  }

  boolean accepts(String text) {
    return text.length() <= MAX_LENGTH
        && switch (this) {
          case DATE -> isDate(text);
          case TIME -> isTime(text);
          case DATE_TIME ->
              text.regionMatches(true, DATE_LENGTH, "T", 0, 1)
                  && isDate(text.substring(0, DATE_LENGTH))
                  && isTime(text.substring(DATE_LENGTH + 1));
          case UUID -> HEX_GROUPS.matcher(text).matches();
          case EMAIL -> MAILBOX.matcher(text).matches();
        };
  }

  private static boolean isDate(String text) {
    Matcher day = DAY.matcher(text);
    return day.matches() && YearMonth.of(number(day, 1), number(day, 2)).isValidDay(number(day, 3));
  }

  /** RFC 3339 has a leap second, at the end of a day in UTC, which {@code java.time} refuses. */
  private static boolean isTime(String text) {
    Matcher clock = CLOCK.matcher(text);
    if (!clock.matches()) {
      return false;
    }
    int offset = clock.group(4) == null ? 0 : 60 * number(clock, 5) + number(clock, 6);
    int utc =
        60 * number(clock, 1) + number(clock, 2) + ("-".equals(clock.group(4)) ? offset : -offset);
    return number(clock, 3) < 60 || Math.floorMod(utc, MINUTES_A_DAY) == MINUTES_A_DAY - 1;
  }

  private static int number(Matcher match, int group) {
    return Integer.parseInt(match.group(group));
  }
}
