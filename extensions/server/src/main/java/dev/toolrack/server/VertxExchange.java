package dev.toolrack.server;

import dev.toolrack.mcp.McpExchange;
import io.vertx.core.Context;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A Vert.x request as the MCP endpoint sees it. Every write goes through the request's event loop.
 */
final class VertxExchange implements McpExchange {
  private final Context loop = Vertx.currentContext();
  private final HttpServerRequest request;
  private final MultiMap headers;
  private final Access access;
  private final SlicedResponse body;

  private int status;
  private @Nullable Map<String, String> head;

  VertxExchange(HttpServerRequest request, Access access) {
    this.request = request;
    this.headers = request.headers();
    this.access = access;
    this.body = new SlicedResponse(loop, request);
  }

  @Override
  public String method() {
    return request.method().name();
  }

  @Override
  public @Nullable String header(String name) {
    return joined(headers, name);
  }

  /** Returns a header, with commas between its values if it is repeated, or null. */
  static @Nullable String joined(MultiMap headers, String name) {
    List<String> values = headers.getAll(name);
    return values.isEmpty() ? null : values.size() == 1 ? values.get(0) : String.join(", ", values);
  }

  @Override
  public void head(int status, Map<String, String> headers) {
    this.status = status;
    this.head = headers;
  }

  @Override
  public CompletionStage<?> write(byte[] bytes, boolean last) {
    CompletableFuture<Boolean> written = new CompletableFuture<>();
    loop.runOnContext(
        turn -> {
          try {
            HttpServerResponse response = request.response();
            if (head != null) {
              response.setStatusCode(status).setChunked(!last);
              head.forEach(response::putHeader);
              head = null;
            }
            body.write(bytes, last)
                .onComplete(done -> written.complete(true), written::completeExceptionally);
          } catch (RuntimeException | OutOfMemoryError e) {
            written.completeExceptionally(e);
          }
        });
    return written;
  }

  @Override
  public void abort() {
    loop.runOnContext(turn -> body.abort());
  }

  @Override
  public boolean isStillAuthorized() {
    return access.isStillValid();
  }

  @Override
  public boolean mayKeepListening() {
    return !access.hasExpired();
  }
}
