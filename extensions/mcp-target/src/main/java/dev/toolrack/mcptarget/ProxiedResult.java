package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.toolrack.Content;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/** Turns the result of a server's tool into the rack's. */
final class ProxiedResult {
  private ProxiedResult() {}

  static ToolResult of(JsonNode result) throws UpstreamFailure {
    JsonNode content = result.path("content");
    JsonNode structured = result.path("structuredContent");
    boolean isStructured = result.hasNonNull("structuredContent");
    if (!content.isArray() && !isStructured) {
      throw UpstreamFailure.invalid();
    }
    List<Content> parts = new ArrayList<>();
    boolean hasJson = false;
    for (JsonNode item : content) {
      Content part = part(item);
      // A server sends its JSON as text too, and an older one only as text.
      boolean isJson =
          !hasJson
              && item.path("type").asText().equals("text")
              && (isStructured
                  ? parse(part.text()).equals(structured)
                  : content.size() == 1 && looksLikeJson(part.text()));
      parts.add(isJson ? Content.json(part.text()) : part);
      hasJson |= isJson;
    }
    if (isStructured && !hasJson) {
      parts.add(Content.json(Json.write(structured)));
    }
    if (result.path("isError").booleanValue()) {
      String text = parts.stream().map(Content::text).collect(Collectors.joining("\n"));
      return ToolResult.error(
          Verdict.UPSTREAM_ERROR,
          text.isBlank() ? "The MCP server's tool failed, and gave no reason." : text);
    }
    return parts.isEmpty() ? ToolResult.of(null) : ToolResult.parts(parts);
  }

  private static boolean looksLikeJson(String text) {
    return (text.startsWith("{") || text.startsWith("[")) && !parse(text).isMissingNode();
  }

  private static JsonNode parse(String text) {
    try {
      return Json.parse(text);
    } catch (JsonException e) {
      return MissingNode.getInstance();
    }
  }

  /** A link, or a kind that a later revision adds, reaches the model as its JSON text. */
  private static Content part(JsonNode item) throws UpstreamFailure {
    return switch (item.path("type").asText()) {
      case "text" -> Content.text(string(item, "text"));
      case "image", "audio" -> bytes(item, "data");
      case "resource" -> resource(item.path("resource"));
      default -> Content.text(Json.write(item));
    };
  }

  private static Content resource(JsonNode resource) throws UpstreamFailure {
    Content part =
        resource.hasNonNull("blob")
            ? bytes(resource, "blob")
            : Content.text(
                string(resource, "text"), resource.path("mimeType").asText("text/plain"));
    try {
      return part.withUri(new URI(string(resource, "uri").replace(" ", "%20")));
    } catch (URISyntaxException e) {
      return part;
    }
  }

  private static Content bytes(JsonNode holder, String field) throws UpstreamFailure {
    try {
      byte[] bytes =
          Base64.getDecoder().decode(string(holder, field).replace("\r", "").replace("\n", ""));
      return Content.bytes(bytes, holder.path("mimeType").asText("application/octet-stream"));
    } catch (IllegalArgumentException e) {
      throw UpstreamFailure.invalid();
    }
  }

  private static String string(JsonNode holder, String field) throws UpstreamFailure {
    if (!holder.path(field).isTextual()) {
      throw UpstreamFailure.invalid();
    }
    return holder.path(field).asText();
  }
}
