package dev.toolrack;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Is told of the start and the end of every call, refused ones too: the place for tracing and
 * metrics. It cannot change a call, as an {@link Interceptor} can. Whatever it throws goes to the
 * host's log, and no further.
 *
 * <p>Both methods run on the calling thread and get the same {@link CallInfo} object, so they
 * should be quick. The listener that was added first hears of a start first, and of an end last.
 */
public interface CallListener {
  /** Runs before the call's name or arguments are judged. */
  default void callStarted(CallInfo call) {}

  /** Returns headers for the requests of a call that has started, such as {@code traceparent}. */
  default Map<String, String> outgoingHeaders(CallInfo call) {
    return Map.of();
  }

  /**
   * Runs once for each start, with the result that the caller gets.
   *
   * @param failure what the handler or an interceptor threw, if the call ended in an error for it.
   *     If that exception quotes a secret, this is another, whose message is the redacted trace.
   */
  default void callEnded(CallInfo call, ToolResult result, @Nullable Throwable failure) {}

  /** Runs once for each new request, on the node that took it: the place to notify an approver. */
  default void approvalRequested(Approval approval) {}

  /** Runs when a request is approved or denied, on the node and the thread that did so. */
  default void approvalDecided(Approval approval) {}
}
