package dev.toolrack.mcp;

import dev.toolrack.mcp.MessageReader.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a message a line, and holds no more of a line than the limit. */
final class LineReader {
  private static final int CHUNK = 1 << 16;

  private final InputStream in;
  private final int limit;
  private final byte[] chunk = new byte[CHUNK];
  private int position;
  private int filled;

  private byte[] line = new byte[CHUNK];
  private int length;

  /** Whether the rest of a refused line is still to come. */
  private boolean skipping;

  LineReader(InputStream in, int limit) {
    this.in = in;
    this.limit = limit;
  }

  /** Returns the next line that is not blank, or null at the end of the input. */
  @Nullable Payload next() throws IOException {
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
      append(start, count);
      // The CR of a CRLF does not count.
      if (length > limit && (length > limit + 1 || line[limit] != '\r')) {
        skipping = !complete;
        return MessageReader.refuse(line, length, RpcException.tooLarge(limit));
      }
      if (complete) {
        skipping = false;
        if (!isBlank()) {
          break;
        }
        length = 0;
      }
    }
    return isBlank() ? null : MessageReader.read(line, length);
  }

  private boolean fill() throws IOException {
    position = 0;
    filled = in.read(chunk);
    return filled >= 0;
  }

  private void append(int start, int count) {
    if (length + count > line.length) {
      line = Arrays.copyOf(line, (int) Math.min(2L * line.length, limit + 1L + CHUNK));
    }
    System.arraycopy(chunk, start, line, length, count);
    length += count;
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
