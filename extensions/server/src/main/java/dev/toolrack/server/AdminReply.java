package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.mcp.memory.ByteBudget.Claim;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerResponse;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A successful answer of the admin API.
 *
 * @param json writes the body, once there is memory for it; null for no body
 * @param chars about how long the body is
 * @param location the path of what was created, under the API's own
 */
record AdminReply(
    int status, @Nullable Supplier<String> json, long chars, @Nullable String location) {
  static final AdminReply NO_CONTENT = new AdminReply(204, null, 0, null);

  private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static AdminReply ok(JsonNode json) {
    return new AdminReply(200, () -> Json.write(json), charsOf(json), null);
  }

  static AdminReply ok(String json) {
    return new AdminReply(200, () -> json, json.length(), null);
  }

  static AdminReply created(@Nullable String location, JsonNode json) {
    return new AdminReply(201, () -> Json.write(json), charsOf(json), location);
  }

  private static long charsOf(JsonNode json) {
    long chars = json.isTextual() ? json.asText().length() + 3L : 8;
    for (Map.Entry<String, JsonNode> property : json.properties()) {
      chars += property.getKey().length() + 3;
    }
    for (JsonNode value : json) {
      chars += charsOf(value);
    }
    return chars;
  }

  /**
   * Returns the reply as bytes, with the claim raised to cover it, or null if there is no room for
   * it.
   */
  @Nullable Encoded encode(Claim claim) {
    if (json == null) {
      return new Encoded(status, location, new byte[0]);
    }
    if (!claim.growTo(chars)) {
      return null;
    }
    byte[] bytes = escaped(json.get()).getBytes(UTF_8);
    return claim.growTo(bytes.length) ? new Encoded(status, location, bytes) : null;
  }

  /** UTF-8 has no form for half a surrogate pair, so it would arrive as a question mark. */
  private static String escaped(String json) {
    return LONE_SURROGATE
        .matcher(json)
        .replaceAll(half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)));
  }

  /** A reply that is ready to be written, and no longer holds the tree that it came from. */
  static final class Encoded {
    private final int status;
    private final @Nullable String location;
    private byte[] bytes;

    private Encoded(int status, @Nullable String location, byte[] bytes) {
      this.status = status;
      this.location = location;
      this.bytes = bytes;
    }

    /** Hands the bytes to the body, so that they go when it is aborted. Call it once. */
    Future<Void> send(HttpServerResponse response, SlicedResponse body) {
      response.setStatusCode(status).putHeader("Cache-Control", "no-store");
      if (location != null) {
        response.putHeader("Location", AdminRoute.PATH + location);
      }
      if (bytes.length > 0) {
        response.putHeader("Content-Type", "application/json");
      }
      byte[] whole = bytes;
      bytes = new byte[0];
      return body.write(whole, true);
    }
  }
}
