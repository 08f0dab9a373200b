package dev.toolrack.providers;

import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;

/** Runs the calls of one reply on an executor, and waits for them. */
final class ParallelCalls {
  private ParallelCalls() {}

  /** Returns the results in order. Interruption cancels what is unfinished, and keeps the flag. */
  static List<ToolResult> run(List<Callable<ToolResult>> calls, Executor executor) {
    List<FutureTask<ToolResult>> tasks = calls.stream().map(FutureTask::new).toList();
    for (FutureTask<ToolResult> task : tasks) {
      if (Thread.currentThread().isInterrupted()) {
        break;
      }
      try {
        executor.execute(task);
      } catch (RejectedExecutionException full) {
        task.run();
      }
    }
    return tasks.stream().map(task -> await(task, tasks)).toList();
  }

  private static ToolResult await(FutureTask<ToolResult> task, List<FutureTask<ToolResult>> all) {
    try {
      return task.get();
    } catch (InterruptedException e) {
      all.forEach(other -> other.cancel(true));
      ToolResult result = await(task, all);
      Thread.currentThread().interrupt();
      return result;
    } catch (CancellationException e) {
      return ToolResult.error(
          Verdict.CANCELLED, "The call was cancelled. It may have had its effect.");
    } catch (ExecutionException e) {
      all.forEach(other -> other.cancel(true));
      // A view throws only for the host's own mistakes, such as a closed rack.
      throw new IllegalStateException(String.valueOf(e.getCause()), e.getCause());
    }
  }
}
