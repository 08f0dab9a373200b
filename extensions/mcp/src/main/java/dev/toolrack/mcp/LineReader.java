package dev.toolrack.mcp;

import dev.toolrack.mcp.MessageReader.Payload;
import dev.toolrack.mcp.memory.BodyException;
import dev.toolrack.mcp.memory.BodyWeight;
import dev.toolrack.mcp.memory.ByteBudget.Claim;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a message a line, and holds no more of a line than the limit. */
final class LineReader {
  private static final int CHUNK = 1 << 16;

  private final InputStream in;
  private final int limit;
  private final Duration patience;
  private final byte[] chunk = new byte[CHUNK];
  private int position;
  private int filled;

  private byte[] line = new byte[CHUNK];
  private int length;

  /** Whether the rest of a refused line is still to come. */
  private boolean skipping;

  /** Whether the last line found no room in the budget. */
  private boolean saturated;

  LineReader(InputStream in, int limit, Duration patience) {
    this.patience = patience;
    this.in = in;
    this.limit = limit;
  }

  /**
   * Returns the next line that is not blank, or null at the end of the input.
   *
   * @param claim grows to cover the line before it is parsed
   */
  @Nullable Payload next(Claim claim) throws IOException, InterruptedException {
    length = 0;
    if (line.length > CHUNK) {
      line = new byte[CHUNK];
    }
    while (position < filled || fill()) {
      int start = position;
      while (position < filled && chunk[position] != '\n') {
        position++;
      }
      int count = skipping ? 0 : position - start;
      boolean complete = position < filled;
      position += complete ? 1 : 0;
      if (!append(start, count)) {
        skipping = !complete;
        return MessageReader.refuse(line, length, BodyException.noRoom());
      }
      // The CR of a CRLF does not count.
      if (length > limit && (length > limit + 1 || line[limit] != '\r')) {
        skipping = !complete;
        return MessageReader.refuse(line, length, BodyException.overLimit(limit));
      }
      if (complete) {
        skipping = false;
        if (!isBlank()) {
          break;
        }
        length = 0;
      }
    }
    return isBlank() ? null : parse(claim);
  }

  private Payload parse(Claim claim) throws InterruptedException {
    try {
      long weight = BodyWeight.of(line, length);
      // A burst waits its turn. But while no call ends, refuse at once: a cancellation may be next.
      saturated = !claim.growTo(weight, saturated ? Duration.ZERO : patience);
      return saturated
          ? MessageReader.refuse(line, length, BodyException.noRoom())
          : MessageReader.read(line, length);
    } catch (BodyException e) {
      return MessageReader.refuse(line, length, e);
    }
  }

  private boolean fill() throws IOException {
    position = 0;
    filled = in.read(chunk);
    return filled >= 0;
  }

  /** Returns false if the heap has no room for a longer line. */
  private boolean append(int start, int count) {
    if (length + count > line.length) {
      try {
        line = Arrays.copyOf(line, (int) Math.min(2L * line.length, limit + 1L + CHUNK));
      } catch (OutOfMemoryError e) {
        return false;
      }
    }
    System.arraycopy(chunk, start, line, length, count);
    length += count;
    return true;
  }

  private boolean isBlank() {
    for (int i = 0; i < length; i++) {
      if (line[i] != ' ' && line[i] != '\t' && line[i] != '\r') {
        return false;
      }
    }
    return true;
  }
}
