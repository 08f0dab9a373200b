package dev.toolrack.http;

import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Interrupts the calling thread at a deadline. The JDK sends a dropped {@code GET} again with a
 * fresh timer, and only an interrupt ends its blocking {@code send}.
 */
final class Alarm {
  /** Leaves the ordinary time-out to the JDK's own timer. */
  private static final long GRACE_NANOS = 20_000_000;

  private final Thread caller = Thread.currentThread();
  private @Nullable Future<?> task;
  private boolean stopped;
  private boolean rang;

  void set(SharedClient client, long nanos) {
    task = client.schedule(this::ring, nanos + GRACE_NANOS);
  }

  private synchronized void ring() {
    if (!stopped && !caller.isInterrupted()) {
      rang = true;
      caller.interrupt();
    }
  }

  /** Stops it for good, takes any interrupt of its own back, and returns whether there was one. */
  synchronized boolean stop() {
    if (!stopped) {
      stopped = true;
      if (task != null) {
        task.cancel(false);
      }
      if (rang) {
        Thread.interrupted();
      }
    }
    return rang;
  }
}
