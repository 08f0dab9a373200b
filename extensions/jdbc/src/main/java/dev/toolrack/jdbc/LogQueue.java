package dev.toolrack.jdbc;

import dev.toolrack.Execution;
import dev.toolrack.StoreException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records on their way to the database, and the rule for when a call may start. Thread-safe.
 *
 * <p>A record counts against the bounds until it has been committed. The bounds hold calls back
 * before they run. So the record of a call that was let in is always taken, and the queue can pass
 * its bounds by one record for each call that was running.
 */
final class LogQueue {
  /** A database that has taken no record for this long is stalled, and not just slow. */
  private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(3);

  /** What a record takes in the heap besides its text. */
  private static final int RECORD_BYTES = 192;

  private static final int BATCH_BYTES = 4 << 20;

  /** How much may wait to be written, and what happens then. */
  record Bounds(int records, long bytes, WhenFull whenFull) {}

  final FloodWarning dropped =
      new FloodWarning("Records of calls dropped because the log's queue was full");
  final FloodWarning refused = new FloodWarning("Calls refused because the log's queue was full");

  private final Bounds bounds;

  /** Guards the fields below, and is never held while the database is used. */
  private final ReentrantLock lock = new ReentrantLock();

  private final Condition room = lock.newCondition();
  private final Condition noCalls = lock.newCondition();
  private final Queue<Execution> waiting = new ArrayDeque<>();

  /** Records that the database rejected. They wait apart, so that they hold up no others. */
  private final Queue<Execution> rejected = new ArrayDeque<>();

  private long bytes;
  private long added;
  private long runningCalls;
  private long lastProgress = System.nanoTime();
  private boolean failing;
  private boolean closed;

  LogQueue(Bounds bounds) {
    this.bounds = bounds;
  }

  /** Returns whether a call may run, in which case {@link #add} expects its record. */
  boolean admit(@Nullable Duration timeout) throws InterruptedException {
    lock.lock();
    try {
      if (closed) {
        return false;
      }
      if (bounds.whenFull() != WhenFull.DROP && !awaitRoom(timeout)) {
        refused.add();
        return false;
      }
      runningCalls++;
      return true;
    } finally {
      lock.unlock();
    }
  }

  private boolean awaitRoom(@Nullable Duration timeout) throws InterruptedException {
    long patience = timeout == null ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(timeout);
    while (isFull() && !closed) {
      long wait =
          bounds.whenFull() == WhenFull.REFUSE ? Math.min(patience, nanosUntilStall()) : patience;
      if (wait <= 0) {
        return false;
      }
      if (wait == Long.MAX_VALUE) {
        room.await();
      } else {
        patience -= wait - room.awaitNanos(wait);
      }
    }
    return !closed;
  }

  private boolean isFull() {
    return waiting.size() + rejected.size() >= bounds.records() || bytes >= bounds.bytes();
  }

  private long nanosUntilStall() {
    return failing ? 0 : STALL_NANOS - (System.nanoTime() - lastProgress);
  }

  /** Takes the record of a call, and returns whether the queue {@link #isFilling}. */
  boolean add(Execution record) {
    long size = sizeOf(record);
    lock.lock();
    try {
      if (runningCalls == 0) {
        admitLate();
      } else if (--runningCalls == 0) {
        noCalls.signalAll();
      }
      if (bounds.whenFull() == WhenFull.DROP && isFull()) {
        dropped.add();
        return false;
      }
      if (waiting.isEmpty() && rejected.isEmpty()) {
        lastProgress = System.nanoTime(); // A writer with nothing to do was not stalled.
      }
      waiting.add(record);
      bytes += size;
      added++;
      return isFilling();
    } finally {
      lock.unlock();
    }
  }

  /** Keeps the bounds for a host that logs a record without having asked for room. */
  private void admitLate() {
    boolean hasRoom = true;
    try {
      hasRoom = bounds.whenFull() == WhenFull.DROP || awaitRoom(null);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt(); // The call has run, so its record goes in regardless.
    }
    if (closed || !hasRoom) {
      dropped.addReported(1);
      throw new StoreException(
          "cannot write the log: "
              + (closed
                  ? "the store is closed"
                  : "its queue is full, and the call did not wait for Store.awaitLogRoom"),
          null);
    }
  }

  /** Returns whether so much is waiting that the writer should not pause. */
  boolean isFilling() {
    return locked(
        () ->
            waiting.size() >= Math.min(LogTable.BATCH, (bounds.records() + 1L) / 2)
                || (!waiting.isEmpty() && bytes >= Math.min(BATCH_BYTES, bounds.bytes() / 2)));
  }

  private static long sizeOf(Execution record) {
    long chars =
        (long) record.tool().length()
            + record.caller().length()
            + record.toolset().orElse("").length()
            + record.arguments().orElse("").length()
            + record.result().orElse("").length()
            + record.diagnostics().orElse("").length();
    return RECORD_BYTES + chars * Character.BYTES;
  }

  /** Returns a mark for {@link #nextBatch} that stands after every record so far. */
  long end() {
    return locked(() -> added);
  }

  /** Returns whether every record before the mark has been committed or set aside. */
  boolean hasPassed(long mark) {
    return locked(() -> added - waiting.size() >= mark);
  }

  /** Returns the oldest records, which stay until settled, or none once the mark is reached. */
  List<Execution> nextBatch(long mark) {
    return locked(() -> hasPassed(mark) ? List.of() : batchOf(waiting));
  }

  private static List<Execution> batchOf(Queue<Execution> records) {
    List<Execution> batch = new ArrayList<>();
    long size = 0;
    for (Execution record : records) {
      batch.add(record);
      size += sizeOf(record);
      if (batch.size() == LogTable.BATCH || size >= BATCH_BYTES) {
        break;
      }
    }
    return batch;
  }

  /** Removes the oldest records, which have been committed. */
  void committed(int count) {
    run(
        () -> {
          for (int i = 0; i < count; i++) {
            bytes -= sizeOf(waiting.remove());
          }
          lastProgress = System.nanoTime();
          failing = false;
          room.signalAll();
        });
  }

  /** Notes that the database took nothing, so that nobody waits for it under {@code REFUSE}. */
  void failed() {
    run(
        () -> {
          failing = true;
          room.signalAll();
        });
  }

  /** Sets the oldest record aside, because the database has rejected it. */
  void setAside() {
    run(() -> rejected.add(waiting.remove()));
  }

  boolean hasRejected() {
    return locked(() -> !rejected.isEmpty());
  }

  /** Gives the records that were set aside longest, up to a number, another turn. */
  void retryRejected(int most) {
    run(
        () -> {
          for (int i = 0; i < most && !rejected.isEmpty(); i++) {
            waiting.add(rejected.remove());
            added++;
          }
        });
  }

  /** Lets no more calls in. Those that are running can still add their records. */
  void close() {
    run(
        () -> {
          closed = true;
          room.signalAll();
        });
  }

  void awaitRunningCalls(Duration limit) throws InterruptedException {
    lock.lock();
    try {
      for (long nanos = limit.toNanos(); runningCalls > 0 && nanos > 0; ) {
        nanos = noCalls.awaitNanos(nanos);
      }
    } finally {
      lock.unlock();
    }
  }

  int size() {
    return locked(() -> waiting.size() + rejected.size());
  }

  /** Drops every record, and returns how many there were. */
  int discard() {
    return locked(
        () -> {
          int lost = size();
          waiting.clear();
          rejected.clear();
          bytes = 0;
          dropped.addReported(lost);
          return lost;
        });
  }

  private void run(Runnable work) {
    locked(
        () -> {
          work.run();
          return true;
        });
  }

  private <T> T locked(Supplier<T> work) {
    lock.lock();
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }
}
