package dev.toolrack.mcptarget;

import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** Cuts chunks of bytes into lines, and holds no more of a line than the limit. */
final class ByteLines {
  /** Gives the next chunk, or null at the end. */
  interface Source {
    byte @Nullable [] next() throws UpstreamFailure, InterruptedException;
  }

  private final Source source;
  private final int limit;
  private final boolean endsAtReturn;
  private byte[] chunk = new byte[0];
  private int position;
  private boolean afterReturn;

  /** In an event stream a carriage return ends a line too, with or without a line feed. */
  ByteLines(Source source, int limit, boolean endsAtReturn) {
    this.source = source;
    this.limit = limit;
    this.endsAtReturn = endsAtReturn;
  }

  /** Returns the next whole line, or null at the end. */
  byte @Nullable [] next() throws UpstreamFailure, InterruptedException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    while (fill()) {
      if (afterReturn && chunk[position] == '\n') {
        position++;
      }
      afterReturn = false;
      int start = position;
      while (position < chunk.length
          && chunk[position] != '\n'
          && !(endsAtReturn && chunk[position] == '\r')) {
        position++;
      }
      if (position - start > limit - line.size()) {
        throw UpstreamFailure.tooLarge(limit);
      }
      line.write(chunk, start, position - start);
      if (position < chunk.length) {
        afterReturn = chunk[position++] == '\r';
        return line.toByteArray();
      }
    }
    return null;
  }

  private boolean fill() throws UpstreamFailure, InterruptedException {
    while (position == chunk.length) {
      byte[] more = source.next();
      if (more == null) {
        return false;
      }
      chunk = more;
      position = 0;
    }
    return true;
  }
}
