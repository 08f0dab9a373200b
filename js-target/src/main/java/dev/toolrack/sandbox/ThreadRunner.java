package dev.toolrack.sandbox;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.toolrack.sandbox.Interpreter.Session;
import dev.toolrack.sandbox.ScriptQueue.Turn;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs each request on a thread of the host. The caller only waits, so it gets its verdict on time
 * even from a script that cannot be stopped. Such a script keeps its turn until it ends, which
 * bounds the threads that scripts can take.
 */
@SuppressWarnings("JdkObsolete") // Runner takes a StringBuffer.
final class ThreadRunner implements Runner {
  private static final long STACK_BYTES = 4 << 20;

  private final Supplier<Interpreter> factory;
  private final SandboxSettings settings;
  private final ScriptQueue turns;
  private final ExecutorService threads;
  private final Set<Job> jobs = ConcurrentHashMap.newKeySet();
  private final Object starting = new Object();
  private volatile @Nullable Interpreter interpreter;
  private volatile boolean closed;

  ThreadRunner(String type, Supplier<Interpreter> factory, SandboxSettings settings) {
    this.factory = factory;
    this.settings = settings;
    this.turns = new ScriptQueue(settings, () -> {});
    ThreadFactory daemons =
        task -> {
          Thread thread =
              new Thread(null, task, "toolrack-" + type + "-script", STACK_BYTES, false);
          thread.setDaemon(true);
          return thread;
        };
    long idle = NANOSECONDS.convert(settings.idleTimeout());
    this.threads =
        new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, idle, NANOSECONDS, new SynchronousQueue<>(), daemons);
  }

  @Override
  public void warm() {
    if (settings.minWorkers() > 0) {
      threads.execute(this::interpreter);
    }
  }

  private Interpreter interpreter() {
    synchronized (starting) {
      Interpreter made = interpreter;
      if (made == null) {
        made = factory.get();
        interpreter = made;
      }
      return made;
    }
  }

  @Override
  public Frame ask(ScriptJob request, Requester requester, StringBuffer output)
      throws IOException, InterruptedException {
    Job job = start(turns.take(requester), request, output);
    ScriptJob timed = null;
    try {
      job.opened.get(NANOSECONDS.convert(requester.within(WorkerPool.START_LIMIT)), NANOSECONDS);
      job.turn.scriptBegins();
      // The script's clock starts here, after any queueing and start-up.
      timed = request.within(requester.within(request.limit()));
      Frame reply = converse(job, timed, requester);
      // A script makes its result in this heap, so only the turn bounds those that have no room.
      if (reply.kind() == Frame.Kind.DONE) {
        requester.reserve(reply.text().length(), settings.maxWait());
      }
      return reply;
    } catch (TimeoutException e) {
      if (timed == null) {
        throw Runner.late();
      }
      return timed.timedOut();
    } catch (CancellationException e) {
      throw Runner.closed();
    } catch (ExecutionException e) {
      throw new IOException("the interpreter failed: " + e.getCause(), e.getCause());
    } finally {
      synchronized (this) {
        job.stop();
      }
      if (job.reply.isDone() && !job.reply.isCompletedExceptionally()) {
        job.turn.close();
      }
    }
  }

  /** The script's clock does not run while it waits for a tool. */
  private static Frame converse(Job job, ScriptJob first, Requester requester)
      throws IOException, InterruptedException, ExecutionException, TimeoutException {
    for (Duration left = first.limit(); ; ) {
      long began = System.nanoTime();
      Optional<Pause> pause = job.pauses.poll(NANOSECONDS.convert(left), NANOSECONDS);
      if (pause == null) {
        throw new TimeoutException();
      }
      if (pause.isEmpty()) {
        return job.reply.get();
      }
      ScriptJob next =
          requester.answer(pause.get().calls, first, left.minusNanos(System.nanoTime() - began));
      left = next.limit();
      pause.get().next.complete(next);
    }
  }

  /** A script waits for the job that answers one of its calls. */
  private record Pause(Frame calls, CompletableFuture<ScriptJob> next) {}

  /** Takes over the caller's turn. */
  private synchronized Job start(Turn turn, ScriptJob request, StringBuffer output) {
    Job job = new Job(turn);
    boolean started = false;
    try {
      if (closed) {
        throw Runner.closed();
      }
      jobs.add(job);
      threads.execute(() -> job.run(request, output));
      started = true;
      return job;
    } finally {
      if (!started) {
        jobs.remove(job);
        turn.close();
      }
    }
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    turns.close();
    jobs.forEach(Job::stop);
    threads.execute(this::closeInterpreter);
    threads.shutdown();
  }

  private void closeInterpreter() {
    synchronized (starting) {
      Interpreter made = interpreter;
      if (made != null) {
        made.close();
      }
    }
  }

  private final class Job {
    final CompletableFuture<Session> opened = new CompletableFuture<>();
    final CompletableFuture<Frame> reply = new CompletableFuture<>();
    final Turn turn;

    /** Ends with an empty one, once there is a reply. */
    final BlockingQueue<Optional<Pause>> pauses = new LinkedBlockingQueue<>();

    @SuppressWarnings("FutureReturnValueIgnored") // Adding to the queue cannot fail.
    Job(Turn turn) {
      this.turn = turn;
      reply.whenComplete((frame, failure) -> pauses.add(Optional.empty()));
    }

    void run(ScriptJob request, StringBuffer output) {
      Console console = new Console(output::append);
      Frame answer = null;
      try (Session session = interpreter().open(console)) {
        if (opened.complete(session)) {
          Frame step = request.answer(session);
          while (step.kind() == Frame.Kind.CALLS) {
            Pause pause = new Pause(step, new CompletableFuture<>());
            pauses.add(Optional.of(pause));
            CompletableFuture.anyOf(pause.next, reply).join(); // Throws if the job is stopped.
            step = pause.next.join().answer(session);
          }
          answer = step;
          console.close();
        }
      } catch (IOException | RuntimeException | Error e) {
        opened.completeExceptionally(e);
        reply.completeExceptionally(e);
      } finally {
        // A reply hands the turn back to the caller, who keeps it until the result has memory.
        if (answer == null || !reply.complete(answer)) {
          turn.close();
        }
        jobs.remove(this);
      }
    }

    /** Does nothing to a job that has ended. Cancelling can block, so another thread does it. */
    void stop() {
      if (!reply.isDone()
          && reply.cancel(false)
          && !opened.cancel(false)
          && !opened.isCompletedExceptionally()) {
        threads.execute(opened.join()::cancel);
      }
    }
  }
}
