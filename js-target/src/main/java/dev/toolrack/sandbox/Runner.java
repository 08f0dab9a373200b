package dev.toolrack.sandbox;

import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.util.function.UnaryOperator;

/** Where scripts run: in worker processes, or on threads of the host. Thread-safe. */
interface Runner {

  /** Begins to prepare, in the background, what the settings ask to have ready. */
  void warm();

  /**
   * Waits for a turn, then answers a request.
   *
   * @param patience shortens a wait or a limit to what the caller has left
   * @param output takes what the script prints
   * @throws ToolException if the request got no turn, or the runner was closed
   */
  Frame ask(Request request, UnaryOperator<Duration> patience, StringBuffer output)
      throws IOException, InterruptedException;

  void close();

  static ToolException busy(SandboxSettings settings) {
    return new ToolException(
        Verdict.LIMIT_EXCEEDED,
        "Too many scripts are running (the limit is %s). Try again shortly."
            .formatted(settings.maxWorkers()));
  }

  static ToolException late() {
    return new ToolException(Verdict.TIMEOUT, "Time ran out before the script could start.");
  }

  static ToolException closed() {
    return new ToolException(Verdict.CANCELLED, "The script's target has been closed.");
  }
}
