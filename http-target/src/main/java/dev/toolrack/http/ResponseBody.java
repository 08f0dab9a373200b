package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import dev.toolrack.Content;
import dev.toolrack.ToolResult;
import dev.toolrack.http.AnswerMemory.NoRoomException;
import dev.toolrack.json.JsonException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpHeaders;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** A decompressed response body, read as its headers declare it and never by guessing. */
final class ResponseBody {
  private static final int INFLATED_PIECE_BYTES = 8 << 10;

  private final MediaType type;
  private final byte[] bytes;

  private ResponseBody(MediaType type, byte[] bytes) {
    this.type = type;
    this.bytes = bytes;
  }

  static ResponseBody decode(HttpHeaders headers, byte[] sent, AnswerMemory memory)
      throws IOException, NoRoomException, InterruptedException {
    String declared = headers.firstValue("Content-Type").orElse("");
    MediaType type = MediaType.parse(declared.isEmpty() ? "text/plain" : declared);
    String coding = String.join(",", headers.allValues("Content-Encoding"));
    byte[] bytes =
        switch (sent.length == 0 ? "" : coding.toLowerCase(Locale.ROOT)) {
          case "", "identity" -> sent;
          case "gzip", "x-gzip" -> gunzip(sent, memory);
          default -> throw new UnreadableException("has a Content-Encoding other than gzip");
        };
    return new ResponseBody(type, bytes);
  }

  private static byte[] gunzip(byte[] sent, AnswerMemory memory)
      throws IOException, NoRoomException, InterruptedException {
    AnswerBuffer plain = new AnswerBuffer(memory, statedSize(sent), sent.length);
    byte[] piece = new byte[INFLATED_PIECE_BYTES];
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(sent))) {
      for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
        plain.makeRoomFor(count);
        plain.add(ByteBuffer.wrap(piece, 0, count));
      }
    } catch (ZipException | EOFException e) {
      throw new UnreadableException("is not the gzip that it claims to be");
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

  ToolResult toResult(int status) throws UnreadableException {
    if (bytes.length == 0) {
      return ToolResult.text("HTTP " + status + " with no content");
    }
    if (!type.isText()) {
      return ToolResult.bytes(bytes, type.essence());
    }
    String text = text();
    try {
      return type.isJson()
          ? ToolResult.json(text)
          : ToolResult.of(Content.text(text, type.essence()));
    } catch (JsonException e) {
      if (endsInsideAValue(text)) {
        throw new UnreadableException("is JSON that has been cut short");
      }
      // The request succeeded, and a model can still read the answer.
      return ToolResult.text(text);
    }
  }

  /** HTTP cannot tell that a body is incomplete if only the closing of the connection ends it. */
  private static boolean endsInsideAValue(String json) {
    byte[] utf8 = json.getBytes(UTF_8);
    try (JsonParser parser = new JsonFactory().createNonBlockingByteArrayParser()) {
      ((ByteArrayFeeder) parser.getNonBlockingInputFeeder()).feedInput(utf8, 0, utf8.length);
      JsonToken token;
      do {
        token = parser.nextToken();
      } while (token != JsonToken.NOT_AVAILABLE);
      return !parser.getParsingContext().inRoot();
    } catch (IOException malformedBeforeItsEnd) {
      return false;
    }
  }

  /** Returns the body whole. It is cut only after redaction, so that no half of a secret stays. */
  String toErrorText() throws UnreadableException {
    if (bytes.length == 0) {
      return "";
    }
    return type.isText() ? text() : "(" + bytes.length + " bytes of " + type.essence() + ")";
  }

  private String text() throws UnreadableException {
    try {
      return new String(bytes, Charset.forName(type.charset()));
    } catch (IllegalArgumentException e) {
      throw new UnreadableException("is in an unknown charset");
    }
  }

  /** A body cannot be decoded. The problem completes the sentence "The body ...". */
  static final class UnreadableException extends IOException {
    final String problem;

    UnreadableException(String problem) {
      super(problem);
      this.problem = problem;
    }
  }
}
