package dev.toolrack.mcp.servlet;

import dev.toolrack.ToolView;
import dev.toolrack.mcp.McpEndpoint;
import dev.toolrack.mcp.memory.IncomingBody;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Reads a request's body without blocking, so that a slow client holds no thread, and hands it to
 * the endpoint once it is whole or refused.
 */
final class ServletBody implements ReadListener {
  private static final int BUFFER_BYTES = 8 << 10;

  /** How much of a refused body is read, so that a client which is sending gets its answer. */
  private static final long MAX_DISCARDED_BYTES = 32 << 20;

  private final McpEndpoint endpoint;
  private final ToolView view;
  private final ServletInputStream in;
  private final boolean replaced;
  private final long declared;
  private final IncomingBody upload;
  private final ServletExchange exchange;
  private final AtomicBoolean handedOver = new AtomicBoolean();
  private long discarded;

  ServletBody(
      HttpServletRequest request,
      HttpServletResponse response,
      McpEndpoint endpoint,
      ToolView view,
      int limit)
      throws IOException {
    this.endpoint = endpoint;
    this.view = view;
    this.in = request.getInputStream();
    this.replaced = isReplaced(request, in);
    // A filter's stream, such as one that decompresses, need not have the declared length.
    this.declared = replaced ? -1 : request.getContentLengthLong();
    this.upload = endpoint.budgets().upload(view.caller().qualifiedId(), declared, limit);
    this.exchange = new ServletExchange(request, response);
  }

  /** Returns whether a filter has put a stream of its own in place of the container's. */
  @SuppressWarnings("ReferenceEquality") // It is the very same stream that matters.
  private static boolean isReplaced(ServletRequest request, ServletInputStream in)
      throws IOException {
    ServletRequest original = request;
    while (original instanceof ServletRequestWrapper wrapper) {
      original = wrapper.getRequest();
    }
    try {
      return original.getInputStream() != in;
    } catch (IllegalStateException readAsText) {
      return true;
    }
  }

  void read() {
    if (replaced || in.isFinished()) {
      readBlocking();
      return;
    }
    exchange.onDisconnect(upload::abandon);
    exchange.keepReading();
    exchange.listen();
    upload.onTimeout(() -> exchange.runInContainer(this::finish));
    in.setReadListener(this);
    if (upload.failure() != null) {
      handOver();
    }
  }

  /** Few streams of filters ever call a listener, and most hold the whole body already. */
  private void readBlocking() {
    // The clock frees the memory. Only the container's own timeout can free this thread.
    upload.onTimeout(() -> {});
    try {
      byte[] buffer = newBuffer();
      for (int count = 0; count >= 0 && upload.failure() == null; count = in.read(buffer)) {
        upload.add(buffer, count);
      }
    } catch (Throwable e) {
      upload.readFailed(e);
    }
    exchange.listen();
    finish();
  }

  private byte[] newBuffer() {
    return new byte[declared < 0 || declared >= BUFFER_BYTES ? BUFFER_BYTES : (int) declared + 1];
  }

  @Override
  public void onDataAvailable() throws IOException {
    try {
      byte[] buffer = newBuffer();
      while (discarded <= MAX_DISCARDED_BYTES && !in.isFinished() && in.isReady()) {
        int count = in.read(buffer);
        if (count < 0) {
          return;
        }
        upload.add(buffer, count);
        if (upload.failure() != null) {
          discarded += count;
          handOver();
        }
      }
      if (discarded > MAX_DISCARDED_BYTES) {
        finish();
      }
    } catch (OutOfMemoryError e) {
      upload.readFailed(e);
      finish();
    }
  }

  @Override
  public void onAllDataRead() {
    finish();
  }

  @Override
  public void onError(Throwable failure) {
    upload.abandon();
    exchange.abort();
  }

  private void finish() {
    exchange.stopReading();
    handOver();
    upload.abandon();
  }

  private void handOver() {
    if (handedOver.compareAndSet(false, true)) {
      Runnable disconnected = endpoint.handleUpload(view, upload, exchange);
      exchange.onDisconnect(
          () -> {
            upload.abandon();
            disconnected.run();
          });
    }
  }
}
