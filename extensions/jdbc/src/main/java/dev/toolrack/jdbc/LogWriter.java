package dev.toolrack.jdbc;

import dev.toolrack.Execution;
import dev.toolrack.StoreException;
import dev.toolrack.jdbc.LogTable.RejectedException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Moves records from the queue to the table: in the background while the store is open, and at once
 * when it is closed or the JVM is ending. Thread-safe.
 */
final class LogWriter {
  private static final Duration PAUSE = Duration.ofMillis(100);
  private static final long RETRY_GAP_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** How long closing waits for running calls, since the process or its pool may end next. */
  private static final Duration LAST_CALLS = Duration.ofSeconds(2);

  private final LogQueue queue;
  private final LogTable table;
  private final RepeatingTask background =
      new RepeatingTask("writing the log", PAUSE, this::writeAndReport);
  private final Thread exitHook = new Thread(this::finishAtExit, "toolrack-store: ending the log");

  /** Held for one batch. Fair, so that a query is not kept waiting by a steady stream of them. */
  private final ReentrantLock writing = new ReentrantLock(true);

  /** Why the database last rejected a record. */
  private volatile @Nullable StoreException rejection;

  private long nextRetry = System.nanoTime();

  /** Set when nothing else can be relied on to write a record, so its own call must. */
  private volatile boolean writeThrough;

  private volatile boolean closed;

  LogWriter(LogQueue queue, LogTable table) {
    this.queue = queue;
    this.table = table;
  }

  void start() {
    background.start();
    try {
      Runtime.getRuntime().addShutdownHook(exitHook);
    } catch (IllegalStateException alreadyEnding) {
      writeThrough = true;
    }
  }

  void log(Execution record) {
    boolean filling = queue.add(record);
    if (writeThrough) {
      uninterrupted(closed ? this::writeOrLose : this::flush);
    } else if (filling) {
      background.hurry();
    }
  }

  /** Writes every record that was added before now, except those that the database rejects. */
  void flush() {
    long mark = queue.end();
    for (int count = writeBatch(mark); count > 0; count = writeBatch(mark)) {
      if (queue.isFilling()) {
        LogTable.letOthersWrite();
      }
    }
  }

  private int writeBatch(long mark) {
    if (queue.hasPassed(mark)) {
      return 0;
    }
    writing.lock();
    try {
      List<Execution> batch = queue.nextBatch(mark);
      if (!batch.isEmpty()) {
        write(batch);
      }
      return batch.size();
    } catch (RuntimeException | Error e) {
      queue.failed();
      throw e;
    } finally {
      writing.unlock();
    }
  }

  /** Halves a batch that is rejected, until the records at fault stand alone. */
  private void write(List<Execution> batch) {
    try {
      table.insert(batch);
      queue.committed(batch.size());
    } catch (RejectedException e) {
      if (batch.size() == 1) {
        rejection = e.failure();
        queue.setAside();
      } else {
        write(batch.subList(0, batch.size() / 2));
        write(batch.subList(batch.size() / 2, batch.size()));
      }
    }
  }

  private void writeAndReport() {
    try {
      retryRejectedIfDue();
      flush();
      if (queue.isFilling()) {
        background.hurry();
      }
      throwIfAnyIsRejected(); // So that the host is warned once, and told of the recovery.
    } finally {
      queue.dropped.reportIfDue();
      queue.refused.reportIfDue();
    }
  }

  private void retryRejectedIfDue() {
    if (System.nanoTime() - nextRetry >= 0) {
      nextRetry = System.nanoTime() + RETRY_GAP_NANOS;
      writing.lock(); // Or closing, which looks for rejected records last, could miss them.
      try {
        queue.retryRejected(LogTable.BATCH);
      } finally {
        writing.unlock();
      }
    }
  }

  private void throwIfAnyIsRejected() {
    StoreException reason = rejection;
    if (reason != null && queue.hasRejected()) {
      throw reason;
    }
  }

  /**
   * Leaves the store open, because a hook of the host's may still be finishing calls. An exception
   * goes to standard error, which outlasts the host's logging.
   */
  private void finishAtExit() {
    writeThrough = true;
    try {
      flush();
      awaitLastCalls();
      writeAll();
    } catch (StoreException e) {
      throw new StoreException(
          "records of calls not written at exit: "
              + queue.size()
              + ", because it "
              + e.getMessage(),
          e);
    }
  }

  /** Writes what is left, or says how much of it is lost. A call that ends later writes its own. */
  void close() {
    queue.close();
    try {
      uninterrupted(
          () -> {
            awaitLastCalls();
            closed = true;
            writeThrough = true;
            background.stop();
            queue.dropped.report();
            queue.refused.report();
            writeOrLose();
          });
    } finally {
      removeExitHook(); // Last, since the JVM may be told to end while this is writing.
    }
  }

  private void awaitLastCalls() {
    try {
      queue.awaitRunningCalls(LAST_CALLS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void writeAll() {
    writing.lock();
    try {
      queue.retryRejected(Integer.MAX_VALUE);
      flush();
      throwIfAnyIsRejected();
    } finally {
      writing.unlock();
    }
  }

  private void writeOrLose() {
    writing.lock();
    try {
      writeAll();
    } catch (StoreException e) {
      throw new StoreException(
          "records of calls lost at closing: " + queue.discard() + ", because it " + e.getMessage(),
          e);
    } finally {
      writing.unlock();
    }
  }

  private void removeExitHook() {
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException alreadyEnding) {
      return; // The hook is running, and finds nothing left to write.
    }
  }

  /** A host's pool may refuse to lend a connection to a thread that is interrupted. */
  private static void uninterrupted(Runnable work) {
    boolean interrupted = Thread.interrupted();
    try {
      work.run();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
