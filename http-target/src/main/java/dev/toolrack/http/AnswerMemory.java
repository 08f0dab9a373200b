package dev.toolrack.http;

import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import java.time.Duration;

/** The memory that one call may use for its answer. Only the calling thread uses it. */
final class AnswerMemory {
  private final ToolCall call;
  private final Deadline deadline;
  private boolean waited;

  AnswerMemory(ToolCall call, Deadline deadline) {
    this.call = call;
    this.deadline = deadline;
  }

  /** Returns the most bytes that a body may have, as sent and once decompressed. */
  int maxBytes() {
    return call.limits().maxResultBytes();
  }

  /** Waits until the call may hold this many bytes in all, or until its deadline. */
  void reserve(long totalBytes) throws NoRoomException, InterruptedException {
    if (!tryReserve(totalBytes, 0)) {
      waited = true;
      if (!tryReserve(totalBytes, deadline.nanosLeft())) {
        throw new NoRoomException();
      }
    }
  }

  private boolean tryReserve(long totalBytes, long nanos) throws InterruptedException {
    try {
      call.reserve(totalBytes, Duration.ofNanos(Math.max(0, nanos)));
      return true;
    } catch (ToolException noRoom) {
      return false;
    }
  }

  /** Returns whether other calls' answers have held this one up. */
  boolean hasWaited() {
    return waited;
  }

  /** The host had no memory for a body in time. It is no fault of the server or the connection. */
  static final class NoRoomException extends Exception {
    NoRoomException() {
      super(null, null, false, false);
    }
  }
}
