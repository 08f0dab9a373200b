package dev.toolrack.mcp.memory;

import dev.toolrack.share.FairShare;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Bytes that many messages share, and of which no caller can take all. Thread-safe. */
public final class ByteBudget {
  private final FairShare share;
  private final long largest;
  private final long uncounted;

  /**
   * Makes a budget.
   *
   * @param spare what a lone caller leaves for others
   * @param uncounted the size up to which a message takes no lock and is never refused
   */
  ByteBudget(long capacity, long spare, long uncounted) {
    this.share = new FairShare(capacity, spare);
    this.largest = capacity - spare;
    this.uncounted = uncounted;
  }

  /** Returns the most that one caller can hold. */
  long largest() {
    return Math.max(largest, uncounted);
  }

  /** Returns an empty claim, which must be released. */
  public Claim claim(String caller) {
    return new Claim(caller);
  }

  /** One message's part of the budget. */
  public final class Claim {
    private final String caller;
    private final AtomicInteger holders = new AtomicInteger(1);
    private volatile long held;

    private Claim(String caller) {
      this.caller = caller;
    }

    /**
     * Raises the claim to a total, if there is room. A total that is more than one caller can hold
     * takes all that it can hold, so such a message passes only alone.
     */
    public boolean growTo(long total) {
      if (total <= uncounted || total <= held) {
        return true;
      }
      long wanted = Math.min(total, largest);
      synchronized (ByteBudget.this) {
        if (!share.tryTrade(caller, held, wanted)) {
          return false;
        }
        held = wanted;
        return true;
      }
    }

    /** Like {@link #growTo(long)}, but waits for room. */
    public boolean growTo(long total, Duration patience) throws InterruptedException {
      if (growTo(total)) {
        return true;
      }
      long deadline = System.nanoTime() + patience.toNanos();
      synchronized (ByteBudget.this) {
        while (!growTo(total)) {
          long left = deadline - System.nanoTime();
          if (left <= 0) {
            return false;
          }
          TimeUnit.NANOSECONDS.timedWait(ByteBudget.this, left);
        }
        return true;
      }
    }

    /** Returns whether there is room for a total now, and takes none. */
    boolean couldGrowTo(long total) {
      if (total <= uncounted) {
        return true;
      }
      synchronized (ByteBudget.this) {
        boolean room = share.tryTrade(caller, held, total);
        if (room) {
          share.giveBack(caller, total - held);
        }
        return room;
      }
    }

    /** Adds a holder, who must release it too. */
    public Claim retain() {
      holders.incrementAndGet();
      return this;
    }

    /** Gives the bytes back, once every holder has called this. */
    public void release() {
      if (holders.decrementAndGet() == 0 && held > 0) {
        synchronized (ByteBudget.this) {
          share.giveBack(caller, held);
          held = 0;
          ByteBudget.this.notifyAll();
        }
      }
    }
  }
}
