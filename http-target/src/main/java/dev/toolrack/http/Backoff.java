package dev.toolrack.http;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which answers are worth another attempt, and how long to wait before it. */
final class Backoff {
  private static final long FIRST_MILLIS = 100;
  private static final long LONGEST_MILLIS = 5_000;
  private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");

  /** The drafts of the RateLimit header say "reset=30" or "t=30". */
  private static final Pattern RATE_LIMIT = Pattern.compile("\\b(?:reset|t)=(\\d+)");

  private static final List<String> RESETS =
      List.of(
          "X-RateLimit-Reset-After", "RateLimit-Reset", "X-RateLimit-Reset", "X-Rate-Limit-Reset");
  private static final List<String> REMAINING =
      List.of("RateLimit-Remaining", "X-RateLimit-Remaining", "X-Rate-Limit-Remaining");

  /** A reset past these is a Unix time, in seconds or in milliseconds. */
  private static final double UNIX_SECONDS = 1e9;

  private static final double UNIX_MILLIS = 1e12;

  private Backoff() {}

  static boolean isTransient(int status) {
    return status == 408 || status == 429 || status == 502 || status == 503 || status == 504;
  }

  /** Doubles with each attempt. The jitter keeps calls that failed together from returning so. */
  static Duration after(int attempt) {
    long most = Math.min(FIRST_MILLIS << attempt, LONGEST_MILLIS);
    return Duration.ofMillis(ThreadLocalRandom.current().nextLong(most / 2, most + 1));
  }

  /** Returns the wait that an answer asks for, or that its spent rate limit means. */
  static Optional<Duration> requestedBy(int status, HttpHeaders headers) {
    boolean spent =
        status == 429 || (status == 403 && values(headers, REMAINING).anyMatch("0"::equals));
    return values(headers, List.of("Retry-After-Ms", "X-Ms-Retry-After-Ms"))
        .filter(NUMBER.asMatchPredicate())
        .map(millis -> ofSeconds(Double.parseDouble(millis) / 1000))
        .findFirst()
        .or(() -> headers.firstValue("Retry-After").flatMap(value -> parse(value, false)))
        .or(() -> spent ? reset(headers) : Optional.empty());
  }

  /** Rounds up, so that a wait is never too short. */
  static long seconds(Duration wait) {
    return wait.plusNanos(999_999_999).toSeconds();
  }

  private static Optional<Duration> reset(HttpHeaders headers) {
    Stream<String> drafts =
        RATE_LIMIT
            .matcher(headers.firstValue("RateLimit").orElse(""))
            .results()
            .map(reset -> reset.group(1));
    return Stream.concat(values(headers, RESETS), drafts)
        .flatMap(value -> parse(value, true).stream())
        .findFirst();
  }

  private static Stream<String> values(HttpHeaders headers, List<String> names) {
    return names.stream().flatMap(name -> headers.firstValue(name).stream());
  }

  private static Optional<Duration> parse(String value, boolean mayBeUnixTime) {
    double now = System.currentTimeMillis() / 1000.0;
    if (NUMBER.matcher(value).matches()) {
      double number = Double.parseDouble(value);
      boolean isTime = mayBeUnixTime && number > UNIX_SECONDS;
      return Optional.of(
          ofSeconds(isTime ? (number > UNIX_MILLIS ? number / 1000 : number) - now : number));
    }
    try {
      DateTimeFormatter format =
          value.contains(" ")
              ? DateTimeFormatter.RFC_1123_DATE_TIME
              : DateTimeFormatter.ISO_DATE_TIME;
      return Optional.of(ofSeconds(ZonedDateTime.parse(value, format).toEpochSecond() - now));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  /** A number too large for a long saturates, and is then past any deadline. */
  private static Duration ofSeconds(double seconds) {
    return Duration.ofMillis(Math.max(0, Math.round(seconds * 1000)));
  }
}
