package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Progress;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One call's time, memory and progress, over all its requests. Only its own thread uses it. */
final class UpstreamCall {
  /** As a tree, a message takes about this many times its length. */
  private static final int TREE_WEIGHT = 4;

  private final ToolCall call;
  private final Duration ownLimit;
  private final Duration limit;
  private final long deadline;
  private long stepDeadline;
  private long received;
  private boolean mayHaveRun;

  UpstreamCall(ToolCall call, Duration ownLimit) {
    this.call = call;
    this.ownLimit = ownLimit;
    this.limit = call.timeout(ownLimit);
    this.deadline = System.nanoTime() + limit.toNanos();
    this.stepDeadline = deadline;
  }

  ToolCall call() {
    return call;
  }

  /** Returns the server's time limit, which the caller's may be shorter than. */
  Duration ownLimit() {
    return ownLimit;
  }

  /** Returns whether the caller has given less time than the server may take. */
  boolean isHurried() {
    return limit.compareTo(ownLimit) < 0;
  }

  /** Gives the next requests less time than the call has or, given null, all of it again. */
  void limitStep(@Nullable Duration patience) {
    stepDeadline =
        patience == null || patience.toNanos() >= deadline - System.nanoTime()
            ? deadline
            : System.nanoTime() + patience.toNanos();
  }

  boolean isOver() {
    return deadline - System.nanoTime() <= 0;
  }

  /** Returns how long there is left to wait, which is more than nothing. */
  long nanosLeft() throws UpstreamFailure {
    long left = stepDeadline - System.nanoTime();
    if (left <= 0) {
      throw timeout();
    }
    return left;
  }

  UpstreamFailure timeout() {
    return UpstreamFailure.limit(
        Verdict.TIMEOUT, "The MCP server did not answer within " + limit.toMillis() + " ms.");
  }

  void pause(Duration length) throws UpstreamFailure, InterruptedException {
    TimeUnit.NANOSECONDS.sleep(Math.min(length.toNanos(), nanosLeft()));
    nanosLeft();
  }

  int maxBytes() {
    return call.limits().maxResultBytes();
  }

  /** Counts what the server has sent for this call, and waits until the rack has room for it. */
  void received(int bytes) throws UpstreamFailure, InterruptedException {
    received += bytes;
    if (received > maxBytes()) {
      throw UpstreamFailure.tooLarge(maxBytes());
    }
    try {
      call.reserve(
          TREE_WEIGHT * received, Duration.ofNanos(Math.max(0, deadline - System.nanoTime())));
    } catch (ToolException noRoom) {
      throw UpstreamFailure.limit(
          Verdict.LIMIT_EXCEEDED,
          "Other large answers left no memory for the MCP server's in time.");
    }
  }

  /** Passes on the parameters of a progress notification, unless they make no sense. */
  void progress(JsonNode params) {
    JsonNode done = params.path("progress");
    JsonNode total = params.path("total");
    if (done.isNumber()
        && Double.isFinite(done.doubleValue())
        && Double.isFinite(total.doubleValue())) {
      Progress progress =
          total.isNumber()
              ? Progress.of(done.doubleValue(), total.doubleValue())
              : Progress.of(done.doubleValue());
      call.progress(progress.withMessage(params.path("message").asText("")));
    }
  }

  /** Returns whether the server's tool may have begun. */
  boolean mayHaveRun() {
    return mayHaveRun;
  }

  void mayHaveRun(boolean may) {
    mayHaveRun = may;
  }

  /** Returns whether a request does no harm if the server gets it twice. */
  boolean mayRepeat(Outgoing request) {
    return !request.runsTool() || !call.tool().sideEffect().writes();
  }
}
