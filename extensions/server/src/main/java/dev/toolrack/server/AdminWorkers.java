package dev.toolrack.server;

import dev.toolrack.DefinitionException;
import dev.toolrack.DuplicateNameException;
import dev.toolrack.ToolException;
import dev.toolrack.UnknownNameException;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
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
  private final Set<Task> running = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(null, task, "toolrack-admin", 0, false);
            thread.setDaemon(true);
            return thread;
          });
  private volatile boolean draining;

  AdminWorkers(int maxRequests) {
    this.maxRequests = maxRequests;
    this.places = new Semaphore(maxRequests, true);
  }

  /** Answers a request with what the work returns or throws. It is called on the event loop. */
  void answer(HttpServerRequest request, Access access, Callable<AdminReply> work) {
    if (!access.stillValid().getAsBoolean()) {
      // A slow body must not carry a request past its key's revocation.
      Refusal.wrongKey().send(request);
    } else if (draining) {
      Refusal.shuttingDown().send(request);
    } else if (!places.tryAcquire()) {
      new Refusal(
              503,
              "The limit of "
                  + maxRequests
                  + " admin requests at once is reached. Nothing was run. Try again shortly.")
          .send(request);
    } else {
      new Task(request, work).start(access);
    }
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
                new Refusal(
                    500,
                    "The server shut down during the request, which may have had an effect.")));
  }

  private static Refusal refusalFor(@Nullable Throwable failure) {
    if (failure instanceof Refusal refusal) {
      return refusal;
    }
    if (failure instanceof DefinitionException mistake) {
      int status =
          mistake instanceof DuplicateNameException
              ? 409
              : mistake instanceof UnknownNameException ? 404 : 400;
      return new Refusal(status, String.valueOf(mistake.getMessage()));
    }
    if (failure instanceof ToolException busy) {
      // A script is checked by a worker, before anything is changed.
      return new Refusal(503, String.valueOf(busy.getMessage()));
    }
    LOG.log(Level.WARNING, "An admin request failed", failure);
    return Refusal.internal();
  }

  /** One request. It keeps its place until its work has returned and its answer is written. */
  private final class Task {
    private final Context loop = Vertx.currentContext();
    private final HttpServerRequest request;
    private final FutureTask<AdminReply> work;
    private final AtomicInteger unfinished = new AtomicInteger(2);
    private long keyCheck;

    Task(HttpServerRequest request, Callable<AdminReply> work) {
      this.request = request;
      this.work = new FutureTask<>(work);
    }

    void start(Access access) {
      running.add(this);
      keyCheck =
          loop.owner()
              .setPeriodic(
                  KEY_CHECK_MILLIS,
                  tick -> {
                    if (!access.stillValid().getAsBoolean()) {
                      stop(
                          new Refusal(
                              401,
                              "The API key was revoked during the request, which may have had an effect."));
                    }
                  });
      try {
        threads.execute(this::run);
      } catch (RejectedExecutionException closed) {
        stop(Refusal.shuttingDown());
        finishOne();
      }
    }

    private void run() {
      try {
        work.run();
        if (!work.isCancelled()) {
          send(work.get()::send);
        }
      } catch (ExecutionException | InterruptedException e) {
        send(refusalFor(e.getCause())::send);
      } finally {
        finishOne();
      }
    }

    void stop(Refusal why) {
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
              answer.apply(request).onComplete(written -> finishOne());
            }
          });
    }

    private void finishOne() {
      if (unfinished.decrementAndGet() == 0) {
        running.remove(this);
        places.release();
      }
    }
  }
}
