package dev.toolrack.sandbox;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The limits of a sandbox.
 *
 * @param timeout how long a script may run when its tool sets no limit itself
 * @param maxTimeout the longest limit that a tool may set
 * @param heapMebibytes the heap of each worker
 * @param minWorkers how many workers start at once and never retire
 * @param maxWorkers how many scripts run at one time, for all callers together
 * @param maxWait how long a call waits when every worker is busy
 * @param idleTimeout how long an unused worker lives
 */
public record SandboxSettings(
    Duration timeout,
    Duration maxTimeout,
    int heapMebibytes,
    int minWorkers,
    int maxWorkers,
    Duration maxWait,
    Duration idleTimeout,
    @Nullable Path cacheRoot) {

  /** Refuses settings that contradict each other. */
  public SandboxSettings {
    if (timeout.compareTo(maxTimeout) > 0) {
      throw new IllegalStateException(
          "timeout (%s ms) is above maxTimeout (%s ms); lower the one or raise the other"
              .formatted(timeout.toMillis(), maxTimeout.toMillis()));
    }
    if (minWorkers > maxWorkers) {
      throw new IllegalStateException(
          "minWorkers (%s) is above maxWorkers (%s); lower the one or raise the other"
              .formatted(minWorkers, maxWorkers));
    }
  }
}
