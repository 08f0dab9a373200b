package dev.toolrack.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A successful answer of the admin API.
 *
 * @param json null for no body
 * @param location the path of what was created, under the API's own
 */
record AdminReply(int status, @Nullable String json, @Nullable String location) {
  static final AdminReply NO_CONTENT = new AdminReply(204, null, null);

  private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static AdminReply ok(JsonNode json) {
    return ok(Json.write(json));
  }

  static AdminReply ok(String json) {
    return new AdminReply(200, escaped(json), null);
  }

  static AdminReply created(@Nullable String location, JsonNode json) {
    return new AdminReply(201, escaped(Json.write(json)), location);
  }

  /** UTF-8 has no form for half a surrogate pair, so it would arrive as a question mark. */
  private static String escaped(String json) {
    return LONE_SURROGATE
        .matcher(json)
        .replaceAll(half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)));
  }

  Future<Void> send(HttpServerRequest request) {
    HttpServerResponse response =
        request.response().setStatusCode(status).putHeader("Cache-Control", "no-store");
    if (location != null) {
      response.putHeader("Location", AdminRoute.PATH + location);
    }
    return json == null
        ? response.end()
        : response.putHeader("Content-Type", "application/json").end(json);
  }
}
