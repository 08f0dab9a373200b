package dev.toolrack;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call on another thread, which cancelling interrupts. A plain future would only stop waiting.
 */
final class AsyncCall implements Runnable {
  private final Supplier<ToolResult> call;
  private final CompletableFuture<ToolResult> future = new CompletableFuture<>();
  private @Nullable Thread thread;
  private boolean interrupted;

  private AsyncCall(Supplier<ToolResult> call) {
    this.call = call;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The stage only passes a cancellation on.
  static CompletableFuture<ToolResult> start(Supplier<ToolResult> call, Executor executor) {
    AsyncCall task = new AsyncCall(call);
    task.future.whenComplete((result, failure) -> task.interrupt());
    executor.execute(task);
    return task.future;
  }

  @Override
  public void run() {
    synchronized (this) {
      thread = Thread.currentThread();
      // The view then logs the call as cancelled, and does not run the tool.
      if (future.isDone()) {
        interrupt();
      }
    }
    try {
      ToolResult result;
      try {
        result = call.get();
      } finally {
        leaveThread();
      }
      future.complete(result);
    } catch (RuntimeException | Error e) {
      future.completeExceptionally(e);
    }
  }

  private synchronized void interrupt() {
    if (thread != null) {
      interrupted = true;
      thread.interrupt();
    }
  }

  /** An interruption that was meant for this call must not reach the executor's next task. */
  private synchronized void leaveThread() {
    thread = null;
    if (interrupted) {
      Thread.interrupted();
    }
  }
}
