package dev.toolrack.http;

import java.time.Duration;

/** The one time limit of a call, shared by every attempt, redirect, pause and body in it. */
record Deadline(Duration limit, long startNanos) {

  static Deadline after(Duration limit) {
    return new Deadline(limit, System.nanoTime());
  }

  /** Returns the time left, which is zero or less once the deadline has passed. */
  long nanosLeft() {
    return limit.toNanos() - (System.nanoTime() - startNanos);
  }
}
