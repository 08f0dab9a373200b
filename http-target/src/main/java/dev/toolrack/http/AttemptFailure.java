package dev.toolrack.http;

import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An attempt that failed, in words for the model.
 *
 * <p>It has no cause and quotes none, since the JDK's exceptions hold URLs and header values.
 */
final class AttemptFailure extends Exception {
  private final Verdict verdict;
  private final String problem;
  private final String body;
  private final @Nullable Duration leastPause;

  private AttemptFailure(
      Verdict verdict, String problem, String body, @Nullable Duration leastPause) {
    super(problem, null, false, false);
    this.verdict = verdict;
    this.problem = problem;
    this.body = body;
    this.leastPause = leastPause;
  }

  /** A failure that another attempt would not cure. */
  static AttemptFailure lasting(Verdict verdict, String problem) {
    return new AttemptFailure(verdict, problem, "", null);
  }

  /** A failure of the connection, which another attempt may cure. */
  static AttemptFailure passing(String problem) {
    return new AttemptFailure(Verdict.UPSTREAM_ERROR, problem, "", Duration.ZERO);
  }

  static AttemptFailure timeout(Deadline deadline) {
    long millis = Math.max(0, deadline.limit().toMillis());
    return lasting(
        Verdict.TIMEOUT, "No complete answer within the time limit of " + millis + " ms.");
  }

  /** An answer that the host could not take in. */
  static AttemptFailure noMemory(int status) {
    return lasting(
        Verdict.LIMIT_EXCEEDED,
        "The server answered HTTP "
            + status
            + ", but the host had no memory for its body in time.");
  }

  /** The client wraps an error of this JVM as if the connection had failed. This unwraps it. */
  static void rethrowAnyError(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Error error) {
        throw error;
      }
    }
  }

  /** An answer whose status is not 2xx. */
  static AttemptFailure status(HttpResponse<?> response, List<String> notes, String body) {
    int status = response.statusCode();
    Duration pause =
        Backoff.isTransient(status)
            ? Backoff.requestedBy(status, response.headers()).orElse(Duration.ZERO)
            : null;
    String problem =
        "The server answered HTTP "
            + status
            + "."
            + (notes.isEmpty() ? "" : " " + String.join("\n", notes));
    return new AttemptFailure(Verdict.UPSTREAM_ERROR, problem, body, pause);
  }

  /** Returns this failure with text that the server sent. */
  AttemptFailure with(String text) {
    return new AttemptFailure(verdict, problem, text, leastPause);
  }

  /** Returns the least wait before another attempt, or null if there should be none. */
  @Nullable Duration leastPause() {
    return leastPause;
  }

  /** The note goes before the body, whose end may be cut off. */
  ToolResult toResult(String note) {
    return ToolResult.error(verdict, problem + note + (body.isEmpty() ? "" : "\n" + body));
  }
}
