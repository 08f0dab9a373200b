package dev.toolrack.sandbox;

import java.time.Duration;

/** The pauses between failed attempts to start a worker: each twice the last, up to a ceiling. */
final class BackOff {
  private static final Duration FIRST = Duration.ofMillis(250);
  private static final Duration LONGEST = Duration.ofSeconds(30);

  private Duration pause = FIRST;

  Duration next() {
    Duration current = pause;
    Duration doubled = current.multipliedBy(2);
    pause = doubled.compareTo(LONGEST) < 0 ? doubled : LONGEST;
    return current;
  }

  void reset() {
    pause = FIRST;
  }
}
