package dev.toolrack.mcp.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A request's body on its way in. It counts against the budget as it arrives, so declaring a length
 * reserves nothing. The first failure frees its memory and is final, so a body is either whole or
 * refused. Thread-safe.
 */
public final class IncomingBody {
  /** A client has the read timeout for each such stretch, so a trickle cannot hold memory. */
  private static final int STRETCH_BYTES = 1 << 20;

  // Blocks are never copied to grow, and stay under the size that a collector finds hard to place.
  private static final int MIN_BLOCK = 1 << 10;
  private static final int MAX_BLOCK = 64 << 10;

  private final ByteBudget budget;
  private final ByteBudget.Claim claim;
  private final long declared;
  private final int limit;
  private final Set<IncomingBody> unfinished;

  private final List<byte[]> blocks = new ArrayList<>(1);
  private int capacity;
  private int length;
  private long stretchBegan = System.nanoTime();
  private Runnable onTimeout = () -> {};
  private @Nullable BodyException failure;
  private boolean finished;

  IncomingBody(
      ByteBudget budget, String caller, long declared, int limit, Set<IncomingBody> unfinished) {
    this.budget = budget;
    this.claim = budget.claim(caller);
    this.declared = declared;
    this.limit = limit;
    this.unfinished = unfinished;
    try {
      checkSize(declared, limit, budget);
      // This spares the client from sending what would be refused halfway.
      if (!claim.couldGrowTo(declared)) {
        throw BodyException.noRoom();
      }
    } catch (BodyException e) {
      fail(e);
    }
  }

  static void checkSize(long size, int limit, ByteBudget budget) {
    if (size > limit) {
      throw BodyException.overLimit(limit);
    }
    if (size > budget.largest()) {
      throw BodyException.overBudget(budget.largest());
    }
  }

  /**
   * Starts the clock. If the client is too slow, the upload fails and the action runs, on another
   * thread. It also runs for an upload that failed earlier and was never abandoned.
   */
  public void onTimeout(Runnable action) {
    synchronized (this) {
      onTimeout = action;
    }
    // Taking an object's first hash while it is locked makes the JVM allocate it a monitor.
    unfinished.add(this);
  }

  /** Returns why the body is refused, or null if nothing has gone wrong so far. */
  public synchronized @Nullable BodyException failure() {
    return failure;
  }

  /** Adds the start of an array to the body. It does nothing once the upload has failed. */
  public synchronized void add(byte[] part, int count) {
    if (failure != null || finished) {
      return;
    }
    try {
      checkSize((long) length + count, limit, budget);
      if (declared >= 0 && length + count > declared) {
        throw BodyException.incomplete();
      }
      if ((length + count) / STRETCH_BYTES > length / STRETCH_BYTES) {
        stretchBegan = System.nanoTime();
      }
      copy(part, count);
    } catch (BodyException e) {
      fail(e);
    } catch (OutOfMemoryError e) {
      fail(BodyException.noRoom());
    }
  }

  private void copy(byte[] part, int count) {
    for (int from = 0; from < count; ) {
      if (length == capacity) {
        addBlock(count - from);
      }
      byte[] block = blocks.get(blocks.size() - 1);
      int room = capacity - length;
      int copied = Math.min(room, count - from);
      System.arraycopy(part, from, block, block.length - room, copied);
      from += copied;
      length += copied;
    }
  }

  private void addBlock(int needed) {
    int size = Math.min(MAX_BLOCK, Math.max(MIN_BLOCK, Math.max(needed, length)));
    size = (int) Math.min(size, (declared < 0 ? limit : declared) - length);
    if (!claim.growTo((long) capacity + size)) {
      throw BodyException.noRoom();
    }
    blocks.add(new byte[size]);
    capacity += size;
  }

  /**
   * Returns the body, and hands over its claim. Call it when the input has ended or the upload has
   * failed.
   *
   * @throws BodyException if the body is refused, or is not as long as was declared
   */
  public ReceivedBody finish() {
    return ReceivedBody.admit(takeWhole(), claim);
  }

  private synchronized byte[] takeWhole() {
    if (declared >= 0 && length != declared) {
      fail(BodyException.incomplete());
    }
    if (failure != null) {
      throw failure;
    }
    try {
      byte[] whole = blocks.size() == 1 && length == capacity ? blocks.get(0) : joinBlocks();
      finished = true;
      blocks.clear();
      unfinished.remove(this);
      return whole;
    } catch (OutOfMemoryError e) {
      BodyException why = BodyException.noRoom();
      fail(why);
      throw why;
    }
  }

  private byte[] joinBlocks() {
    byte[] whole = new byte[length];
    int at = 0;
    for (byte[] block : blocks) {
      System.arraycopy(block, 0, whole, at, Math.min(block.length, length - at));
      at += block.length;
    }
    return whole;
  }

  /** Fails the upload because reading threw, or does nothing if it has ended. */
  public synchronized void readFailed(Throwable cause) {
    fail(cause instanceof OutOfMemoryError ? BodyException.noRoom() : BodyException.incomplete());
  }

  /** Frees the memory and stops the clock. It does nothing to a body that was finished. */
  public synchronized void abandon() {
    if (!finished) {
      fail(BodyException.incomplete());
      unfinished.remove(this);
    }
  }

  void expireAfter(long nanos) {
    Runnable action;
    synchronized (this) {
      if (System.nanoTime() - stretchBegan <= nanos || !unfinished.remove(this)) {
        return;
      }
      fail(BodyException.tooSlow());
      action = onTimeout;
    }
    action.run();
  }

  private void fail(BodyException why) {
    if (failure == null && !finished) {
      failure = why;
      blocks.clear();
      claim.release();
    }
  }
}
