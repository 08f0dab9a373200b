package dev.toolrack;

/** Does a tool's work. It runs on the caller's thread, and for many callers at once. */
@FunctionalInterface
public interface ToolHandler {
  /**
   * Handles a call whose arguments have passed the tool's schema.
   *
   * @throws ToolException to end the call with a message for the model
   * @throws InterruptedException to end it as {@link Verdict#CANCELLED}
   * @throws Exception to end it as {@link Verdict#FAILED}; the model then reads only the execution
   *     id, and the exception goes to the host's log
   */
  ToolResult handle(ToolCall call) throws Exception;

  /**
   * Describes what {@link #handle} would send, without sending it; see {@link ToolView#dryRun}.
   *
   * @throws ToolException as the call would, and by default to say that there is nothing to show
   */
  default ToolResult dryRun(ToolCall call) {
    throw new ToolException(
        "The arguments are valid, but this kind of tool has no request to show.");
  }
}
