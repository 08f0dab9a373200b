package dev.toolrack.schema;

/** Checking a value took more work or stack than any ordinary value needs. */
public final class TooCostlyException extends RuntimeException {
  TooCostlyException() {
    super("too costly to check", null, false, false);
  }
}
