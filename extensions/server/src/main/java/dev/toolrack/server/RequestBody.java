package dev.toolrack.server;

import dev.toolrack.mcp.memory.BodyException;
import dev.toolrack.mcp.memory.IncomingBody;
import dev.toolrack.mcp.memory.MemoryBudgets;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.function.Consumer;

/** Feeds a request's body to an upload, and refuses the request as soon as the upload fails. */
final class RequestBody {
  private final HttpServerRequest request;
  private final IncomingBody upload;
  private boolean over;

  private RequestBody(HttpServerRequest request, IncomingBody upload) {
    this.request = request;
    this.upload = upload;
  }

  /**
   * Hands the upload to {@code then} on the event loop once the input has ended, or never if it
   * fails first. {@code then} may throw a {@link StatusException}.
   */
  static void read(
      HttpServerRequest request,
      Access access,
      MemoryBudgets budgets,
      int limit,
      Consumer<IncomingBody> then) {
    String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    IncomingBody upload =
        budgets.upload(
            access.caller().qualifiedId(), declared == null ? -1 : Long.parseLong(declared), limit);
    RequestBody body = new RequestBody(request, upload);
    if (body.refuseIfFailed()) {
      return;
    }
    if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
      request.response().writeContinue();
    }
    Context loop = Vertx.currentContext();
    upload.onTimeout(() -> loop.runOnContext(turn -> body.refuseIfFailed()));
    request
        .exceptionHandler(body::fail)
        .handler(body::add)
        .endHandler(end -> body.end(access, then));
  }

  private void add(Buffer part) {
    try {
      upload.add(part.getBytes(), part.length());
    } catch (Throwable e) {
      // Vert.x would only log it, and go on to the next part.
      upload.readFailed(e);
    }
    refuseIfFailed();
  }

  /** The client has left, or what it sends can no longer be read. */
  private void fail(Throwable cause) {
    over = true;
    upload.abandon();
    request.connection().close();
  }

  private boolean refuseIfFailed() {
    BodyException failure = upload.failure();
    if (failure != null && !over) {
      over = true;
      upload.abandon();
      if (!request.response().closed()) {
        StatusException.of(failure).send(request);
      }
    }
    return over;
  }

  private void end(Access access, Consumer<IncomingBody> then) {
    if (refuseIfFailed()) {
      return;
    }
    over = true;
    try {
      // A slow body must not carry a request past its key's revocation or its toolset's removal.
      access.checkStillValid();
      then.accept(upload);
    } catch (Throwable e) {
      StatusException.of(e).send(request);
    } finally {
      upload.abandon();
    }
  }
}
