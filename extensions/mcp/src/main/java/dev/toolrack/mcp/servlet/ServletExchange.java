package dev.toolrack.mcp.servlet;

import dev.toolrack.mcp.McpExchange;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * An asynchronous request with non-blocking output, so that a client which stops reading holds no
 * thread. A container reuses its request and response objects, so neither is touched after the end.
 */
final class ServletExchange implements McpExchange, WriteListener, AsyncListener {
  private enum Step {
    IDLE,
    WRITE,
    FLUSH,
    FINISH
  }

  /**
   * Less than a container's own buffer. If a response is ended while more than that is waiting,
   * Tomcat sends the end before the rest, and the client reads garbage.
   */
  private static final int SLICE = 4096;

  private static final byte[] NOTHING = {};

  private final String method;
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final HttpServletResponse response;
  private final AsyncContext async;
  private final ServletOutputStream out;

  private Runnable onDisconnect = () -> {};
  private boolean ready;
  private boolean reading;
  private boolean answered;
  private boolean ended;
  private int status;
  private @Nullable Map<String, String> head;
  private Step step = Step.IDLE;
  private byte[] bytes = NOTHING;
  private int sent;
  private boolean last;
  private CompletableFuture<Boolean> written = new CompletableFuture<>();

  ServletExchange(HttpServletRequest request, HttpServletResponse response) throws IOException {
    this.method = request.getMethod();
    for (String name : Collections.list(request.getHeaderNames())) {
      headers.put(name, String.join(", ", Collections.list(request.getHeaders(name))));
    }
    this.response = response;
    this.async = request.startAsync(request, response);
    this.out = response.getOutputStream();
  }

  void listen() {
    async.setTimeout(0);
    async.addListener(this);
    out.setWriteListener(this);
  }

  /** Sets what to run if the client leaves, and runs it now if the client has left. */
  void onDisconnect(Runnable action) {
    synchronized (this) {
      onDisconnect = action;
      if (!ended || answered) {
        return;
      }
    }
    action.run();
  }

  /** Runs a task on one of the container's threads, unless the exchange has ended. */
  void runInContainer(Runnable task) {
    try {
      synchronized (this) {
        if (ended) {
          return;
        }
      }
      async.start(task);
    } catch (IllegalStateException endedMeanwhile) {
      abort();
    }
  }

  /**
   * Keeps the request open after its answer, until {@link #stopReading}. A client that is still
   * sending would lose the answer if the container hung up.
   */
  synchronized void keepReading() {
    reading = true;
  }

  void stopReading() {
    boolean done;
    synchronized (this) {
      reading = false;
      done = answered;
    }
    if (done) {
      abort();
    }
  }

  @Override
  public String method() {
    return method;
  }

  @Override
  public @Nullable String header(String name) {
    return headers.get(name);
  }

  @Override
  public synchronized void head(int status, Map<String, String> headers) {
    this.status = status;
    this.head = headers;
  }

  @Override
  public CompletionStage<?> write(byte[] bytes, boolean last) {
    CompletableFuture<Boolean> stage = new CompletableFuture<>();
    synchronized (this) {
      if (ended) {
        return CompletableFuture.failedStage(new ClosedChannelException());
      }
      this.bytes = bytes;
      this.sent = 0;
      this.last = last;
      this.written = stage;
      this.step = Step.WRITE;
      if (!ready) {
        return stage;
      }
    }
    // Containers differ in what another thread may do to a response, so one of theirs writes.
    async.start(this::onWritePossible);
    return stage;
  }

  @Override
  public void onWritePossible() {
    CompletableFuture<Boolean> done;
    try {
      done = advance();
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      abort();
      return;
    }
    if (done != null) {
      done.complete(true);
    }
  }

  /** Goes as far as the container allows. Returns the write's stage if it is now complete. */
  private synchronized @Nullable CompletableFuture<Boolean> advance() throws IOException {
    ready = true;
    while (!ended && step != Step.IDLE && out.isReady()) {
      if (step == Step.WRITE) {
        writeHead();
        int count = Math.min(SLICE, bytes.length - sent);
        out.write(bytes, sent, count);
        sent += count;
        step = last && !reading && sent == bytes.length ? Step.FINISH : Step.FLUSH;
      } else if (step == Step.FLUSH) {
        out.flush();
        step = sent < bytes.length ? Step.WRITE : Step.FINISH;
      } else {
        step = Step.IDLE;
        bytes = NOTHING;
        answered = last;
        if (last && !reading) {
          ended = true;
          async.complete();
        }
        return written;
      }
    }
    return null;
  }

  private void writeHead() {
    if (head != null) {
      response.setStatus(status);
      head.forEach(response::setHeader);
      if (last) {
        response.setContentLength(bytes.length);
      }
      head = null;
    }
  }

  @Override
  public void abort() {
    if (end()) {
      try {
        async.complete();
      } catch (IllegalStateException alreadyEnded) {
        // The container noticed the same failure and got there first.
      }
    }
  }

  private boolean end() {
    Runnable action;
    CompletableFuture<Boolean> unfinished;
    synchronized (this) {
      if (ended) {
        return false;
      }
      ended = true;
      bytes = NOTHING;
      action = onDisconnect;
      unfinished = written;
    }
    action.run();
    unfinished.completeExceptionally(new ClosedChannelException());
    return true;
  }

  @Override
  public void onError(Throwable failure) {
    abort();
  }

  @Override
  public void onError(AsyncEvent event) {
    abort();
  }

  @Override
  public void onTimeout(AsyncEvent event) {
    abort();
  }

  @Override
  public void onComplete(AsyncEvent event) {
    end();
  }

  @Override
  public void onStartAsync(AsyncEvent event) {}
}
