package dev.toolrack.http;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** Which answers are worth another attempt, and how long to wait before it. */
final class Backoff {
  private static final long FIRST_MILLIS = 100;
  private static final long LONGEST_MILLIS = 5_000;
  private static final Pattern SECONDS = Pattern.compile("\\d+");

  private Backoff() {}

  static boolean isTransient(int status) {
    return status == 408 || status == 429 || status == 502 || status == 503 || status == 504;
  }

  /** Doubles with each attempt. The jitter keeps calls that failed together from returning so. */
  static Duration after(int attempt) {
    long most = Math.min(FIRST_MILLIS << attempt, LONGEST_MILLIS);
    return Duration.ofMillis(ThreadLocalRandom.current().nextLong(most / 2, most + 1));
  }

  /** Returns the wait that a {@code Retry-After} header asks for, in seconds or as a date. */
  static Optional<Duration> requestedBy(HttpHeaders headers) {
    return headers.firstValue("Retry-After").flatMap(Backoff::parse);
  }

  private static Optional<Duration> parse(String value) {
    if (SECONDS.matcher(value).matches()) {
      // A number too large for a long saturates, and is then past any deadline.
      return Optional.of(Duration.ofSeconds((long) Double.parseDouble(value)));
    }
    try {
      Instant date = ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant();
      Duration wait = Duration.between(Instant.now(), date);
      return Optional.of(wait.isNegative() ? Duration.ZERO : wait);
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
