package dev.toolrack.mcp;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Gives a task to an executor so that it either runs on another thread or is sure never to run. */
final class TaskHandoff implements Runnable {
  private static final Logger LOG = System.getLogger("dev.toolrack.mcp");

  private final Runnable task;

  /** A pool can queue a task and then fail to start a thread, so a refusal must claim it too. */
  private final AtomicBoolean claimed = new AtomicBoolean();

  /**
   * Set only while the executor is being asked, since this thread may itself be one of its pool.
   */
  private volatile @Nullable Thread submitter = Thread.currentThread();

  private boolean refused;

  private TaskHandoff(Runnable task) {
    this.task = task;
  }

  /** Returns false if the task has not run and never will. */
  static boolean tryExecute(Executor executor, Runnable task) {
    return new TaskHandoff(task).submitTo(executor);
  }

  private boolean submitTo(Executor executor) {
    try {
      executor.execute(this);
    } catch (RejectedExecutionException full) {
      refused = true;
    } catch (RuntimeException | OutOfMemoryError e) {
      refused = true;
      LOG.log(Level.WARNING, "The executor failed to take an MCP request", e);
    } finally {
      submitter = null;
    }
    return !(refused && claimed.compareAndSet(false, true));
  }

  @Override
  public void run() {
    if (Thread.currentThread().equals(submitter)) {
      // A full pool may run a task in its caller. That is an event loop or the reader of stdio,
      // where a tool would hold up every other request, and its own cancellation.
      refused = true;
    } else if (claimed.compareAndSet(false, true)) {
      task.run();
    }
  }
}
