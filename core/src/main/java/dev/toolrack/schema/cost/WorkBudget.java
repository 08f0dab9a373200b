package dev.toolrack.schema.cost;

/**
 * The work that one check may still do. It counts steps rather than time, so that the same value
 * gets the same verdict on a busy machine. A unit is in the order of ten nanoseconds.
 */
public final class WorkBudget {
  private long left;

  public WorkBudget() {
    this(32_000_000);
  }

  public WorkBudget(long units) {
    left = units;
  }

  public void spend(long units) {
    left -= units;
    if (left < 0) {
      throw new TooCostlyException();
    }
  }

  public long left() {
    return left;
  }
}
