package dev.toolrack.openapi;

/** Says why one operation cannot become a tool. */
final class UnusableException extends RuntimeException {
  UnusableException(String reason) {
    super(reason, null, false, false);
  }
}
