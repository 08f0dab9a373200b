package dev.toolrack.schema;

/**
 * The work that one check may still do. It counts steps rather than time, so that the same value
 * gets the same verdict on a busy machine. A unit is in the order of ten nanoseconds.
 */
final class Budget {
  private long left = 32_000_000;

  void spend(long units) {
    left -= units;
    if (left < 0) {
      throw new TooCostlyException();
    }
  }

  long left() {
    return left;
  }
}
