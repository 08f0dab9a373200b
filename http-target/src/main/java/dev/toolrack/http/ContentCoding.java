package dev.toolrack.http;

import dev.toolrack.http.AnswerMemory.NoRoomException;
import dev.toolrack.http.ResponseBody.UnreadableException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpHeaders;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** Undoes a {@code Content-Encoding}, within the call's cap and memory. */
final class ContentCoding {
  private static final int PIECE_BYTES = 8 << 10;
  private static final int MAX_LAYERS = 3;

  private ContentCoding() {}

  /** Decodes a body. One that is not {@code whole} gives what can be read of it. */
  static byte[] decode(HttpHeaders headers, byte[] sent, boolean whole, AnswerMemory memory)
      throws IOException, NoRoomException, InterruptedException {
    String[] layers =
        String.join(",", headers.allValues("Content-Encoding")).split(",", MAX_LAYERS);
    byte[] bytes = sent;
    for (int i = layers.length - 1; i >= 0 && bytes.length > 0; i--) {
      bytes =
          switch (layers[i].strip().toLowerCase(Locale.ROOT)) {
            case "", "identity" -> bytes;
            case "gzip", "x-gzip" -> inflate(bytes, "gzip", whole, memory);
            case "deflate" -> inflate(bytes, "deflate", whole, memory);
            default ->
                throw new UnreadableException("has a Content-Encoding other than gzip or deflate");
          };
    }
    return bytes;
  }

  private static byte[] inflate(byte[] packed, String coding, boolean whole, AnswerMemory memory)
      throws IOException, NoRoomException, InterruptedException {
    boolean gzip = coding.equals("gzip");
    AnswerBuffer plain =
        new AnswerBuffer(memory, gzip && whole ? statedSize(packed) : -1, packed.length);
    byte[] piece = new byte[PIECE_BYTES];
    // RFC 9110 notes that some servers send "deflate" without its zlib wrapper, whose method is 8.
    Inflater inflater = new Inflater((packed[0] & 0x0F) != 8);
    InputStream source = new ByteArrayInputStream(packed);
    try (InputStream in =
        gzip ? new GZIPInputStream(source) : new InflaterInputStream(source, inflater)) {
      for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
        plain.makeRoomFor(count);
        plain.add(ByteBuffer.wrap(piece, 0, count));
      }
      if (inflater.needsDictionary()) {
        throw new ZipException();
      }
    } catch (ZipException | EOFException e) {
      if (whole) {
        throw new UnreadableException("is not the " + coding + " that it claims to be");
      }
    } finally {
      inflater.end();
    }
    return plain.toArray();
  }

  /** Gzip ends with the size of its last member, which is nearly always the only one. */
  private static long statedSize(byte[] gzip) {
    int at = gzip.length - Integer.BYTES;
    return at < 0
        ? -1
        : Integer.toUnsignedLong(ByteBuffer.wrap(gzip).order(ByteOrder.LITTLE_ENDIAN).getInt(at));
  }
}
