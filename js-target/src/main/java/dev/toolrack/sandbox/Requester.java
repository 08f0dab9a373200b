package dev.toolrack.sandbox;

import dev.toolrack.ToolCall;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Whom a request is for: a call, or the host when it checks or describes a script. */
record Requester(@Nullable ToolCall call) {
  static final Requester HOST = new Requester(null);

  /** Returns whose share of the workers the request takes. No caller's id is empty. */
  String id() {
    return call == null ? "" : call.caller().id();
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
