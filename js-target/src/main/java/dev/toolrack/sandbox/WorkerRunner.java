package dev.toolrack.sandbox;

import dev.toolrack.sandbox.Frame.Kind;
import dev.toolrack.sandbox.ScriptQueue.Turn;
import dev.toolrack.sandbox.Worker.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeoutException;

/** Runs each request in a worker of a pool, which is killed if it does not answer in time. */
final class WorkerRunner implements Runner {
  /** How long a worker has to stop an overdue script itself, which saves starting another. */
  private static final Duration GRACE = Duration.ofMillis(300);

  /** Reading a finished result takes milliseconds; this only stops a worker that has frozen. */
  private static final Duration READ_LIMIT = Duration.ofSeconds(30);

  private final SandboxSettings settings;
  private final WorkerPool pool;
  private final ScriptQueue turns;

  WorkerRunner(Language language, SandboxSettings settings) {
    this.settings = settings;
    this.pool = new WorkerPool(language, settings);
    this.turns = new ScriptQueue(settings, pool::startAll);
  }

  @Override
  public void warm() {
    pool.warm();
  }

  @Override
  public Frame ask(ScriptJob request, Requester requester, StringBuffer output)
      throws IOException, InterruptedException {
    try (Turn turn = turns.take(requester)) {
      return askInTurn(turn, request, requester, output);
    }
  }

  private Frame askInTurn(Turn turn, ScriptJob request, Requester requester, StringBuffer output)
      throws IOException, InterruptedException {
    // Any idle worker may have died since it said that it was ready, but the one after is new.
    for (int spares = settings.maxWorkers(); ; spares--) {
      Worker worker = readyWorker(requester);
      turn.scriptBegins();
      // The script's clock starts here, after any queueing and start-up.
      ScriptJob timed = request.within(requester.within(request.limit()));
      try {
        return converse(worker, timed, requester, output);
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
        turn.startsOver();
      } finally {
        pool.release(worker);
      }
    }
  }

  /** The script's clock runs only while the worker has a job, and not while it waits for a tool. */
  private Frame converse(Worker worker, ScriptJob first, Requester requester, StringBuffer output)
      throws IOException, InterruptedException, TimeoutException {
    for (ScriptJob job = first; ; ) {
      long began = System.nanoTime();
      Reply reply =
          worker.ask(
              job.toFrame(), requester.within(job.limit().plus(GRACE)), job.maxBytes(), output);
      if (!(reply instanceof Reply.Whole whole)) {
        return fetch((Reply.Unread) reply, worker, requester);
      }
      if (whole.frame().kind() != Kind.CALLS) {
        return whole.frame().kind() == Kind.TIMED_OUT ? first.timedOut() : whole.frame();
      }
      try {
        job =
            requester.answer(
                whole.frame(), first, job.limit().minusNanos(System.nanoTime() - began));
      } catch (IOException | InterruptedException | RuntimeException | Error e) {
        worker.kill(); // It waits for an answer, and the next caller must not give it one.
        throw e;
      }
    }
  }

  /** The script has ended, so its clock has stopped. Its result waits in the worker for memory. */
  private Frame fetch(Reply.Unread result, Worker worker, Requester requester)
      throws IOException, InterruptedException, TimeoutException {
    try {
      requester.reserve(result.chars(), settings.maxWait());
    } catch (InterruptedException | RuntimeException | Error e) {
      worker.kill(); // The next caller must not read this result.
      throw e;
    }
    return worker.readResult(result, requester.within(READ_LIMIT));
  }

  /**
   * Takes a worker whose session is open. One may have ended since its last call, through no fault
   * of this caller, who then gets the next.
   */
  private Worker readyWorker(Requester requester) throws IOException, InterruptedException {
    while (true) {
      Worker worker = acquire(requester);
      boolean ready = false;
      try {
        worker.awaitReady(requester.within(WorkerPool.START_LIMIT));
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

  private Worker acquire(Requester requester) throws IOException, InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    try {
      return pool.acquire(requester);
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
    turns.close();
    pool.close();
  }
}
