package dev.toolrack;

import static java.util.Objects.requireNonNull;

/**
 * Ends a call with a message that is meant for the model.
 *
 * <p>Any other exception from a handler gives the model only the execution id, because its message
 * was not written for that reader.
 */
public final class ToolException extends RuntimeException {
  private final Verdict verdict;

  /** Ends the call as {@link Verdict#FAILED}. */
  public ToolException(String message) {
    this(Verdict.FAILED, message);
  }

  /** Ends the call with the given verdict, which cannot be {@link Verdict#OK}. */
  public ToolException(Verdict verdict, String message) {
    super(requireNonNull(message, "message"));
    this.verdict = ToolResult.requireError(verdict);
  }

  /** Returns how the call ends. */
  public Verdict verdict() {
    return verdict;
  }
}
