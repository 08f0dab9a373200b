package dev.toolrack.server;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.Arrays;
import java.util.function.Consumer;

/** Collects a request's body, and refuses it as soon as it is known to be over a limit. */
final class RequestBody {
  private final HttpServerRequest request;
  private final int limit;
  private byte[] bytes = {};
  private int length;

  private RequestBody(HttpServerRequest request, int limit) {
    this.request = request;
    this.limit = limit;
  }

  /** Hands the whole body to {@code then} on the event loop, or never if it is cut short. */
  static void read(HttpServerRequest request, int limit, Consumer<byte[]> then) {
    RequestBody body = new RequestBody(request, limit);
    String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    if (declared != null && Long.parseLong(declared) > limit) {
      throw body.tooLarge();
    }
    if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
      request.response().writeContinue();
    }
    request.handler(body::add).endHandler(end -> then.accept(body.take()));
  }

  private void add(Buffer part) {
    int total = length + part.length();
    if (total > limit) {
      tooLarge().send(request);
      return;
    }
    if (total > bytes.length) {
      // Not the declared length, which would let a client reserve memory by merely asking.
      bytes = Arrays.copyOf(bytes, (int) Math.min(limit, Math.max(total, 2L * length)));
    }
    part.getBytes(bytes, length);
    length = total;
  }

  private byte[] take() {
    byte[] whole = length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
    bytes = new byte[0];
    return whole;
  }

  private Refusal tooLarge() {
    return new Refusal(413, "The message is over the limit of " + limit + " bytes.");
  }
}
