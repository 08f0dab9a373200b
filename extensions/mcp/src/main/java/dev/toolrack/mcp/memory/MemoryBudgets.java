package dev.toolrack.mcp.memory;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** One server's memory for request bodies, and for answers that wait to be written. Thread-safe. */
public final class MemoryBudgets {
  // The limits on connections and calls bound messages as small as these.
  private static final int UNCOUNTED_BODY_BYTES = 4 << 10;
  private static final int UNCOUNTED_ANSWER_BYTES = 16 << 10;

  /** Enough for another caller's largest message or answer, under the default limits. */
  private static final long MAX_SPARE_BYTES = 16 << 20;

  private final ByteBudget bodies;
  private final ByteBudget answers;
  private final long readTimeoutNanos;
  private final Set<IncomingBody> uploads = ConcurrentHashMap.newKeySet();

  /**
   * Makes the budgets.
   *
   * @param shared false if there is only one client, which then need leave nothing for others
   */
  public MemoryBudgets(long bodyBytes, long answerBytes, Duration readTimeout, boolean shared) {
    bodies = new ByteBudget(bodyBytes, shared ? spare(bodyBytes) : 0, UNCOUNTED_BODY_BYTES);
    answers = new ByteBudget(answerBytes, shared ? spare(answerBytes) : 0, UNCOUNTED_ANSWER_BYTES);
    readTimeoutNanos = TimeUnit.NANOSECONDS.convert(readTimeout);
  }

  private static long spare(long capacity) {
    return Math.min(capacity / 4, MAX_SPARE_BYTES);
  }

  /** Returns the budget for request bodies. */
  public ByteBudget bodies() {
    return bodies;
  }

  /** Returns the budget for answers that wait to be written. */
  public ByteBudget answers() {
    return answers;
  }

  /**
   * Starts to collect a body. The upload must be finished or abandoned.
   *
   * @param declared the length that the client announced, or -1
   * @param limit the largest body
   */
  public IncomingBody upload(String caller, long declared, int limit) {
    return new IncomingBody(bodies, caller, declared, limit, uploads);
  }

  /**
   * Counts a body that the host has already read.
   *
   * @throws BodyException if it is over the limit, or there is no room for it
   */
  public ReceivedBody admit(String caller, byte[] bytes, int limit) {
    IncomingBody.checkSize(bytes.length, limit, bodies);
    return ReceivedBody.admit(bytes, bodies.claim(caller));
  }

  /** Gives up on the uploads that have stalled, or that only trickle. */
  public void expireUploads() {
    uploads.forEach(upload -> upload.expireAfter(readTimeoutNanos));
  }
}
