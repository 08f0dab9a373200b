package dev.toolrack.server;

import dev.toolrack.DefinitionException;
import dev.toolrack.DuplicateNameException;
import dev.toolrack.ToolException;
import dev.toolrack.UnknownNameException;
import dev.toolrack.mcp.memory.BodyException;
import dev.toolrack.mcp.memory.ByteBudget;
import dev.toolrack.mcp.memory.ByteBudget.Claim;
import dev.toolrack.mcp.memory.ReceivedBody;
import dev.toolrack.share.FairShare;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs admin requests off the event loops, since stores, downloads and tools all block. */
final class AdminWorkers {
  private static final Logger LOG = System.getLogger("dev.toolrack.server");
  private static final long KEY_CHECK_MILLIS = 500;
  private static final Duration LAST_WORDS = Duration.ofSeconds(1);

  private final int maxRequests;
  private final Semaphore places;
  private final FairShare share;
  private final ByteBudget answers;
  private final long writeTimeoutMillis;
  private final Set<Task> running = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(null, task, "toolrack-admin", 0, false);
            thread.setDaemon(true);
            return thread;
          });
  private volatile boolean draining;

  AdminWorkers(int maxRequests, ByteBudget answers, Duration writeTimeout) {
    this.maxRequests = maxRequests;
    this.places = new Semaphore(maxRequests, true);
    this.share = FairShare.ofSlots(maxRequests);
    this.answers = answers;
    this.writeTimeoutMillis = Math.max(1, TimeUnit.MILLISECONDS.convert(writeTimeout));
  }

  /**
   * Answers a request with what the work returns or throws, and releases the body. It is called on
   * the event loop.
   *
   * @throws StatusException if the request cannot be taken
   */
  void answer(
      HttpServerRequest request,
      Access access,
      ReceivedBody body,
      Function<byte[], AdminReply> work) {
    String caller = access.caller().qualifiedId();
    try {
      admit(caller);
    } catch (StatusException refusal) {
      body.claim().release();
      throw refusal;
    }
    new Task(request, caller, body, work).start(access);
  }

  private void admit(String caller) {
    if (draining) {
      throw StatusException.shuttingDown();
    }
    if (share.tryTake(caller, 1)) {
      if (places.tryAcquire()) {
        return;
      }
      share.giveBack(caller, 1);
    }
    throw new StatusException(
        503,
        (places.availablePermits() > 0 ? "This key's share of the limit of " : "The limit of ")
            + maxRequests
            + " admin requests at once is reached. Nothing was run. Try again shortly.");
  }

  /**
   * Takes no more requests, and interrupts those that are still running at a {@link
   * System#nanoTime}.
   */
  void close(long deadline) {
    draining = true;
    try {
      if (!places.tryAcquire(maxRequests, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        stopAll();
        if (!places.tryAcquire(maxRequests, LAST_WORDS.toNanos(), TimeUnit.NANOSECONDS)) {
          LOG.log(Level.WARNING, "An admin request is still running after its interruption");
        }
      }
    } catch (InterruptedException e) {
      stopAll();
      Thread.currentThread().interrupt();
    } finally {
      threads.shutdown();
    }
  }

  private void stopAll() {
    // Not 503, which invites a proxy to repeat a request that may have done something.
    running.forEach(
        task ->
            task.stop(
                new StatusException(
                    500,
                    "The server shut down during the request, which may have had an effect.")));
  }

  private static StatusException refusalFor(@Nullable Throwable failure) {
    if (failure instanceof DefinitionException mistake) {
      int status =
          mistake instanceof DuplicateNameException
              ? 409
              : mistake instanceof UnknownNameException ? 404 : 400;
      return new StatusException(status, String.valueOf(mistake.getMessage()));
    }
    if (failure instanceof ToolException busy) {
      // A script is checked by a worker, before anything is changed.
      return new StatusException(503, String.valueOf(busy.getMessage()));
    }
    return StatusException.of(failure);
  }

  /** One request. It keeps its place until its work has returned and its answer is written. */
  private final class Task {
    private final Context loop = Vertx.currentContext();
    private final HttpServerRequest request;
    private final String caller;
    private final Claim bodyClaim;
    private final Claim answerClaim;
    private final SlicedResponse response;
    private final FutureTask<AdminReply.Encoded> work;
    private final AtomicInteger unfinished = new AtomicInteger(2);
    private long keyCheck;

    Task(
        HttpServerRequest request,
        String caller,
        ReceivedBody body,
        Function<byte[], AdminReply> work) {
      this.request = request;
      this.caller = caller;
      this.bodyClaim = body.claim();
      this.answerClaim = answers.claim(caller);
      this.response = new SlicedResponse(loop, request);
      // A FutureTask lets go of its work, and so of the body, once it has run.
      this.work = new FutureTask<>(() -> encode(work.apply(body.bytes())));
    }

    private AdminReply.Encoded encode(AdminReply reply) {
      AdminReply.Encoded encoded = reply.encode(answerClaim);
      if (encoded != null) {
        return encoded;
      }
      // Only a read gets 503, which invites a proxy to repeat the request.
      throw request.method().equals(HttpMethod.GET)
          ? new StatusException(
              503, "The server has no memory for the answer at the moment. Try again shortly.")
          : new StatusException(
              500,
              "The request ran, but the server had no room for its answer, because of other large"
                  + " answers.");
    }

    void start(Access access) {
      running.add(this);
      keyCheck =
          loop.owner()
              .setPeriodic(
                  KEY_CHECK_MILLIS,
                  tick -> {
                    if (!access.isStillValid()) {
                      stop(
                          new StatusException(
                              401,
                              "The API key was revoked during the request, which may have had an"
                                  + " effect."));
                    }
                  });
      try {
        threads.execute(this::run);
      } catch (RejectedExecutionException | OutOfMemoryError noThread) {
        stop(
            draining ? StatusException.shuttingDown() : StatusException.of(BodyException.noRoom()));
        bodyClaim.release();
        finishOne();
      }
    }

    private void run() {
      try {
        work.run();
        bodyClaim.release();
        if (!work.isCancelled()) {
          AdminReply.Encoded reply = work.get();
          send(to -> reply.send(to.response(), response));
        }
      } catch (ExecutionException | InterruptedException e) {
        send(refusalFor(e.getCause())::send);
      } finally {
        finishOne();
      }
    }

    void stop(StatusException why) {
      if (work.cancel(true)) {
        send(why::send);
      }
    }

    private void send(Function<HttpServerRequest, Future<Void>> answer) {
      loop.runOnContext(
          turn -> {
            loop.owner().cancelTimer(keyCheck);
            if (request.response().closed()) {
              finishOne();
            } else {
              write(answer);
            }
          });
    }

    private void write(Function<HttpServerRequest, Future<Void>> answer) {
      Promise<Void> over = Promise.promise();
      long timer = loop.owner().setTimer(writeTimeoutMillis, late -> over.tryFail("too slow"));
      over.future()
          .onFailure(e -> response.abort())
          .onComplete(
              outcome -> {
                loop.owner().cancelTimer(timer);
                finishOne();
              });
      try {
        answer.apply(request).onComplete(written -> over.tryComplete(), over::tryFail);
      } catch (RuntimeException | OutOfMemoryError e) {
        over.tryFail(e);
      }
    }

    private void finishOne() {
      if (unfinished.decrementAndGet() == 0) {
        running.remove(this);
        answerClaim.release();
        share.giveBack(caller, 1);
        places.release();
      }
    }
  }
}
