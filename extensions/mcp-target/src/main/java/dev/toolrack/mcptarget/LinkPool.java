package dev.toolrack.mcptarget;

import dev.toolrack.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The links of one target, by their server and credentials, and no more than a group may have. */
final class LinkPool {
  private static final long IDLE_NANOS = TimeUnit.MINUTES.toNanos(30);

  /**
   * Links that share a limit.
   *
   * @param name the slug of a command, or else the tenant whose sessions they are
   */
  record Group(boolean isCommand, String name) {
    int limit() {
      return isCommand ? 16 : 256;
    }
  }

  /** The identity holds secrets. */
  record Key(Group group, List<Object> identity) {
    @Override
    public String toString() {
      return group.toString();
    }
  }

  /** A link, which is not closed to make room while a call has it. */
  final class Lease implements AutoCloseable {
    private final Key key;
    private final UpstreamLink link;
    private int users;
    private long lastUsed;

    private Lease(Key key, UpstreamLink link) {
      this.key = key;
      this.link = link;
    }

    UpstreamLink link() {
      return link;
    }

    @Override
    public void close() {
      synchronized (LinkPool.this) {
        users--;
        lastUsed = System.nanoTime();
      }
    }
  }

  private final Map<Key, Lease> leases = new HashMap<>();
  private boolean closed;

  Lease lease(Key key, Wire.Opener opener) throws UpstreamFailure {
    List<Lease> evicted = new ArrayList<>();
    try {
      synchronized (this) {
        if (closed) {
          throw UpstreamFailure.limit(Verdict.FAILED, "The MCP target is closed.");
        }
        Lease lease = leases.get(key);
        if (lease == null) {
          makeRoom(key.group(), evicted);
          lease = new Lease(key, new UpstreamLink(opener));
          leases.put(key, lease);
        }
        lease.users++;
        return lease;
      }
    } finally {
      evicted.forEach(lease -> lease.link.close());
    }
  }

  /** An idle process is left alone until its command is wanted with other secrets. */
  private void makeRoom(Group group, List<Lease> evicted) throws UpstreamFailure {
    long now = System.nanoTime();
    evicted.addAll(
        remove(
            lease ->
                lease.users == 0
                    && now - lease.lastUsed > IDLE_NANOS
                    && (!lease.key.group().isCommand() || lease.key.group().equals(group))));
    List<Lease> fellows =
        leases.values().stream().filter(lease -> lease.key.group().equals(group)).toList();
    if (fellows.size() >= group.limit()) {
      Lease oldest =
          fellows.stream()
              .filter(lease -> lease.users == 0)
              .max(Comparator.comparingLong(lease -> now - lease.lastUsed))
              .orElseThrow(
                  () ->
                      UpstreamFailure.limit(
                          Verdict.LIMIT_EXCEEDED,
                          "The host has too many connections to MCP servers in use. Try again shortly."));
      leases.remove(oldest.key);
      evicted.add(oldest);
    }
  }

  private synchronized List<Lease> remove(Predicate<Lease> test) {
    List<Lease> removed = leases.values().stream().filter(test).toList();
    removed.forEach(lease -> leases.remove(lease.key));
    return removed;
  }

  void close(Group group) {
    remove(lease -> lease.key.group().equals(group)).forEach(lease -> lease.link.close());
  }

  void close() {
    synchronized (this) {
      closed = true;
    }
    remove(lease -> true).forEach(lease -> lease.link.close());
  }
}
