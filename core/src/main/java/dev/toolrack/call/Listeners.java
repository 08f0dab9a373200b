package dev.toolrack.call;

import dev.toolrack.CallListener;
import dev.toolrack.ToolResult;
import dev.toolrack.text.Warnings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Tells a rack's listeners of a call, so that none of them can disturb it. */
record Listeners(List<CallListener> all) {
  void started(CallState state) {
    for (int i = 0; i < all.size(); i++) {
      CallListener listener = all.get(i);
      tell(state, () -> listener.callStarted(state));
    }
  }

  Map<String, String> outgoingHeaders(CallState state) {
    if (all.isEmpty()) {
      return Map.of();
    }
    Map<String, String> headers = new HashMap<>();
    all.forEach(listener -> tell(state, () -> headers.putAll(listener.outgoingHeaders(state))));
    return Map.copyOf(headers);
  }

  void ended(CallState state, ToolResult result) {
    if (all.isEmpty()) {
      return;
    }
    Throwable thrown = result.isError() ? state.failure() : null;
    Throwable failure = thrown == null ? null : Failures.withoutSecrets(state, thrown);
    for (int i = all.size() - 1; i >= 0; i--) {
      CallListener listener = all.get(i);
      tell(state, () -> listener.callEnded(state, result, failure));
    }
  }

  void tell(Consumer<CallListener> notice) {
    for (CallListener listener : all) {
      try {
        notice.accept(listener);
      } catch (Throwable failure) {
        Warnings.log("A listener failed on hearing of an approval", failure);
      }
    }
  }

  private static void tell(CallState state, Runnable notice) {
    boolean cancelled = Thread.currentThread().isInterrupted();
    try {
      notice.run();
    } catch (Throwable failure) {
      Failures.report(state, "a call listener failed", failure);
    }
    // A listener that blocks may have swallowed the caller's cancellation.
    if (cancelled) {
      Thread.currentThread().interrupt();
    }
  }
}
