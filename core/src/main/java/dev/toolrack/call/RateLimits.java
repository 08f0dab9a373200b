package dev.toolrack.call;

import dev.toolrack.Rate;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolset;
import dev.toolrack.Verdict;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds each caller to its toolset's rate. All that is kept of a caller is the time at which it
 * will have earned every call back.
 */
final class RateLimits {
  private static final int LEAST_BEFORE_SWEEP = 1024;

  private record Key(String caller, String toolset, Rate rate) {}

  private final Map<Key, Long> restedAt = new ConcurrentHashMap<>();
  private final LongSupplier nanos;
  private volatile int sweepAt = LEAST_BEFORE_SWEEP;

  RateLimits(LongSupplier nanos) {
    this.nanos = nanos;
  }

  /**
   * Counts a call, or refuses it. The rack's own tools are only ways to others, and resuming is the
   * host's act.
   */
  @Nullable ToolResult refusal(CallState state) {
    Toolset toolset = state.snapshot().toolset(state.context().toolset());
    Rate rate = toolset == null ? null : toolset.rate().orElse(null);
    if (toolset == null
        || rate == null
        || state.route().builtIn() != null
        || state.route().resumes() != null) {
      return null;
    }
    Duration wait = take(state.caller().qualifiedId(), toolset.name(), rate);
    long seconds = wait.plusNanos(999_999_999).toSeconds();
    return wait.isZero()
        ? null
        : ToolResult.error(
                Verdict.LIMIT_EXCEEDED,
                "The limit is " + rate + ", so nothing was run. Try again in " + seconds + " s.")
            .withMetadata("retryAfterSeconds", seconds);
  }

  /** Returns how long the caller must wait, or zero if the call has been counted. */
  Duration take(String caller, String toolset, Rate rate) {
    long now = nanos.getAsLong();
    long interval = rate.interval().toNanos();
    long[] wait = {0};
    restedAt.compute(
        new Key(caller, toolset, rate),
        (key, rested) -> {
          long owed = rested == null ? 0 : Math.max(0, rested - now);
          wait[0] = Math.max(0, owed - interval * (rate.calls() - 1));
          return now + owed + (wait[0] == 0 ? interval : 0);
        });
    if (restedAt.size() > sweepAt) {
      restedAt.values().removeIf(rested -> rested - now <= 0);
      sweepAt = Math.max(LEAST_BEFORE_SWEEP, 2 * restedAt.size());
    }
    return Duration.ofNanos(wait[0]);
  }
}
