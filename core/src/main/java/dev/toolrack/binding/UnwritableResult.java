package dev.toolrack.binding;

/** A tool has done its work, and what it returned has no JSON form. */
public final class UnwritableResult extends RuntimeException {
  public UnwritableResult(RuntimeException cause) {
    super("the tool ran, and its result cannot be written", cause);
  }
}
