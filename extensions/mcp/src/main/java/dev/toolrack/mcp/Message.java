package dev.toolrack.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * One message from a client, not yet checked. Ids and tokens are given as JSON text, ready to be
 * compared and echoed.
 *
 * @param root the message without the contents of its arrays and its arguments
 * @param arguments the object {@code params.arguments} exactly as it was written
 * @param unreadable why the rest of the message could not be read
 */
record Message(JsonNode root, String arguments, @Nullable RpcException unreadable) {
  static final String VERSION = "io.modelcontextprotocol/protocolVersion";
  static final String CAPABILITIES = "io.modelcontextprotocol/clientCapabilities";

  /** An id is held, and repeated in every notification, for as long as its request is open. */
  private static final int MAX_ID_CHARS = 1024;

  /** Throws unless this is a request or a notification. */
  void check() {
    if (unreadable != null) {
      throw unreadable;
    }
    if (!"2.0".equals(root.path("jsonrpc").textValue())) {
      throw RpcException.invalidRequest("A message must be an object with \"jsonrpc\": \"2.0\".");
    }
    if (!root.path("method").isTextual()) {
      throw RpcException.invalidRequest("method must be a string.");
    }
    if (root.has("id") && id() == null) {
      throw RpcException.invalidRequest(
          "id must be an integer, or a string of at most " + MAX_ID_CHARS + " characters.");
    }
    if (root.has("id") && root.hasNonNull("params") && !params().isObject()) {
      throw RpcException.invalidRequest("params must be an object.");
    }
  }

  /** Whether this answers a request. Answering an answer could go on for ever. */
  boolean isResponse() {
    return unreadable == null && !root.has("method") && (root.has("result") || root.has("error"));
  }

  @Nullable String id() {
    return token(root.path("id"));
  }

  String method() {
    return root.path("method").asText();
  }

  JsonNode params() {
    return root.path("params");
  }

  JsonNode meta(String key) {
    return params().path("_meta").path(key);
  }

  /** Returns the revision that the message itself names, as stateless ones do. */
  @Nullable String declaredVersion() {
    return meta(VERSION).textValue();
  }

  String requiredText(String parameter) {
    String text = params().path(parameter).textValue();
    if (text == null) {
      throw RpcException.invalidParams("params." + parameter + " must be a string.");
    }
    return text;
  }

  static @Nullable String token(JsonNode node) {
    if (node.isIntegralNumber()) {
      return node.asText();
    }
    return node.isTextual() && node.asText().length() <= MAX_ID_CHARS
        ? MessageWriter.quote(node.asText())
        : null;
  }
}
