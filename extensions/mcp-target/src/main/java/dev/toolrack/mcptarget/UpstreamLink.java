package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Verdict;
import dev.toolrack.mcp.trace.TraceContext;
import dev.toolrack.mcp.wire.Revision;
import dev.toolrack.mcptarget.UpstreamFailure.Kind;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One server under one set of credentials. It connects when first used, and again after a loss. */
final class UpstreamLink {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  /** A call waits this long for the next attempt to connect, and otherwise fails at once. */
  private static final Duration WORTH_WAITING = Duration.ofSeconds(1);

  private record Session(Wire wire, Revision revision) {}

  private final Wire.Opener opener;
  private final AtomicLong ids = new AtomicLong();
  private final ReentrantLock connecting = new ReentrantLock();
  private final AtomicReference<@Nullable Session> session = new AtomicReference<>();
  private final AtomicInteger failures = new AtomicInteger();
  private volatile long failedAt;
  private volatile @Nullable Wire wire;
  private volatile boolean closed;

  UpstreamLink(Wire.Opener opener) {
    this.opener = opener;
  }

  /** Returns how long to leave a server alone after so many failures in a row. */
  static Duration pauseAfter(int failures) {
    Duration pause =
        failures < 2 ? Duration.ZERO : FIRST_PAUSE.multipliedBy(1L << Math.min(failures - 2, 10));
    return pause.compareTo(LONGEST_PAUSE) < 0 ? pause : LONGEST_PAUSE;
  }

  /**
   * Returns a request's result. It is sent again only if the server has refused it unread, for a
   * session that it no longer knows.
   *
   * @param mirrored the headers that repeat the parameters, in the revision that has them
   */
  JsonNode ask(String method, ObjectNode params, Map<String, String> mirrored, UpstreamCall call)
      throws UpstreamFailure, InterruptedException {
    for (boolean first = true; ; first = false) {
      Session current = connected(call);
      try {
        JsonNode result =
            current.wire().ask(request(method, params, mirrored, current.revision(), call), call);
        if (failures.get() != 0) {
          failures.set(0);
        }
        return result;
      } catch (UpstreamFailure e) {
        boolean forgotten = e.isSessionLost() && !call.mayHaveRun();
        if (forgotten || !current.wire().isAlive()) {
          drop(current, !forgotten);
        }
        if (!forgotten || !first) {
          throw e;
        }
      }
    }
  }

  private Outgoing request(
      String method,
      ObjectNode given,
      Map<String, String> mirrored,
      Revision revision,
      UpstreamCall call) {
    long id = ids.incrementAndGet();
    ObjectNode params = JsonNodeFactory.instance.objectNode().setAll(given);
    ObjectNode meta = params.putObject("_meta").put("progressToken", id);
    Map<String, String> headers = new HashMap<>(call.call().outgoingHeaders());
    TraceContext.read(headers::get).forEach(meta::put);
    if (revision.isStateless()) {
      Handshake.describeClient(params);
      headers.putAll(mirrored);
    }
    return Outgoing.request(id, method, params, revision, headers);
  }

  private Session connected(UpstreamCall call) throws UpstreamFailure, InterruptedException {
    Session current = session.get();
    if (current != null && current.wire().isAlive()) {
      return current;
    }
    if (!connecting.tryLock(call.nanosLeft(), TimeUnit.NANOSECONDS)) {
      throw call.timeout();
    }
    try {
      current = session.get();
      if (current != null && current.wire().isAlive()) {
        return current;
      }
      if (current != null) {
        drop(current, true);
      }
      awaitTurn(call);
      current = connect(call);
      session.set(current);
      return current;
    } finally {
      connecting.unlock();
    }
  }

  private void awaitTurn(UpstreamCall call) throws UpstreamFailure, InterruptedException {
    Duration pause = pauseAfter(failures.get());
    Duration left = pause.isZero() ? pause : pause.minusNanos(System.nanoTime() - failedAt);
    if (left.compareTo(WORTH_WAITING) > 0) {
      throw UpstreamFailure.of(
          Kind.UNREACHABLE,
          "The MCP server keeps failing. Retry after " + (left.toSeconds() + 1) + " s.");
    }
    call.pause(left);
  }

  private Session connect(UpstreamCall call) throws UpstreamFailure, InterruptedException {
    boolean keep = false;
    try {
      Wire opened = open(call);
      // A process that is slow to start is kept for the next call, if this one cannot wait.
      keep = true;
      Optional<Revision> stateless = new Handshake(opened, ids::incrementAndGet, call).probe();
      if (stateless.isPresent()) {
        return new Session(opened, stateless.get());
      }
      keep = false;
      // Some older servers die of a request that comes before initialize.
      opened = open(call);
      Revision revision = new Handshake(opened, ids::incrementAndGet, call).initialize();
      keep = true;
      return new Session(opened, revision);
    } catch (UpstreamFailure e) {
      // One caller's short deadline says nothing about the server.
      if (!e.isUnauthorized()
          && e.verdict() != Verdict.DENIED
          && !(e.verdict() == Verdict.TIMEOUT && call.isHurried())) {
        failed();
      }
      throw e;
    } finally {
      if (!keep) {
        closeWire();
      }
    }
  }

  /** Returns the wire that is waiting for its handshake, or a new one. */
  private synchronized Wire open(UpstreamCall call) throws UpstreamFailure {
    if (closed) {
      throw UpstreamFailure.limit(
          Verdict.FAILED, "The host has closed its connection to the MCP server.");
    }
    Wire current = wire;
    if (current == null || !current.isAlive()) {
      current = opener.open(call);
      wire = current;
    }
    return current;
  }

  private synchronized void drop(Session lost, boolean isFailure) {
    if (session.compareAndSet(lost, null)) {
      closeWire();
      if (isFailure) {
        failed();
      }
    }
  }

  private void failed() {
    failedAt = System.nanoTime();
    failures.incrementAndGet();
  }

  private synchronized void closeWire() {
    Optional.ofNullable(wire).ifPresent(Wire::close);
    wire = null;
  }

  synchronized void close() {
    closed = true;
    session.set(null);
    closeWire();
  }
}
