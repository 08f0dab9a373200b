package dev.toolrack.sandbox;

import java.io.IOException;

/** A worker ended, or broke the protocol and was killed. The message is for the host's log. */
final class WorkerDiedException extends IOException {
  private final int status;

  WorkerDiedException(int status, String errorOutput, IOException cause) {
    super(
        "the worker ended with status "
            + status
            + (errorOutput.isEmpty() ? "" : ": " + errorOutput),
        cause);
    this.status = status;
  }

  boolean ranOutOfMemory() {
    return status == WorkerCommand.OUT_OF_MEMORY;
  }
}
