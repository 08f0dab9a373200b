package dev.toolrack.http;

import java.io.IOException;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Collects a response body within a size cap and a deadline.
 *
 * <p>The JDK's request timeout ends with the headers. So {@code send} is made to return at that
 * point, and the calling thread waits for the body itself, which needs no timer. Giving up cancels
 * the subscription, and that is what closes the socket.
 *
 * <p>It subscribes to the JDK's own publisher, since the JDK hands a {@code BodySubscriber} that is
 * not one of its own to another thread, which costs a tenth of a call.
 */
final class BoundedBody implements Flow.Subscriber<List<ByteBuffer>> {
  private final int maxBytes;
  private final CompletableFuture<byte[]> complete = new CompletableFuture<>();
  private volatile Flow.@Nullable Subscription subscription;
  private byte[] buffer = new byte[0];
  private int size;

  private BoundedBody(int maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** Waits for the whole body. However this ends, nothing more is read afterwards. */
  static byte[] read(Flow.Publisher<List<ByteBuffer>> source, Deadline deadline, int maxBytes)
      throws IOException, InterruptedException {
    BoundedBody body = new BoundedBody(maxBytes);
    source.subscribe(body);
    return body.await(deadline);
  }

  /** Closes the socket of a response that arrives just as its caller gives up, as the JDK won't. */
  static void discard(CompletionStage<Flow.Publisher<List<ByteBuffer>>> late) {
    BoundedBody body = new BoundedBody(0);
    body.complete.cancel(false);
    late.thenAccept(source -> source.subscribe(body));
  }

  private byte[] await(Deadline deadline) throws IOException, InterruptedException {
    try {
      return complete.get(deadline.nanosLeft(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    } catch (TimeoutException e) {
      throw new HttpTimeoutException("response body timed out");
    } finally {
      if (!complete.isDone() && complete.cancel(false)) {
        cancel();
      }
    }
  }

  private void cancel() {
    Flow.Subscription current = subscription;
    if (current != null) {
      current.cancel();
    }
  }

  @Override
  public void onSubscribe(Flow.Subscription given) {
    subscription = given;
    // The caller may have given up before there was a subscription to cancel.
    if (complete.isDone()) {
      given.cancel();
    } else {
      given.request(Long.MAX_VALUE);
    }
  }

  @Override
  public void onNext(List<ByteBuffer> chunks) {
    for (ByteBuffer chunk : chunks) {
      int length = chunk.remaining();
      if (length > maxBytes - size) {
        complete.completeExceptionally(new TooLargeException());
        cancel();
        return;
      }
      if (length > buffer.length - size) {
        buffer =
            Arrays.copyOf(buffer, (int) Math.min(Math.max(2L * size, size + length), maxBytes));
      }
      chunk.get(buffer, size, length);
      size += length;
    }
  }

  @Override
  public void onError(Throwable failure) {
    complete.completeExceptionally(failure);
  }

  @Override
  public void onComplete() {
    complete.complete(size == buffer.length ? buffer : Arrays.copyOf(buffer, size));
  }

  /** A body is over the cap, as it was sent or once decompressed. */
  static final class TooLargeException extends IOException {}
}
