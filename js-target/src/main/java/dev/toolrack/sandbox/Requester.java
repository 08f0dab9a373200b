package dev.toolrack.sandbox;

import dev.toolrack.ToolCall;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Whom a request is for: a call, or the host when it checks or describes a script.
 *
 * @param loan the turn of the script that this request is made for, if there is one
 * @param tools serves the script's own calls, if it may make any
 */
record Requester(@Nullable ToolCall call, @Nullable Semaphore loan, @Nullable ScriptCalls tools) {

  /**
   * Makes the calls of a waiting script, and returns the job that lets it go on for the time left.
   */
  ScriptJob answer(Frame calls, ScriptJob first, Duration left)
      throws IOException, InterruptedException {
    if (tools == null) {
      throw new IOException("a script without tools has called one");
    }
    ScriptCalls.Answer answer = tools.exchange(calls.text());
    Duration limit = within(left.isNegative() ? Duration.ZERO : left);
    return new ScriptJob(Frame.Kind.RESUME, answer.head(), answer.value(), first.maxBytes(), limit);
  }

  /** Returns whose share of the workers the request takes. No caller's id is empty. */
  String id() {
    return call == null ? "" : call.caller().qualifiedId();
  }

  /** Shortens a wait or a limit to the time that the caller has left. */
  Duration within(Duration limit) {
    return call == null ? limit : call.timeout(limit);
  }

  /**
   * Waits until the rack has memory for a result of this length.
   *
   * @throws dev.toolrack.ToolException if there was none in time
   */
  void reserve(int chars, Duration patience) throws InterruptedException {
    if (call != null) {
      call.reserve((long) chars * Character.BYTES, patience);
    }
  }
}
