package dev.toolrack.jdbc;

import dev.toolrack.Execution;
import dev.toolrack.StoreException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Records on their way to the database. Each keeps its place here until it has been committed. */
final class LogQueue {
  private static final Duration PAUSE = Duration.ofMillis(100);
  private static final long REPORT_GAP_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final Consumer<List<Execution>> sink;
  private final int capacity;
  private final WhenFull whenFull;
  private final Chore writer = new Chore("writing the log", PAUSE, this::flushAndReport);

  /** Guards the fields below, and is never held while the database is used. */
  private final ReentrantLock lock = new ReentrantLock();

  private final Condition room = lock.newCondition();
  private final Queue<Execution> queue = new ArrayDeque<>();
  private long written;
  private long dropped;
  private long reported;
  private long nextReport = System.nanoTime();
  private boolean closed;

  /** Held for one batch. Fair, so that a query is not kept waiting by a steady stream of them. */
  private final ReentrantLock writing = new ReentrantLock(true);

  LogQueue(Consumer<List<Execution>> sink, int capacity, WhenFull whenFull) {
    this.sink = sink;
    this.capacity = capacity;
    this.whenFull = whenFull;
  }

  void start() {
    writer.start();
  }

  void add(Execution record) {
    lock.lock();
    try {
      if (whenFull == WhenFull.WAIT) {
        awaitRoom();
      }
      if (closed) {
        dropped++;
        reported++;
        throw new StoreException("cannot write the log: the store is closed", null);
      }
      if (queue.size() == capacity) {
        dropped++;
        return;
      }
      queue.add(record);
      if (queue.size() == Math.min(LogTable.BATCH, (capacity + 1) / 2)) {
        writer.hurry();
      }
    } finally {
      lock.unlock();
    }
  }

  private void awaitRoom() {
    try {
      while (queue.size() == capacity && !closed) {
        room.await();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Writes every record that was added before now. */
  void flush() {
    long goal = locked(() -> written + queue.size());
    while (locked(() -> written < goal && !queue.isEmpty())) {
      if (writeBatchUnlessAt(goal) == LogTable.BATCH) {
        LogTable.letOthersWrite();
      }
    }
  }

  private int writeBatchUnlessAt(long goal) {
    writing.lock();
    try {
      List<Execution> batch =
          locked(() -> queue.stream().limit(written < goal ? LogTable.BATCH : 0).toList());
      if (!batch.isEmpty()) {
        sink.accept(batch);
      }
      return locked(
          () -> {
            batch.forEach(record -> queue.remove());
            written += batch.size();
            room.signalAll();
            return batch.size();
          });
    } finally {
      writing.unlock();
    }
  }

  private void flushAndReport() {
    try {
      flush();
      if (locked(() -> queue.size() >= Math.min(LogTable.BATCH, (capacity + 1) / 2))) {
        writer.hurry();
      }
    } finally {
      reportDrops(false);
    }
  }

  private void reportDrops(boolean last) {
    long count =
        locked(
            () -> {
              long unreported =
                  last || System.nanoTime() - nextReport >= 0 ? dropped - reported : 0;
              if (unreported > 0) {
                reported = dropped;
                nextReport = System.nanoTime() + REPORT_GAP_NANOS;
              }
              return unreported;
            });
    if (count > 0) {
      System.getLogger("dev.toolrack")
          .log(
              Level.WARNING, "Records of calls dropped because the log's queue was full: " + count);
    }
  }

  long dropped() {
    return locked(() -> dropped);
  }

  /** Writes what is left, or says how much of it is lost. */
  void close() {
    locked(
        () -> {
          closed = true;
          room.signalAll();
          return true;
        });
    writer.stop();
    reportDrops(true);
    writing.lock();
    try {
      flush();
    } catch (StoreException e) {
      int lost =
          locked(
              () -> {
                int left = queue.size();
                queue.clear();
                dropped += left;
                reported += left;
                return left;
              });
      throw new StoreException(
          "records of calls lost at closing: " + lost + ", because it " + e.getMessage(), e);
    } finally {
      writing.unlock();
    }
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
