package dev.toolrack.server;

import dev.toolrack.json.Json;
import dev.toolrack.mcp.memory.BodyException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import org.jspecify.annotations.Nullable;

/** Ends a request with an error status, before any route has taken it over. */
final class StatusException extends RuntimeException {
  /** A client that is still sending would lose the answer if we hung up at once. */
  private static final long MAX_DISCARDED_BYTES = 32 << 20;

  private static final long MAX_DISCARD_MILLIS = 30_000;

  private final int status;
  private final @Nullable String challenge;

  StatusException(int status, String message) {
    this(status, message, status == 401 ? "Bearer realm=\"toolrack\"" : null);
  }

  StatusException(int status, String message, @Nullable String challenge) {
    super(message, null, false, false);
    this.status = status;
    this.challenge = challenge;
  }

  int status() {
    return status;
  }

  /** Returns the answer to whatever was thrown, and logs it if it is the server's own fault. */
  static StatusException of(@Nullable Throwable failure) {
    if (failure instanceof StatusException refusal) {
      return refusal;
    }
    if (failure instanceof BodyException refused) {
      return new StatusException(refused.status(), String.valueOf(refused.getMessage()));
    }
    System.getLogger("dev.toolrack.server")
        .log(System.Logger.Level.WARNING, "A request failed", failure);
    return internal();
  }

  static StatusException wrongKey() {
    return new StatusException(401, "The API key is wrong or was revoked.");
  }

  static StatusException notFound(String kind, String name) {
    return new StatusException(404, "There is no " + kind + " " + Json.write(name) + ".");
  }

  static StatusException internal() {
    return new StatusException(500, "Internal error. The server's log has the cause.");
  }

  static StatusException shuttingDown() {
    return new StatusException(
        503, "The server is shutting down. Nothing was run. Try again shortly.");
  }

  /** Answers in the form that the clients of the request's path show to their users. */
  Future<Void> send(HttpServerRequest request) {
    HttpServerResponse response = request.response().setStatusCode(status);
    if (challenge != null) {
      response.putHeader("WWW-Authenticate", challenge);
    } else if (status == 503) {
      response.putHeader("Retry-After", "1");
    }
    // A client that waits for leave to send its body would send the next request in its place.
    boolean waiting = request.headers().contains("Expect") && request.bytesRead() == 0;
    boolean hangUp = waiting || status == 503 || status == 408;
    if (hangUp) {
      response.putHeader("Connection", "close");
    }
    Future<Void> discarded =
        request.isEnded() || waiting ? Future.succeededFuture() : discardBody(request);
    boolean admin = (request.path() + "/").startsWith("/api/");
    return response
        .putHeader("Content-Type", admin ? "application/problem+json" : "application/json")
        .end(admin ? asProblem(response.getStatusMessage()) : asJsonRpcError())
        .onComplete(
            sent -> {
              if (hangUp) {
                discarded.onSuccess(ended -> request.connection().close());
              }
            });
  }

  /** Succeeds when the body has ended. Closes the connection if that takes too long. */
  private static Future<Void> discardBody(HttpServerRequest request) {
    Vertx vertx = Vertx.currentContext().owner();
    long timer = vertx.setTimer(MAX_DISCARD_MILLIS, late -> request.connection().close());
    Promise<Void> ended = Promise.promise();
    long read = request.bytesRead();
    request
        .exceptionHandler(ended::tryFail)
        .endHandler(ended::tryComplete)
        .handler(
            discarded -> {
              if (request.bytesRead() - read > MAX_DISCARDED_BYTES) {
                request.connection().close();
              }
            });
    return ended.future().onComplete(outcome -> vertx.cancelTimer(timer));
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
