package dev.toolrack.mcptarget;

import java.io.ByteArrayOutputStream;
import java.net.http.HttpResponse.BodySubscriber;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The body of one response, read by the call's thread within its limits, a chunk at a time. */
@SuppressWarnings("FutureReturnValueIgnored") // Its futures never fail, and nothing waits for them.
final class ResponseChunks implements BodySubscriber<Boolean>, ByteLines.Source, AutoCloseable {
  /** How much may follow an answer before its connection is not worth keeping. */
  private static final int MAX_TRAILING_CHUNKS = 4;

  private final UpstreamCall call;
  private final BlockingQueue<Optional<List<ByteBuffer>>> arrived = new LinkedBlockingQueue<>();
  private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();

  /** Completes with whether the body came whole. */
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  private boolean released;

  ResponseChunks(UpstreamCall call) {
    this.call = call;
  }

  @Override
  public byte @Nullable [] next() throws UpstreamFailure, InterruptedException {
    Optional<List<ByteBuffer>> next = arrived.poll(call.nanosLeft(), TimeUnit.NANOSECONDS);
    if (next == null) {
      throw call.timeout();
    }
    if (next.isEmpty()) {
      return null;
    }
    int length = next.get().stream().mapToInt(ByteBuffer::remaining).sum();
    call.received(length);
    ByteBuffer all = ByteBuffer.allocate(length);
    next.get().forEach(all::put);
    subscription.join().request(1);
    return all.array();
  }

  byte[] readAll() throws UpstreamFailure, InterruptedException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (byte[] chunk = next(); chunk != null; chunk = next()) {
      body.writeBytes(chunk);
    }
    if (!ended.getNow(false)) {
      throw UpstreamFailure.connectionEnded();
    }
    return body.toByteArray();
  }

  /** Gives the body a second to end by itself, so that its connection can be used again. */
  void release() {
    released = true;
    if (!ended.isDone()) {
      whenSubscribed(flow -> flow.request(MAX_TRAILING_CHUNKS));
      ended.completeOnTimeout(false, 1, TimeUnit.SECONDS).thenAccept(this::cancelUnless);
    }
  }

  /** Drops the connection, unless the body has ended or was released. */
  @Override
  public void close() {
    cancelUnless(released || ended.isDone());
  }

  private void cancelUnless(boolean keep) {
    if (!keep) {
      whenSubscribed(Flow.Subscription::cancel);
    }
  }

  private void whenSubscribed(Consumer<Flow.Subscription> action) {
    subscription.thenAccept(action);
  }

  /** Is complete at once, so that sending returns with the headers. */
  @Override
  public CompletionStage<Boolean> getBody() {
    return CompletableFuture.completedFuture(true);
  }

  @Override
  public void onSubscribe(Flow.Subscription flow) {
    subscription.complete(flow);
    // A short body and its end then arrive without waiting for the call's thread.
    flow.request(2);
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    arrived.add(Optional.of(buffers));
  }

  @Override
  public void onError(Throwable failure) {
    end(false);
  }

  @Override
  public void onComplete() {
    end(true);
  }

  private void end(boolean whole) {
    ended.complete(whole);
    arrived.add(Optional.empty());
  }
}
