package dev.toolrack.sandbox;

import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import java.io.IOException;

/** Where scripts run: in worker processes, or on threads of the host. Thread-safe. */
interface Runner {

  /** Begins to prepare, in the background, what the settings ask to have ready. */
  void warm();

  /**
   * Waits for a turn, then answers a request.
   *
   * @param output takes what the script prints
   * @throws ToolException if the request got no turn, its result got no memory, or the runner was
   *     closed
   */
  Frame ask(ScriptJob request, Requester requester, StringBuffer output)
      throws IOException, InterruptedException;

  void close();

  static ToolException late() {
    return new ToolException(Verdict.TIMEOUT, "Time ran out before the script could start.");
  }

  static ToolException closed() {
    return new ToolException(Verdict.CANCELLED, "The script's target has been closed.");
  }
}
