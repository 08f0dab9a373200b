package dev.toolrack.sandbox;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Lends workers to those who have a {@linkplain ScriptQueue turn}, so one is idle or about to
 * start.
 *
 * <p>The pool keeps {@code wanted} workers alive. That number rises when a caller finds none idle
 * and falls when one retires, so a worker that dies is replaced without waiting for a caller. The
 * pool's monitor guards all state and is never held while waiting for a process.
 */
final class WorkerPool {
  /** How long a worker may take to become ready. Generous, because the machine may be loaded. */
  static final Duration START_LIMIT = Duration.ofSeconds(60);

  private final WorkerCommand command;
  private final SandboxSettings settings;
  private final ScheduledThreadPoolExecutor timer;

  private final Set<Thread> starters = new HashSet<>();
  private final Set<Worker> workers = new HashSet<>();
  // Also those that are starting, and dead ones whose files are still being removed.
  private final Set<Worker> launched = ConcurrentHashMap.newKeySet();
  // Last used, first lent: the few workers that demand needs stay warm and the rest retire.
  private final Deque<Idle> idle = new ArrayDeque<>();
  private final Deque<CompletableFuture<Worker>> waiters = new ArrayDeque<>();
  private final BackOff backOff = new BackOff();
  private int wanted;
  private long lastDemand = System.nanoTime();
  private @Nullable Future<?> sweeper;
  // Set from a failed start until the pause after it is over.
  private @Nullable IOException startFailure;
  private volatile boolean closed;

  private record Idle(Worker worker, long since) {}

  WorkerPool(Language language, SandboxSettings settings) {
    this.command = new WorkerCommand(language, settings.heapMebibytes(), settings.cacheRoot());
    this.settings = settings;
    this.timer = new ScheduledThreadPoolExecutor(1, task -> daemon("timer", task));
    timer.setRemoveOnCancelPolicy(true);
    // After close() there is no process left for an alarm to kill.
    timer.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
  }

  /** Begins to start the workers that are always kept, if there are any. */
  synchronized void warm() {
    want(settings.minWorkers());
  }

  /** Begins to start every worker, so that the one kept for other callers is ready for them. */
  synchronized void startAll() {
    want(settings.maxWorkers());
  }

  /**
   * Takes a worker, which must go back through {@link #release}.
   *
   * @throws TimeoutException if the caller's own time ran out first
   * @throws IOException if no worker can start, none has in time, or the pool is closed
   */
  Worker acquire(Requester requester) throws IOException, InterruptedException, TimeoutException {
    CompletableFuture<Worker> loan;
    Duration wait;
    IOException cannotStart;
    synchronized (this) {
      if (closed) {
        throw closedException();
      }
      lastDemand = System.nanoTime();
      Idle next = idle.pollFirst();
      if (next != null) {
        return next.worker();
      }
      if (startFailure != null && workers.isEmpty() && starters.isEmpty()) {
        throw new IOException(startFailure.getMessage(), startFailure);
      }
      loan = new CompletableFuture<>();
      waiters.add(loan);
      int needed = (int) workers.stream().filter(Worker::isUsable).count() + waiters.size();
      // Past the limit, each is for a borrowed turn or for a turn whose worker a nested script has.
      wanted = Math.max(wanted, needed);
      replenish();
      // While no more can start, the wait is for another script, and maxWait bounds that.
      cannotStart = startFailure;
      wait = cannotStart == null ? START_LIMIT : settings.maxWait();
    }
    Duration limit = requester.within(wait);
    try {
      return loan.get(NANOSECONDS.convert(limit), NANOSECONDS);
    } catch (ExecutionException e) {
      Throwable reason = Objects.requireNonNull(e.getCause());
      throw new IOException(reason.getMessage(), reason);
    } catch (InterruptedException e) {
      withdraw(loan);
      throw e;
    } catch (TimeoutException e) {
      withdraw(loan);
      if (limit.compareTo(wait) < 0) {
        throw e;
      }
      throw cannotStart == null
          ? new IOException("no worker was ready within " + wait.toSeconds() + " s", e)
          : new IOException(cannotStart.getMessage(), cannotStart);
    }
  }

  private synchronized void withdraw(CompletableFuture<Worker> loan) {
    if (loan.cancel(false)) {
      waiters.removeIf(Future::isCancelled);
    } else if (!loan.isCompletedExceptionally()) {
      offer(loan.join());
    }
  }

  /** Takes a worker back. One that has been killed is replaced. */
  void release(Worker worker) {
    if (worker.isUsable()) {
      offer(worker);
    } else {
      worker.killAndWait();
      forget(worker);
    }
  }

  private synchronized void offer(Worker worker) {
    if (!workers.contains(worker)) {
      return;
    }
    CompletableFuture<Worker> loan = waiters.poll();
    if (loan != null) {
      loan.complete(worker);
    } else {
      idle.addFirst(new Idle(worker, System.nanoTime()));
    }
  }

  private synchronized void forget(Worker worker) {
    idle.removeIf(entry -> entry.worker() == worker);
    if (workers.remove(worker)) {
      replenish();
    }
  }

  private void want(int count) {
    wanted = Math.max(wanted, Math.min(count, settings.maxWorkers()));
    replenish();
  }

  private void replenish() {
    while (!closed && startFailure == null && workers.size() + starters.size() < wanted) {
      Thread starter = daemon("starter", this::startWorker);
      starter.start();
      starters.add(starter);
      if (sweeper == null) {
        long period = NANOSECONDS.convert(settings.idleTimeout()) / 4;
        sweeper = timer.scheduleWithFixedDelay(this::retireIdle, period, period, NANOSECONDS);
      }
    }
  }

  private void startWorker() {
    Worker worker = null;
    try {
      worker = launch();
      worker.awaitReady(START_LIMIT);
      command.started(worker.folder(), task -> daemon("archive", task).start());
      started(worker);
    } catch (IOException | InterruptedException | TimeoutException | RuntimeException | Error e) {
      if (worker != null) {
        worker.killAndWait();
      }
      failedToStart(new IOException("cannot start a worker: " + e.getMessage(), e));
    }
  }

  private Worker launch() throws IOException {
    WorkerFolder folder = WorkerFolder.create();
    Worker worker;
    try {
      worker = new Worker(command.start(folder), folder, timer);
    } catch (IOException | RuntimeException e) {
      folder.delete();
      throw e;
    }
    launched.add(worker);
    Runnable attend =
        () -> {
          worker.attend();
          launched.remove(worker);
          forget(worker);
        };
    daemon("worker", attend).start();
    return worker;
  }

  private synchronized void started(Worker worker) throws IOException {
    if (closed || !worker.isUsable()) {
      throw new IOException("it ended as soon as it was ready");
    }
    starters.remove(Thread.currentThread());
    workers.add(worker);
    backOff.reset();
    offer(worker);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Only close() cancels the pause, with the timer.
  private void failedToStart(IOException failure) {
    synchronized (this) {
      starters.remove(Thread.currentThread());
      if (closed) {
        notifyAll();
        return;
      }
      if (startFailure == null) {
        timer.schedule(this::resume, backOff.next().toNanos(), NANOSECONDS);
      }
      startFailure = failure;
      if (workers.isEmpty() && starters.isEmpty()) {
        turnAwayWaiters(failure);
      }
    }
    command.failedToStart();
    System.getLogger(WorkerPool.class.getName()).log(Level.WARNING, failure.getMessage(), failure);
  }

  /** Tries again after a failed start, unless nobody has asked for a worker in a long while. */
  private synchronized void resume() {
    startFailure = null;
    if (waiters.isEmpty() && isStale(lastDemand)) {
      wanted = Math.max(settings.minWorkers(), workers.size() + starters.size());
    }
    replenish();
  }

  private synchronized void retireIdle() {
    while (wanted > settings.minWorkers() && !idle.isEmpty() && isStale(idle.getLast().since())) {
      wanted--;
      idle.removeLast().worker().kill();
    }
  }

  private boolean isStale(long since) {
    return System.nanoTime() - since >= NANOSECONDS.convert(settings.idleTimeout());
  }

  private void turnAwayWaiters(IOException reason) {
    waiters.forEach(loan -> loan.completeExceptionally(reason));
    waiters.clear();
  }

  boolean isClosed() {
    return closed;
  }

  /** Kills every worker, busy and starting ones too, and returns once they are gone. */
  void close() {
    synchronized (this) {
      closed = true;
      turnAwayWaiters(closedException());
      idle.clear();
      workers.forEach(Worker::kill);
      starters.forEach(Thread::interrupt);
      awaitStarters();
    }
    launched.forEach(Worker::killAndCleanUp);
    timer.shutdownNow();
    command.close();
  }

  /** An interrupted starter kills its worker, so this is brief, and worth finishing regardless. */
  private void awaitStarters() {
    boolean interrupted = false;
    while (!starters.isEmpty()) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static IOException closedException() {
    return new IOException("the target is closed");
  }

  private Thread daemon(String job, Runnable task) {
    // The caller that happens to need a thread must not leave its thread-locals in it.
    Thread thread =
        new Thread(null, task, "toolrack-" + command.language().type() + "-" + job, 0, false);
    thread.setDaemon(true);
    return thread;
  }
}
