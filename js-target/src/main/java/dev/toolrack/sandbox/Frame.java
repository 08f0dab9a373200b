package dev.toolrack.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * One message between host and worker: a byte for its kind, then length-prefixed text fields.
 *
 * <p>The worker says {@code READY}, the host sends one request, and the worker sends any {@code
 * OUTPUT} and then one reply. A script that calls tools repeats the last two steps. Text travels as
 * Latin-1, with its length complemented, or else as UTF-16 code units, because a JSON string may
 * hold a lone surrogate that every charset encoder would replace.
 */
record Frame(Kind kind, List<String> fields) {

  /**
   * The most characters in an error message, and the most bytes that one script may print. It is
   * well above the length at which a rack cuts them, which it does after redacting.
   */
  static final int MAX_TEXT = 32 * 1024;

  enum Kind {
    /** The worker has a fresh session and waits for a request. */
    READY('r', 0),
    /** A {@link ScriptJob} to parse code. */
    CHECK('c', 4),
    /** A {@link ScriptJob} for what code says about itself. */
    DESCRIBE('s', 4),
    /** A {@link ScriptJob} to run code. */
    RUN('x', 4),
    /** A {@link ScriptJob} to run code that may call tools. */
    START('w', 4),
    /** A {@link ScriptJob} that hands a waiting script the answer to one of its calls. */
    RESUME('u', 4),
    /** A reply: the script waits, and these are its new calls, as JSON. {@code RESUME} follows. */
    CALLS('k', 1),
    /** Text that the script printed. */
    OUTPUT('o', 1),
    /** A reply: the result as JSON, or nothing after a check. */
    DONE('d', 1),
    /** A reply: what the script did wrong. */
    FAILED('f', 1),
    /** A reply: the limit that the result was over. */
    TOO_LARGE('l', 1),
    /** A reply: the time limit at which the script was stopped. */
    TIMED_OUT('t', 1),
    /** The host's own reply for a worker that died of it: the heap limit. */
    OUT_OF_MEMORY('m', 1);

    private final byte tag;
    private final int fieldCount;

    Kind(char tag, int fieldCount) {
      this.tag = (byte) tag;
      this.fieldCount = fieldCount;
    }

    private static Kind tagged(byte tag) throws IOException {
      for (Kind kind : values()) {
        if (kind.tag == tag) {
          return kind;
        }
      }
      throw new IOException("no frame begins with byte " + tag);
    }
  }

  static Frame of(Kind kind, String... fields) {
    return new Frame(kind, List.of(fields));
  }

  /** Reads a frame, refusing a field of over {@code maxChars} before allocating room for it. */
  static Frame read(DataInputStream in, long maxChars) throws IOException {
    Kind kind = Kind.tagged(in.readByte());
    List<String> fields = new ArrayList<>(kind.fieldCount);
    for (int i = 0; i < kind.fieldCount; i++) {
      int stated = in.readInt();
      int length = charsOf(stated);
      if (length > Math.min(maxChars, Integer.MAX_VALUE / Character.BYTES)) {
        throw new IOException("a " + kind + " frame claims " + length + " characters");
      }
      byte[] bytes = new byte[stated < 0 ? length : length * Character.BYTES];
      in.readFully(bytes);
      fields.add(
          stated < 0
              ? new String(bytes, ISO_8859_1)
              : ByteBuffer.wrap(bytes).asCharBuffer().toString());
    }
    return new Frame(kind, fields);
  }

  /** Returns the length of the result that comes next, or 0 for another frame. Consumes nothing. */
  static int peekAtResult(DataInputStream in) throws IOException {
    in.mark(1 + Integer.BYTES);
    int length = Kind.tagged(in.readByte()) == Kind.DONE ? charsOf(in.readInt()) : 0;
    in.reset();
    return length;
  }

  /** Writes the frame in one piece, so that the other process wakes once. */
  void write(OutputStream out) throws IOException {
    byte[][] encoded = new byte[fields.size()][];
    int size = 1;
    for (int i = 0; i < encoded.length; i++) {
      encoded[i] = encode(fields.get(i));
      size += Integer.BYTES + encoded[i].length;
    }
    ByteBuffer buffer = ByteBuffer.allocate(size).put(kind.tag);
    for (int i = 0; i < encoded.length; i++) {
      int length = fields.get(i).length();
      buffer.putInt(encoded[i].length == length ? ~length : length).put(encoded[i]);
    }
    out.write(buffer.array());
    out.flush();
  }

  /** The first field, which for most kinds is the only one. */
  String text() {
    return fields.get(0);
  }

  private static int charsOf(int stated) {
    return stated < 0 ? ~stated : stated;
  }

  private static byte[] encode(String text) {
    byte[] narrow = text.getBytes(ISO_8859_1);
    if (new String(narrow, ISO_8859_1).equals(text)) {
      return narrow;
    }
    ByteBuffer wide = ByteBuffer.allocate(text.length() * Character.BYTES);
    wide.asCharBuffer().put(text);
    return wide.array();
  }
}
