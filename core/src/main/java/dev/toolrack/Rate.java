package dev.toolrack;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How often one caller may call a toolset on one node. It may make all the calls at once, and then
 * earns them back evenly.
 *
 * @param calls at least one
 * @param per seconds, minutes or hours
 */
public record Rate(int calls, ChronoUnit per) {
  private static final Pattern FORM = Pattern.compile("([0-9]{1,9})/(s|min|h)");
  private static final Map<ChronoUnit, String> UNITS =
      Map.of(ChronoUnit.SECONDS, "s", ChronoUnit.MINUTES, "min", ChronoUnit.HOURS, "h");

  /** Checks both. */
  public Rate {
    if (calls < 1 || calls > 999_999_999 || !UNITS.containsKey(per)) {
      throw wrong();
    }
  }

  /**
   * Reads text such as {@code 10/s}, {@code 60/min} or {@code 500/h}.
   *
   * @throws DefinitionException for any other
   */
  public static Rate parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw wrong();
    }
    return new Rate(
        Integer.parseInt(parts.group(1)),
        UNITS.keySet().stream()
            .filter(unit -> parts.group(2).equals(UNITS.get(unit)))
            .findFirst()
            .orElseThrow());
  }

  private static DefinitionException wrong() {
    return new DefinitionException(
        "rate must be one call or more in a second, a minute or an hour, such as 10/s, 60/min or 500/h.");
  }

  /** Returns the time in which a caller earns one call back. */
  public Duration interval() {
    return per.getDuration().dividedBy(calls);
  }

  /** Returns the text that {@link #parse} reads. */
  @Override
  public String toString() {
    return calls + "/" + UNITS.get(per);
  }
}
