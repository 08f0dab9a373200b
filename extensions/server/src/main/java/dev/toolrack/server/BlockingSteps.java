package dev.toolrack.server;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A few threads for a step that blocks before a request is known to be anyone's. They are all that
 * clients without a valid credential can keep busy.
 */
final class BlockingSteps {
  private static final int THREADS = 4;

  private final ThreadPoolExecutor threads;

  BlockingSteps(String name, int maxWaiting) {
    threads =
        new ThreadPoolExecutor(
            THREADS,
            THREADS,
            30,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(maxWaiting),
            task -> {
              Thread thread = new Thread(null, task, name, 0, false);
              thread.setDaemon(true);
              return thread;
            });
    threads.allowCoreThreadTimeOut(true);
  }

  /**
   * Pauses a request for a step, and hands the outcome to {@code then} on this event loop. Both may
   * throw a {@link StatusException}.
   */
  <T> void run(HttpServerRequest request, Callable<T> step, Consumer<T> then) {
    Context loop = Vertx.currentContext();
    try {
      threads.execute(
          () -> {
            try {
              T outcome = step.call();
              resume(request, loop, () -> then.accept(outcome));
            } catch (Throwable e) {
              StatusException refusal = StatusException.of(e);
              resume(
                  request,
                  loop,
                  () -> {
                    throw refusal;
                  });
            }
          });
    } catch (RejectedExecutionException full) {
      throw new StatusException(
          503, "Too many requests are waiting to be checked. Nothing was run. Try again shortly.");
    }
    if (!request.isEnded()) {
      request.pause();
    }
  }

  private static void resume(HttpServerRequest request, Context loop, Runnable next) {
    loop.runOnContext(
        turn -> {
          try {
            next.run();
          } catch (Throwable e) {
            if (!request.response().closed()) {
              StatusException.of(e).send(request);
            }
          }
          if (!request.isEnded()) {
            request.resume();
          }
        });
  }

  boolean isClosed() {
    return threads.isShutdown();
  }

  void close() {
    threads.shutdown();
    threads.getQueue().clear();
  }
}
