package dev.toolrack.call;

import dev.toolrack.share.FairShare;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The memory that the answers of a rack's running calls may take together.
 *
 * <p>An answer of unknown length claims its room bit by bit, so all of them could stop halfway and
 * wait for each other. To prevent that, one call at a time may go over the budget.
 */
final class AnswerBudget {
  /** A call's first bytes are not counted, so a small answer takes no lock and never waits. */
  static final int UNCOUNTED_BYTES = 16 << 10;

  private final FairShare share;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition room = lock.newCondition();
  private @Nullable Claim overdrawn;

  AnswerBudget(long bytes) {
    this.share = new FairShare(bytes, bytes / 8);
  }

  /** One call's part of the budget. */
  final class Claim {
    private final String caller;
    private long bytes;
    private boolean released;

    Claim(String caller) {
      this.caller = caller;
    }

    /** Raises the claim to a total. Returns false if there was no room in time. */
    boolean growTo(long total, Duration patience) throws InterruptedException {
      long nanos = TimeUnit.NANOSECONDS.convert(patience);
      lock.lockInterruptibly();
      try {
        while (!released && total > bytes && overdrawn != this) {
          if (share.tryTake(caller, total - bytes)) {
            bytes = total;
          } else if (overdrawn == null) {
            overdrawn = this;
          } else if (nanos > 0) {
            nanos = room.awaitNanos(nanos);
          } else {
            return false;
          }
        }
        return true;
      } finally {
        lock.unlock();
      }
    }

    void release() {
      lock.lock();
      try {
        released = true;
        share.giveBack(caller, bytes);
        bytes = 0;
        if (overdrawn == this) {
          overdrawn = null;
        }
        room.signalAll();
      } finally {
        lock.unlock();
      }
    }
  }
}
