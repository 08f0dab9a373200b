package dev.toolrack.http;

import static java.util.Objects.requireNonNull;

import dev.toolrack.http.AnswerMemory.NoRoomException;
import java.io.IOException;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Collects a response body within a size cap, a deadline and the rack's memory for answers.
 *
 * <p>The JDK's request timeout ends with the headers. So {@code send} is made to return at that
 * point, and the calling thread waits for the body itself, which needs no timer. Giving up cancels
 * the subscription, and that is what closes the socket.
 *
 * <p>The client's threads only fill the room that the buffer has. When it is full they ask for no
 * more, which leaves the rest in the socket, and the calling thread waits for memory and goes on.
 * So the two never use the buffer at once, and a small body wakes the calling thread only once.
 *
 * <p>It subscribes to the JDK's own publisher, since the JDK hands a {@code BodySubscriber} that is
 * not one of its own to another thread, which costs a tenth of a call.
 */
final class BoundedBody implements Flow.Subscriber<List<ByteBuffer>> {
  private final AnswerBuffer buffer;

  /** Wakes the calling thread. Unlike a queue or a future, it works when the heap is full. */
  private final Semaphore news = new Semaphore(0);

  private volatile Flow.@Nullable Subscription subscription;
  private volatile @Nullable List<ByteBuffer> overflow;
  private volatile @Nullable Throwable ownFailure;
  private volatile @Nullable Throwable clientFailure;
  private volatile boolean ended;
  private volatile boolean abandoned;

  private BoundedBody(AnswerBuffer buffer) {
    this.buffer = buffer;
  }

  /** Waits for the whole body. However this ends, nothing more is read afterwards. */
  static byte[] read(
      Flow.Publisher<List<ByteBuffer>> source, AnswerBuffer buffer, Deadline deadline)
      throws IOException, NoRoomException, InterruptedException {
    BoundedBody body = new BoundedBody(buffer);
    try {
      source.subscribe(body);
      return body.await(deadline);
    } finally {
      body.abandon();
    }
  }

  /** Closes the socket of a response that arrives just as its caller gives up, as the JDK won't. */
  static void discard(CompletionStage<Flow.Publisher<List<ByteBuffer>>> late, AnswerMemory memory) {
    BoundedBody body = new BoundedBody(new AnswerBuffer(memory, 0, 0));
    body.abandon();
    late.thenAccept(source -> source.subscribe(body));
  }

  private byte[] await(Deadline deadline)
      throws IOException, NoRoomException, InterruptedException {
    while (news.tryAcquire(deadline.nanosLeft(), TimeUnit.NANOSECONDS)) {
      boolean last = ended; // Read first, so that no chunk or failure before the end is missed.
      throwAnyFailure();
      List<ByteBuffer> chunks = overflow;
      if (chunks != null) {
        overflow = null;
        buffer.makeRoomFor(size(chunks));
        addAndAskForMore(chunks);
      }
      if (last) {
        return buffer.toArray();
      }
    }
    throw new HttpTimeoutException("response body timed out");
  }

  private void throwAnyFailure() throws IOException {
    Throwable own = ownFailure;
    if (own != null) {
      AttemptFailure.rethrowAnyError(own);
      throw new IllegalStateException("could not collect the response body", own);
    }
    Throwable failure = clientFailure;
    if (failure != null) {
      AttemptFailure.rethrowAnyError(failure);
      throw failure instanceof IOException broken ? broken : new IOException(failure);
    }
  }

  private void addAndAskForMore(List<ByteBuffer> chunks) {
    chunks.forEach(buffer::add);
    if (!ended) {
      requireNonNull(subscription).request(1);
    }
  }

  private static long size(List<ByteBuffer> chunks) {
    long size = 0;
    for (ByteBuffer chunk : chunks) {
      size += chunk.remaining();
    }
    return size;
  }

  private void abandon() {
    abandoned = true;
    Flow.Subscription current = subscription;
    if (current != null && !ended) {
      current.cancel();
    }
  }

  @Override
  public void onSubscribe(Flow.Subscription given) {
    subscription = given;
    // The caller may have given up before there was a subscription to cancel.
    if (abandoned) {
      given.cancel();
    } else {
      given.request(1);
    }
  }

  @Override
  public void onNext(List<ByteBuffer> chunks) {
    try {
      if (buffer.hasRoomFor(size(chunks))) {
        addAndAskForMore(chunks);
        return;
      }
      overflow = chunks;
    } catch (RuntimeException | Error e) {
      ownFailure = e; // The JDK would report it as a broken connection, or carry on without it.
    }
    news.release();
  }

  @Override
  public void onError(Throwable failure) {
    clientFailure = failure;
    onComplete();
  }

  @Override
  public void onComplete() {
    ended = true;
    news.release();
  }
}
