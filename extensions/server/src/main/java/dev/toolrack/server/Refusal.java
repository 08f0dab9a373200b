package dev.toolrack.server;

import dev.toolrack.json.Json;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;

/** Ends a request with an error status, before any route has taken it over. */
final class Refusal extends RuntimeException {
  /** A client that is still sending would lose the answer if we hung up at once. */
  private static final long MAX_DISCARDED_BYTES = 32 << 20;

  private final int status;

  Refusal(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  /** Answers as a JSON-RPC error, which MCP clients show to their users. */
  void send(HttpServerRequest request) {
    HttpServerResponse response = request.response().setStatusCode(status);
    if (status == 401) {
      response.putHeader("WWW-Authenticate", "Bearer realm=\"toolrack\"");
    } else if (status == 503) {
      response.putHeader("Retry-After", "1");
    }
    // A client that waits for leave to send its body would send the next request in its place.
    boolean hangUp = status == 503 || request.headers().contains("Expect");
    if (hangUp) {
      response.putHeader("Connection", "close");
    }
    if (!request.isEnded()) {
      long read = request.bytesRead();
      request
          .endHandler(null)
          .handler(
              discarded -> {
                if (request.bytesRead() - read > MAX_DISCARDED_BYTES) {
                  request.connection().close();
                }
              });
    }
    int code = status == 503 ? -31000 : -32600;
    response
        .putHeader("Content-Type", "application/json")
        .end(
            "{\"jsonrpc\":\"2.0\",\"error\":{\"code\":"
                + code
                + ",\"message\":"
                + Json.write(getMessage())
                + "}}")
        .onComplete(
            sent -> {
              if (hangUp) {
                request.connection().close();
              }
            });
  }
}
