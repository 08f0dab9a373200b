package dev.toolrack.schema.cost;

/** Checking a value took more work or stack than any ordinary value needs. */
public final class TooCostlyException extends RuntimeException {
  /** Creates the exception. */
  public TooCostlyException() {
    super("too costly to check", null, false, false);
  }
}
