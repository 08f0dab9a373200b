package dev.toolrack.mcptarget;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.mcp.wire.Revision;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message to a server.
 *
 * @param revision null for {@code initialize}, which agrees on one
 * @param headers what HTTP carries beside the message
 */
record Outgoing(ObjectNode json, @Nullable Revision revision, Map<String, String> headers) {
  private static final int METHOD_NOT_FOUND = -32601;

  static Outgoing request(
      long id,
      String method,
      ObjectNode params,
      @Nullable Revision revision,
      Map<String, String> headers) {
    return new Outgoing(
        envelope().put("id", id).put("method", method).set("params", params), revision, headers);
  }

  static Outgoing initialized(Revision revision) {
    return new Outgoing(envelope().put("method", "notifications/initialized"), revision, Map.of());
  }

  /** Returns the result in a server's response, or throws its error. */
  static JsonNode resultOf(JsonNode response) throws UpstreamFailure {
    if (response.hasNonNull("error")) {
      throw UpstreamFailure.rpc(response.path("error"));
    }
    if (!response.path("result").isObject()) {
      throw UpstreamFailure.invalid();
    }
    return response.path("result");
  }

  /** Answers a server's own request. The client declares no capability, so only a ping succeeds. */
  static Outgoing replyTo(JsonNode request, @Nullable Revision revision) {
    ObjectNode reply = envelope().set("id", request.get("id"));
    if (request.path("method").asText().equals("ping")) {
      reply.putObject("result");
    } else {
      reply.putObject("error").put("code", METHOD_NOT_FOUND).put("message", "Method not found");
    }
    return new Outgoing(reply, revision, Map.of());
  }

  Outgoing cancellation() {
    ObjectNode notice = envelope().put("method", "notifications/cancelled");
    notice.putObject("params").put("requestId", id());
    return new Outgoing(notice, revision, Map.of());
  }

  private static ObjectNode envelope() {
    return JsonNodeFactory.instance.objectNode().put("jsonrpc", "2.0");
  }

  long id() {
    return json.path("id").asLong();
  }

  String method() {
    return json.path("method").asText();
  }

  boolean runsTool() {
    return method().equals("tools/call");
  }

  boolean isStateless() {
    return revision != null && revision.isStateless();
  }

  byte[] bytes() {
    return Json.write(json).getBytes(UTF_8);
  }
}
