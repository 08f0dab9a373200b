package dev.toolrack;

/**
 * Wraps every validated call: the place for rules of your own, quotas and caching.
 *
 * <p>The interceptor that was added first is outermost. A call that is refused earlier, for its
 * name or its arguments, reaches none of them but is still logged.
 */
@FunctionalInterface
public interface Interceptor {
  /**
   * Returns {@code next.handle(call)} to go on, or a result of its own, such as {@code
   * ToolResult.error(Verdict.DENIED, reason)}.
   *
   * <p>What {@code next} returns is already redacted, and its failures are results too. An
   * exception from this method is treated like one from a {@link ToolHandler}.
   */
  ToolResult intercept(ToolCall call, ToolHandler next) throws Exception;
}
