package dev.toolrack.server;

import dev.toolrack.json.Json;
import io.vertx.core.Future;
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

  static Refusal wrongKey() {
    return new Refusal(401, "The API key is wrong or was revoked.");
  }

  static Refusal notFound(String kind, String name) {
    return new Refusal(404, "There is no " + kind + " " + Json.write(name) + ".");
  }

  static Refusal internal() {
    return new Refusal(500, "Internal error. The server's log has the cause.");
  }

  static Refusal shuttingDown() {
    return new Refusal(503, "The server is shutting down. Nothing was run. Try again shortly.");
  }

  /** Answers in the form that the clients of the request's path show to their users. */
  Future<Void> send(HttpServerRequest request) {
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
    boolean admin = (request.path() + "/").startsWith("/api/");
    return response
        .putHeader("Content-Type", admin ? "application/problem+json" : "application/json")
        .end(admin ? asProblem(response.getStatusMessage()) : asJsonRpcError())
        .onComplete(
            sent -> {
              if (hangUp) {
                request.connection().close();
              }
            });
  }

  /** RFC 9457. The type {@code about:blank} says that the status is all there is to match on. */
  private String asProblem(String title) {
    return "{\"type\":\"about:blank\",\"title\":%s,\"status\":%s,\"detail\":%s}"
        .formatted(Json.write(title), status, Json.write(getMessage()));
  }

  private String asJsonRpcError() {
    return "{\"jsonrpc\":\"2.0\",\"error\":{\"code\":%s,\"message\":%s}}"
        .formatted(status == 503 ? -31000 : -32600, Json.write(getMessage()));
  }
}
