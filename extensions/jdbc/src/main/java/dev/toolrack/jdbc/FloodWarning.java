package dev.toolrack.jdbc;

import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Counts a mishap that may come in floods, and warns of it at most every 10 s. Thread-safe. */
final class FloodWarning {
  private static final long GAP_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final String what;
  private final AtomicLong total = new AtomicLong();
  private long reported;
  private long nextReport = System.nanoTime();

  /** Takes the start of the warning, which ends with the number. */
  FloodWarning(String what) {
    this.what = what;
  }

  void add() {
    total.incrementAndGet();
  }

  /** Counts mishaps that an exception tells of. */
  synchronized void addReported(long count) {
    total.addAndGet(count);
    reported += count;
  }

  long total() {
    return total.get();
  }

  synchronized void reportIfDue() {
    if (System.nanoTime() - nextReport >= 0) {
      report();
    }
  }

  synchronized void report() {
    long count = total.get() - reported;
    if (count > 0) {
      reported += count;
      nextReport = System.nanoTime() + GAP_NANOS;
      System.getLogger("dev.toolrack").log(Level.WARNING, what + ": " + count);
    }
  }
}
