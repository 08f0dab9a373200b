package dev.toolrack.cli;

/** Ends a command whose arguments parse, but do not go together or are out of range. */
final class WrongUsage extends RuntimeException {
  WrongUsage(String message) {
    super(message);
  }
}
