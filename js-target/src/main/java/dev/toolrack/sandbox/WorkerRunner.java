package dev.toolrack.sandbox;

import dev.toolrack.sandbox.Frame.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;

/** Runs each request in a worker of a pool, which is killed if it does not answer in time. */
final class WorkerRunner implements Runner {
  /** How long a worker has to stop an overdue script itself, which saves starting another. */
  private static final Duration GRACE = Duration.ofMillis(300);

  private final SandboxSettings settings;
  private final WorkerPool pool;

  WorkerRunner(Language language, SandboxSettings settings) {
    this.settings = settings;
    this.pool = new WorkerPool(language, settings);
  }

  @Override
  public void warm() {
    pool.warm();
  }

  @Override
  public Frame ask(Request request, UnaryOperator<Duration> patience, StringBuffer output)
      throws IOException, InterruptedException {
    // Any idle worker may have died since it said that it was ready, but the one after is new.
    for (int spares = settings.maxWorkers(); ; spares--) {
      Worker worker = readyWorker(patience);
      // The script's clock starts here, after any queueing and start-up.
      Request timed = request.within(patience.apply(request.limit()));
      try {
        Duration killAfter = patience.apply(timed.limit().plus(GRACE));
        return worker.ask(timed.toFrame(), killAfter, request.maxBytes(), output);
      } catch (TimeoutException e) {
        return timed.timedOut();
      } catch (WorkerDiedException e) {
        if (e.ranOutOfMemory()) {
          return Frame.of(Kind.OUT_OF_MEMORY, settings.heapMebibytes() + " MiB of memory");
        }
        cancelIfClosed();
        if (worker.tookTheRequest() || spares == 0) {
          throw e;
        }
      } finally {
        pool.release(worker);
      }
    }
  }

  /**
   * Takes a worker whose session is open. One may have ended since its last call, through no fault
   * of this caller, who then gets the next.
   */
  private Worker readyWorker(UnaryOperator<Duration> patience)
      throws IOException, InterruptedException {
    while (true) {
      Worker worker = acquire(patience);
      boolean ready = false;
      try {
        worker.awaitReady(patience.apply(WorkerPool.START_LIMIT));
        ready = true;
        return worker;
      } catch (TimeoutException e) {
        throw Runner.late();
      } catch (WorkerDiedException e) {
        // This cannot go on for ever: a new worker is ready before it is lent.
      } finally {
        if (!ready) {
          pool.release(worker);
        }
      }
    }
  }

  private Worker acquire(UnaryOperator<Duration> patience)
      throws IOException, InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    try {
      return pool.acquire(patience).orElseThrow(() -> Runner.busy(settings));
    } catch (TimeoutException e) {
      throw Runner.late();
    } catch (IOException e) {
      cancelIfClosed();
      throw e;
    }
  }

  private void cancelIfClosed() {
    if (pool.isClosed()) {
      throw Runner.closed();
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
