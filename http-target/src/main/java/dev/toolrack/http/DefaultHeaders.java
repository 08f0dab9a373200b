package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;

/** The headers that a request has unless its tool sets them. Any server may see these. */
final class DefaultHeaders {
  static final Map<String, String> ALL =
      Map.of(
          "Accept",
          "application/json, */*;q=0.8",
          "Accept-Encoding",
          "gzip",
          "User-Agent",
          userAgent());

  private DefaultHeaders() {}

  /** The build writes the version into this resource. */
  private static String userAgent() {
    try (InputStream text = DefaultHeaders.class.getResourceAsStream("user-agent.txt")) {
      return text == null ? "toolrack" : new String(text.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
