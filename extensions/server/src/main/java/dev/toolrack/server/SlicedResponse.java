package dev.toolrack.server;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.nio.channels.ClosedChannelException;

/**
 * Writes a response's body a slice at a time. Netty copies what it is given, and keeps the copy for
 * a client that does not read even after the connection is told to close. Use it on the event loop.
 */
final class SlicedResponse {
  private static final int SLICE = 64 << 10;
  private static final byte[] NOTHING = {};

  private final Context loop;
  private final HttpServerRequest request;
  private byte[] bytes = NOTHING;
  private boolean aborted;
  private Promise<Void> written = Promise.promise();

  SlicedResponse(Context loop, HttpServerRequest request) {
    this.loop = loop;
    this.request = request;
  }

  /** Writes the whole body, or part of a chunked one. The write before must be complete. */
  Future<Void> write(byte[] part, boolean last) {
    if (aborted) {
      return Future.failedFuture(new ClosedChannelException());
    }
    HttpServerResponse response = request.response();
    if (part.length <= SLICE) {
      Buffer whole = Buffer.buffer(part);
      return last ? response.end(whole) : response.write(whole);
    }
    if (!response.isChunked()) {
      response.putHeader(HttpHeaders.CONTENT_LENGTH, Integer.toString(part.length));
    }
    bytes = part;
    written = Promise.promise();
    writeFrom(0, last);
    return written.future();
  }

  private void writeFrom(int start, boolean last) {
    if (aborted) {
      return;
    }
    try {
      int count = Math.min(SLICE, bytes.length - start);
      Buffer slice = Buffer.buffer(count).appendBytes(bytes, start, count);
      HttpServerResponse response = request.response();
      if (start + count < bytes.length) {
        // Yielding between slices lets the loop serve its other connections.
        response
            .write(slice)
            .onComplete(
                done -> loop.runOnContext(turn -> writeFrom(start + count, last)), e -> abort());
      } else {
        bytes = NOTHING;
        (last ? response.end(slice) : response.write(slice))
            .onComplete(done -> written.tryComplete(), e -> abort());
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      abort();
    }
  }

  /** Lets go of what is unwritten, and closes the connection. */
  void abort() {
    aborted = true;
    bytes = NOTHING;
    written.tryFail(new ClosedChannelException());
    request.connection().close();
  }
}
