package dev.toolrack.oauth;

import static java.util.Objects.requireNonNull;

import dev.toolrack.StoreException;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tokens in this node's memory. A holder has at most one renewal under way. It runs on a thread
 * of its own, since a caller that gave up halfway could lose the only valid refresh token.
 */
final class TokenCache implements AutoCloseable {
  /** How long a token is used before the store is asked whether its user has disconnected. */
  private static final long TRUST_MILLIS = 60_000;

  /** How long a renewal that was due, and that another node has or that failed, is left alone. */
  private static final long REST_MILLIS = 1000;

  private static final int LEAST_BEFORE_SWEEP = 1024;

  private final Map<Holder, Slot> slots = new ConcurrentHashMap<>();
  private volatile int sweepAt = LEAST_BEFORE_SWEEP;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(null, task, "toolrack-oauth", 0, false);
            thread.setDaemon(true);
            return thread;
          });

  private record Token(String value, long renewAt, long trustedUntil, long usableUntil) {
    @Override
    public String toString() {
      return "Token";
    }
  }

  /** Returns the token, or empty if the user must sign in. */
  Optional<String> get(Renewal renewal, @Nullable String rejected, Duration patience)
      throws InterruptedException {
    long now = System.currentTimeMillis();
    Slot slot = slots.computeIfAbsent(renewal.holder(), holder -> new Slot());
    Token token = slot.token;
    if (token != null && now < token.trustedUntil && !token.value.equals(rejected)) {
      if (now >= token.renewAt) {
        slot.renew(renewal, null);
      }
      return Optional.of(token.value);
    }
    long end = System.nanoTime() + patience.toNanos();
    try {
      Flight flight;
      Optional<String> value;
      do {
        flight = slot.renew(renewal, rejected);
        value = flight.outcome.get(end - System.nanoTime(), TimeUnit.NANOSECONDS);
        // A renewal that began before the refusal may bring the same token again.
      } while (rejected != null
          && value.equals(Optional.of(rejected))
          && !rejected.equals(flight.rejected));
      return value;
    } catch (TimeoutException e) {
      throw new ToolException(
          Verdict.TIMEOUT,
          "The time ran out while a token was being fetched, so the tool did nothing.");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof StoreException && token != null && now < token.usableUntil) {
        return Optional.of(token.value);
      }
      throw e.getCause() instanceof ToolException told
          ? new ToolException(told.verdict(), requireNonNull(told.getMessage()))
          : new IllegalStateException("a token could not be renewed", e.getCause());
    } finally {
      sweep(now);
    }
  }

  private void sweep(long now) {
    if (slots.size() > sweepAt) {
      slots.values().removeIf(slot -> slot.isIdle(now));
      sweepAt = Math.max(LEAST_BEFORE_SWEEP, 2 * slots.size());
    }
  }

  void forget(Predicate<Holder> which) {
    slots.keySet().removeIf(which);
  }

  /** Waits for the renewals under way, so that what they fetch is stored. */
  @Override
  public void close() {
    threads.shutdown();
    try {
      if (!threads.awaitTermination(Grant.LEASE.toMillis(), TimeUnit.MILLISECONDS)) {
        threads.shutdownNow();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private record Flight(@Nullable String rejected, Future<Optional<String>> outcome) {}

  private final class Slot {
    volatile @Nullable Token token;
    private @Nullable Flight flight;

    synchronized Flight renew(Renewal renewal, @Nullable String rejected) {
      if (flight == null || flight.outcome.isDone()) {
        flight = new Flight(rejected, threads.submit(() -> fetch(renewal, rejected)));
      }
      return flight;
    }

    private Optional<String> fetch(Renewal renewal, @Nullable String rejected)
        throws InterruptedException {
      Token old = token;
      // Until this ends, calls go on with the old token if they can, and start no other renewal.
      token =
          old == null || old.value.equals(rejected)
              ? null
              : new Token(
                  old.value,
                  System.currentTimeMillis() + REST_MILLIS,
                  old.trustedUntil,
                  old.usableUntil);
      Optional<Grant> grant = renewal.run(rejected);
      long now = System.currentTimeMillis();
      token =
          grant
              .map(
                  own ->
                      new Token(
                          own.text("access"),
                          Math.max(own.time("renewAt"), now + REST_MILLIS),
                          Math.min(own.time("usableUntil"), now + TRUST_MILLIS),
                          own.time("usableUntil")))
              .orElse(null);
      return grant.map(own -> own.text("access"));
    }

    synchronized boolean isIdle(long now) {
      Token last = token;
      return (flight == null || flight.outcome.isDone())
          && (last == null || now >= last.trustedUntil);
    }
  }
}
