package dev.toolrack.sandbox;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Decides whose script runs next, so that no caller can keep the others out. Thread-safe.
 *
 * <p>There are {@code maxWorkers} turns. A free one goes to the waiting caller that holds the
 * fewest, and callers that hold as many go in rotation. With three turns or more, the last free one
 * is only for a caller that holds none, who so need not wait for a script to end.
 */
final class ScriptQueue {
  private final SandboxSettings settings;
  private final Runnable onQueueing;
  private final int spare;

  private final Map<String, Integer> held = new HashMap<>();
  // In the order of the rotation. No queue is empty.
  private final Map<String, Queue<Turn>> waiting = new LinkedHashMap<>();
  private int free;
  private int running;
  private boolean closed;

  private enum State {
    WAITING,
    STARTING,
    RUNNING,
    BORROWED,
    OVER
  }

  /** Takes what to do whenever a request has to queue. */
  ScriptQueue(SandboxSettings settings, Runnable onQueueing) {
    this.settings = settings;
    this.onQueueing = onQueueing;
    this.free = settings.maxWorkers();
    this.spare = free < 3 ? 0 : 1;
  }

  /**
   * Waits for a turn, which must be closed.
   *
   * @throws ToolException if there was none in time, or the runner is closed
   */
  Turn take(Requester requester) throws InterruptedException {
    Semaphore loan = requester.loan();
    if (loan != null) {
      return borrow(loan, requester);
    }
    Turn turn = new Turn(requester.id(), null);
    if (joinAndTry(turn)) {
      return turn;
    }
    try {
      onQueueing.run();
      Duration wait = requester.within(settings.maxWait());
      if (!turn.decided.await(NANOSECONDS.convert(wait), NANOSECONDS)) {
        throw wait.compareTo(settings.maxWait()) < 0 ? Runner.late() : busy();
      }
      refuseIfClosed();
      return turn;
    } catch (InterruptedException | RuntimeException | Error e) {
      turn.close();
      throw e;
    }
  }

  /** A script lends its turn to one nested script at a time, which needs nothing else to end. */
  private Turn borrow(Semaphore loan, Requester requester) throws InterruptedException {
    refuseIfClosed();
    loan.acquire();
    Turn turn = new Turn(requester.id(), loan);
    turn.state = State.BORROWED;
    return turn;
  }

  private synchronized boolean joinAndTry(Turn turn) {
    refuseIfClosed();
    waiting.computeIfAbsent(turn.caller, caller -> new ArrayDeque<>()).add(turn);
    handOut();
    return turn.state == State.STARTING;
  }

  private synchronized void refuseIfClosed() {
    if (closed) {
      throw Runner.closed();
    }
  }

  private void handOut() {
    for (Turn next = next(); next != null; next = next()) {
      leaveQueue(next);
      held.merge(next.caller, 1, Integer::sum);
      free--;
      next.state = State.STARTING;
      next.decided.countDown();
    }
  }

  private @Nullable Turn next() {
    return waiting.values().stream()
        .map(Queue::element)
        .min(Comparator.comparingInt(this::heldByCallerOf))
        .filter(turn -> free > (heldByCallerOf(turn) == 0 ? 0 : spare))
        .orElse(null);
  }

  private int heldByCallerOf(Turn turn) {
    return held.getOrDefault(turn.caller, 0);
  }

  private void leaveQueue(Turn turn) {
    waiting.computeIfPresent(
        turn.caller,
        (caller, queue) -> {
          queue.remove(turn);
          return queue.isEmpty() ? null : queue;
        });
  }

  private void giveBack(String caller) {
    held.computeIfPresent(caller, (same, count) -> count == 1 ? null : count - 1);
    free++;
    Queue<Turn> queue = waiting.remove(caller);
    if (queue != null) {
      waiting.put(caller, queue); // To the end of the rotation.
    }
    handOut();
  }

  private synchronized ToolException busy() {
    int starting = settings.maxWorkers() - free - running;
    String cause;
    if (running == 0) {
      cause = "No script is running, but the workers are still starting.";
    } else if (starting > 0) {
      cause =
          "No worker is free: %s running a script and %s still starting."
              .formatted(running, starting);
    } else {
      cause =
          "Too many scripts are running (the limit is %s%s)."
              .formatted(
                  settings.maxWorkers(), free > 0 ? ", with one kept for other callers" : "");
    }
    return new ToolException(Verdict.LIMIT_EXCEEDED, cause + " Try again shortly.");
  }

  /** Turns away whoever is waiting, and whoever comes later. */
  synchronized void close() {
    closed = true;
    waiting.values().forEach(queue -> queue.forEach(turn -> turn.decided.countDown()));
    waiting.clear();
  }

  /** The right to run one script. Any thread may close it, and more than once. */
  final class Turn implements AutoCloseable {
    private final String caller;
    private final CountDownLatch decided = new CountDownLatch(1);
    private State state = State.WAITING;

    private final @Nullable Semaphore loan;

    private Turn(String caller, @Nullable Semaphore loan) {
      this.loan = loan;
      this.caller = caller;
    }

    /** Notes that the wait for a worker is over, so that a refusal can name its true cause. */
    void scriptBegins() {
      synchronized (ScriptQueue.this) {
        if (state == State.STARTING) {
          state = State.RUNNING;
          running++;
        }
      }
    }

    /** Notes that the script never reached its worker, and waits for another. */
    void startsOver() {
      synchronized (ScriptQueue.this) {
        if (state == State.RUNNING) {
          state = State.STARTING;
          running--;
        }
      }
    }

    @Override
    public void close() {
      synchronized (ScriptQueue.this) {
        State was = state;
        state = State.OVER;
        if (was == State.RUNNING) {
          running--;
        }
        if (was == State.WAITING) {
          leaveQueue(this);
        } else if (was == State.BORROWED) {
          Objects.requireNonNull(loan).release();
        } else if (was != State.OVER) {
          giveBack(caller);
        }
      }
    }
  }
}
