package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import dev.toolrack.Content;
import dev.toolrack.ToolResult;
import dev.toolrack.json.JsonException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpHeaders;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A decompressed response body, read as it is declared and never by guessing. */
final class ResponseBody {
  private static final char REPLACEMENT = '\uFFFD';

  private final MediaType type;
  private final byte[] bytes;

  ResponseBody(HttpHeaders headers, byte[] bytes) {
    String declared = headers.firstValue("Content-Type").orElse("");
    this.type = MediaType.parse(declared.isEmpty() ? "text/plain" : declared);
    this.bytes = bytes;
  }

  ToolResult toResult(int status) throws UnreadableException {
    if (bytes.length == 0) {
      return ToolResult.text("HTTP " + status + " with no content");
    }
    if (!type.isText()) {
      return ToolResult.bytes(bytes, type.essence());
    }
    String text = exactText();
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
    return type.isText()
        ? new String(bytes, charset())
        : "(" + bytes.length + " bytes of " + type.essence() + ")";
  }

  /** Returns the whole lines of a body that has not ended. Half a line could be half a secret. */
  String rowsSoFar() throws UnreadableException {
    String text = type.isText() ? new String(bytes, charset()) : "";
    return text.substring(0, text.lastIndexOf('\n') + 1).stripTrailing();
  }

  private String exactText() throws UnreadableException {
    Charset charset = charset();
    String text = new String(bytes, charset);
    // UTF-16 that is not declared passes for UTF-8 that is half NULs.
    if (text.indexOf(0) >= 0 || (text.indexOf(REPLACEMENT) >= 0 && !isValid(charset))) {
      throw new UnreadableException("is not valid " + charset.name() + " text");
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  private boolean isValid(Charset charset) {
    try {
      charset.newDecoder().decode(ByteBuffer.wrap(bytes));
      return true;
    } catch (CharacterCodingException e) {
      return false;
    }
  }

  private Charset charset() throws UnreadableException {
    try {
      String declared = type.charset();
      return Charset.forName(declared != null ? declared : type.isXml() ? xmlCharset() : "UTF-8");
    } catch (IllegalArgumentException e) {
      throw new UnreadableException("is in an unknown charset");
    }
  }

  /** The parser reads only the start of the document, where XML states its own encoding. */
  private String xmlCharset() throws UnreadableException {
    try {
      XMLStreamReader reader =
          XMLInputFactory.newDefaultFactory()
              .createXMLStreamReader(new ByteArrayInputStream(bytes));
      String encoding = reader.getEncoding();
      reader.close();
      return encoding;
    } catch (XMLStreamException e) {
      throw new UnreadableException("is XML whose encoding cannot be read");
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
