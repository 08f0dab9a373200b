package dev.toolrack.mcp;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Gives every task a thread without waiting for another task, as a cached thread pool does, but
 * wakes far fewer. Waking a thread costs more than a quick tool, so only one is woken at a time: it
 * wakes the next if it leaves tasks behind, and meanwhile any that finishes takes one.
 */
final class Workers implements Executor, AutoCloseable {
  private static final Logger LOG = System.getLogger("dev.toolrack.mcp");
  private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(60);

  private final Deque<Runnable> tasks = new ArrayDeque<>();

  /** Most recently idle first, so that a few threads stay warm and the rest expire. */
  private final Deque<Worker> idle = new ArrayDeque<>();

  /** The worker that has been woken and has not yet looked for a task. */
  private @Nullable Worker waking;

  private int started;
  private boolean closed;

  @Override
  public void execute(Runnable task) {
    Worker next;
    synchronized (this) {
      tasks.add(task);
      next = choose();
    }
    wake(next);
  }

  private @Nullable Worker choose() {
    if (waking != null || tasks.isEmpty()) {
      return null;
    }
    waking = idle.isEmpty() ? new Worker(++started) : idle.pop();
    waking.resting = false;
    return waking;
  }

  private void wake(@Nullable Worker worker) {
    if (worker == null) {
      return;
    }
    if (worker.running) {
      LockSupport.unpark(worker.thread);
      return;
    }
    try {
      worker.running = true;
      worker.thread.start();
    } catch (OutOfMemoryError noMoreThreads) {
      LOG.log(
          Level.WARNING,
          "Could not start a thread, so a call must wait. Lower maxCalls.",
          noMoreThreads);
      synchronized (this) {
        waking = null;
      }
    }
  }

  /** Lets each thread end when there is nothing more for it to do. */
  @Override
  public synchronized void close() {
    closed = true;
    idle.forEach(worker -> LockSupport.unpark(worker.thread));
  }

  private final class Worker implements Runnable {
    final Thread thread;
    volatile boolean running;
    boolean resting;
    long restingSince;

    Worker(int number) {
      // A thread outlives the request that made it, and must not inherit that caller's identity.
      thread = new Thread(null, this, "toolrack-mcp-" + number, 0, false);
      thread.setDaemon(true);
    }

    @Override
    public void run() {
      for (Runnable task = take(); task != null; task = take()) {
        task.run();
      }
    }

    private @Nullable Runnable take() {
      while (true) {
        // A tool may interrupt its thread late, which would make parking spin.
        Thread.interrupted();
        Runnable task = null;
        Worker next = null;
        synchronized (Workers.this) {
          if (equals(waking)) {
            waking = null;
          }
          if (!resting) {
            task = tasks.poll();
            next = choose();
            if (task == null) {
              resting = true;
              restingSince = System.nanoTime();
              idle.push(this);
            }
          }
          if (resting && (closed || System.nanoTime() - restingSince >= IDLE_NANOS)) {
            idle.removeLastOccurrence(this);
            return null;
          }
        }
        if (task != null) {
          wake(next);
          return task;
        }
        LockSupport.parkNanos(IDLE_NANOS);
      }
    }
  }
}
