package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolResult;
import java.net.URI;

/** Shows a request whose secrets were masked as it was rendered. */
final class DryRun {
  /** Stands for a secret that is a URL. */
  static final URI SECRET_URL = URI.create("https://masked.invalid");

  private DryRun() {}

  static ToolResult describe(RenderedRequest request) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("method", request.method().name());
    json.put(
        "url",
        marked(request.uri().toString().replace(SECRET_URL.toString(), PlaceholderValues.MASK)));
    ObjectNode headers = json.putObject("headers");
    request.headers().forEach((name, value) -> headers.put(name, marked(value)));
    BodyTemplate.Body body = request.body();
    if (body != null) {
      headers.put("Content-Type", body.contentType);
      // Bytes that are no text read as U+FFFD, so that the other parts of an upload stay legible.
      json.put("body", marked(new String(body.bytes, UTF_8)));
    }
    return ToolResult.of(json);
  }

  private static String marked(String text) {
    return text.replace(PlaceholderValues.MASK, "[REDACTED]");
  }
}
