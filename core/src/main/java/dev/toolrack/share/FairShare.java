package dev.toolrack.share;

import java.util.HashMap;
import java.util.Map;

/**
 * A limited amount, such as of call slots or bytes, of which no one owner can take all.
 * Thread-safe, and never blocks.
 *
 * <p>An owner must leave some free, in proportion to what it holds. A lone owner thus stops at the
 * capacity less the spare. What it leaves goes to others, and while they want more, so does what it
 * gives back, until all hold the same.
 */
public final class FairShare {
  private final long capacity;
  private final long spare;
  private final Map<String, Long> held = new HashMap<>();
  private long free;

  /**
   * Makes a share.
   *
   * @param spare what a lone owner leaves for others; less than the capacity
   */
  public FairShare(long capacity, long spare) {
    if (spare < 0 || spare >= capacity) {
      throw new IllegalArgumentException("the spare must be from 0 to less than the capacity");
    }
    this.capacity = capacity;
    this.spare = spare;
    this.free = capacity;
  }

  /**
   * Returns a share of slots that spares a sixteenth. One or two slots are too few to spare any.
   */
  public static FairShare ofSlots(int slots) {
    return new FairShare(slots, slots < 3 ? 0 : Math.max(1, slots / 16));
  }

  /**
   * Takes an amount if the owner may have it now. An owner that holds none may take any that is
   * free.
   */
  public synchronized boolean tryTake(String owner, long amount) {
    long own = held.getOrDefault(owner, 0L);
    boolean leavesEnough =
        (double) (own + amount) * spare <= (double) (free - amount) * (capacity - spare);
    if (amount > free || (own > 0 && !leavesEnough)) {
      return false;
    }
    add(owner, amount);
    return true;
  }

  /**
   * Trades an amount that the owner holds for another, if it could give back the one and take the
   * other. Growing in steps this way gets as far as asking once.
   */
  public synchronized boolean tryTrade(String owner, long held, long wanted) {
    add(owner, -held);
    boolean traded = tryTake(owner, wanted);
    if (!traded) {
      add(owner, held);
    }
    return traded;
  }

  /** Gives back an amount that the owner took. */
  public synchronized void giveBack(String owner, long amount) {
    add(owner, -amount);
  }

  private void add(String owner, long amount) {
    free -= amount;
    if (held.merge(owner, amount, Long::sum) == 0) {
      held.remove(owner);
    }
  }
}
