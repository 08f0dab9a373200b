package dev.toolrack.mcp;

import dev.toolrack.mcp.memory.BodyException;
import dev.toolrack.mcp.wire.Revision;
import org.jspecify.annotations.Nullable;

/** A JSON-RPC error, with the status that it has on HTTP. */
final class RpcException extends RuntimeException {
  private final int status;
  private final int code;
  private final @Nullable String data;

  private RpcException(int status, int code, String message, @Nullable String data) {
    super(message, null, false, false);
    this.status = status;
    this.code = code;
    this.data = data;
  }

  static RpcException parseError(String message) {
    return new RpcException(400, -32700, message, null);
  }

  static RpcException invalidRequest(String message) {
    return invalidRequest(400, message);
  }

  static RpcException invalidRequest(int status, String message) {
    return new RpcException(status, -32600, message, null);
  }

  static RpcException of(BodyException refusal) {
    String message = String.valueOf(refusal.getMessage());
    return refusal.status() == 503
        ? unavailable(message)
        : invalidRequest(refusal.status(), message);
  }

  static RpcException methodNotFound(Revision revision, String method) {
    // To an older client, 404 means that its session has expired.
    return new RpcException(
        revision.isStateless() ? 404 : 200,
        -32601,
        "Method not found in MCP "
            + revision.date()
            + ": "
            + MessageWriter.brief(method)
            + ". This server offers only tools.",
        null);
  }

  static RpcException invalidParams(String message) {
    return new RpcException(200, -32602, message, null);
  }

  static RpcException missingMeta(String key) {
    return new RpcException(
        400,
        -32602,
        "params._meta lacks "
            + key
            + ". Send it with each request, or begin with initialize for MCP 2025-11-25 or earlier.",
        null);
  }

  static RpcException internal() {
    return new RpcException(500, -32603, "Internal error. The server's log has the cause.", null);
  }

  static RpcException headerMismatch(String header, String problem) {
    return new RpcException(400, -32020, "The header " + header + " " + problem + ".", null);
  }

  static RpcException unsupportedVersion(String requested) {
    String data =
        "{\"supported\":"
            + Revision.ALL_AS_JSON
            + ",\"requested\":"
            + MessageWriter.quote(MessageWriter.brief(requested))
            + "}";
    return new RpcException(400, -32022, "Unsupported protocol version", data);
  }

  /** MCP has no code for this, and asks for one outside the range that JSON-RPC reserves. */
  static RpcException unavailable(String message) {
    return new RpcException(503, -31000, message, null);
  }

  /** The cause stays in the log, since it may name the database. */
  static RpcException storeUnavailable() {
    return unavailable(
        "The server cannot read its store at the moment. Nothing was run. Try again shortly.");
  }

  /** Not 401, on which a client gets new credentials and repeats what may have had an effect. */
  static RpcException revoked(String message) {
    return new RpcException(200, -31001, message, null);
  }

  int status() {
    return status;
  }

  /** Returns the response. MCP leaves out an id that could not be read, where JSON-RPC has null. */
  String response(@Nullable String id) {
    return "{\"jsonrpc\":\"2.0\","
        + (id == null ? "" : "\"id\":" + id + ",")
        + "\"error\":{\"code\":"
        + code
        + ",\"message\":"
        + MessageWriter.quote(String.valueOf(getMessage()))
        + (data == null ? "" : ",\"data\":" + data)
        + "}}";
  }
}
