package dev.toolrack.jdbc;

import dev.toolrack.Subscription;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** Tells listeners when the store's revision is not the one that they were last told of. */
final class Watchers {
  private static final long NONE = -1;

  private record Watcher(Runnable listener, AtomicLong told) {}

  private final List<Watcher> watchers = new CopyOnWriteArrayList<>();
  private final LongSupplier revision;

  Watchers(LongSupplier revision) {
    this.revision = revision;
  }

  Subscription add(Runnable listener) {
    Watcher watcher = new Watcher(listener, new AtomicLong(NONE));
    watchers.add(watcher);
    return () -> watchers.remove(watcher);
  }

  /** A listener may leave the reading to another thread, so any failed read calls for this. */
  void tellAgain() {
    watchers.forEach(watcher -> watcher.told.set(NONE));
  }

  /** Runs every listener that is due, and then throws what the last one to fail threw. */
  void poll() {
    if (watchers.isEmpty()) {
      return;
    }
    long latest = revision.getAsLong();
    RuntimeException failure = null;
    for (Watcher watcher : watchers) {
      if (watcher.told.getAndSet(latest) != latest) {
        try {
          watcher.listener.run();
        } catch (RuntimeException e) {
          watcher.told.set(NONE);
          failure = e;
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
  }
}
