package dev.toolrack.http;

import dev.toolrack.http.AnswerMemory.NoRoomException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Bytes of an answer, in an array that grows only once its memory is reserved. Not thread-safe. */
final class AnswerBuffer {
  /** A buffer starts no larger, so that a declared length claims nothing until a body follows. */
  private static final int FIRST_BYTES = 8 << 10;

  private final AnswerMemory memory;
  private final long expected;
  private final int heldElsewhere;
  private byte[] bytes;

  /** Volatile, so that a call that gives up can read what the client's thread has added. */
  private volatile int size;

  /**
   * Makes an empty buffer.
   *
   * @param expected the likely size in the end, or -1 if nothing tells
   * @param heldElsewhere how many bytes the call holds besides these
   */
  AnswerBuffer(AnswerMemory memory, long expected, int heldElsewhere) {
    this.memory = memory;
    this.expected = expected;
    this.heldElsewhere = heldElsewhere;
    long first = expected < 0 ? FIRST_BYTES : Math.min(expected, FIRST_BYTES);
    this.bytes = new byte[(int) Math.min(first, memory.maxBytes())];
  }

  boolean hasRoomFor(long count) {
    return count <= bytes.length - size;
  }

  /** May wait for memory, so only the calling thread may do this. */
  void makeRoomFor(long count) throws TooLargeException, NoRoomException, InterruptedException {
    if (hasRoomFor(count)) {
      return;
    }
    long needed = size + count;
    if (needed > memory.maxBytes()) {
      throw new TooLargeException();
    }
    long wanted = expected >= needed ? expected : Math.max(needed, 2L * bytes.length);
    int capacity = (int) Math.min(wanted, memory.maxBytes());
    memory.reserve((long) heldElsewhere + capacity);
    bytes = Arrays.copyOf(bytes, capacity);
  }

  /** Adds bytes for which there is room. */
  void add(ByteBuffer chunk) {
    int end = size + chunk.remaining();
    chunk.get(bytes, size, chunk.remaining());
    size = end;
  }

  byte[] toArray() {
    int filled = size;
    return filled == bytes.length ? bytes : Arrays.copyOf(bytes, filled);
  }

  /** A body is over the cap, as it was sent or once decompressed. */
  static final class TooLargeException extends IOException {}
}
