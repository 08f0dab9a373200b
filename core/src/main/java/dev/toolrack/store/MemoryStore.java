package dev.toolrack.store;

import dev.toolrack.Execution;
import dev.toolrack.ExecutionQuery;
import dev.toolrack.Store;
import dev.toolrack.Store.Changes;
import dev.toolrack.Store.Entry;
import dev.toolrack.Subscription;
import dev.toolrack.TenantStore;
import dev.toolrack.text.Warnings;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The default store. Several racks may share one, and closing it loses nothing. */
public final class MemoryStore implements Store {
  private record Stored(Entry entry, long revision) {}

  private record OfTenant(Map<List<String>, Entry> entries, long revision) {}

  private final Map<List<String>, Stored> entries = new HashMap<>();
  private long revision;
  private long lastRemoval;
  private final Map<String, OfTenant> tenants = new HashMap<>();
  private long lastTenantRemoval;

  private final MemoryRecords privateRecords = new MemoryRecords();
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final AtomicReferenceArray<@Nullable Execution> ring;
  private final AtomicLong logged = new AtomicLong();

  public MemoryStore(int logCapacity) {
    if (logCapacity < 1) {
      throw new IllegalArgumentException("the log's capacity must be at least 1");
    }
    ring = new AtomicReferenceArray<>(logCapacity);
  }

  @Override
  public synchronized Changes read(long sinceRevision) {
    if (sinceRevision == revision) {
      return new Changes(revision, List.of(), false);
    }
    boolean complete = sinceRevision < lastRemoval;
    List<Entry> changed =
        entries.values().stream()
            .filter(stored -> complete || stored.revision > sinceRevision)
            .map(Stored::entry)
            .toList();
    return new Changes(revision, changed, complete);
  }

  @Override
  public long write(long sinceRevision, Function<Changes, List<Entry>> change) {
    long written;
    synchronized (this) {
      List<Entry> changed = change.apply(read(sinceRevision));
      if (changed.isEmpty()) {
        return revision;
      }
      written = ++revision;
      for (Entry entry : changed) {
        List<String> key = List.of(entry.kind(), entry.key());
        if (entry.value() != null) {
          entries.put(key, new Stored(entry, written));
        } else if (entries.remove(key) != null) {
          lastRemoval = written;
        }
      }
    }
    tellWatchers();
    return written;
  }

  private void tellWatchers() {
    for (Runnable listener : listeners) {
      try {
        listener.run();
      } catch (RuntimeException e) {
        Warnings.log("A watcher of the store failed", e);
      }
    }
  }

  @Override
  public Subscription watch(Runnable listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  @Override
  public void log(Execution execution) {
    ring.setRelease((int) (logged.getAndIncrement() % ring.length()), execution);
  }

  @Override
  public List<Execution> find(ExecutionQuery query) {
    // An id's text is made anew each time, so it is made once here.
    NavigableMap<String, Execution> found = new TreeMap<>();
    for (int i = 0; i < ring.length(); i++) {
      Execution execution = ring.get(i);
      if (execution != null && matches(query, execution)) {
        found.put(execution.id(), execution);
      }
    }
    NavigableMap<String, Execution> older =
        query.olderThan().map(id -> found.headMap(id, false)).orElse(found);
    return older.descendingMap().values().stream().limit(query.limit()).toList();
  }

  private static boolean matches(ExecutionQuery query, Execution call) {
    return (query.tenant().isEmpty() || query.tenant().equals(call.tenant()))
        && query.tool().map(call.tool()::equals).orElse(true)
        && query.verdict().map(call.verdict()::equals).orElse(true)
        && query.caller().map(call.caller()::equals).orElse(true)
        && query.since().map(time -> !call.time().isBefore(time)).orElse(true)
        && query.until().map(call.time()::isBefore).orElse(true);
  }

  @Override
  public Optional<PrivateRecord> readPrivate(String kind, String key) {
    return privateRecords.read(kind, key);
  }

  @Override
  public List<PrivateRecord> listPrivate(String kind, String prefix, String after, int limit) {
    return privateRecords.list(kind, prefix, after, limit);
  }

  @Override
  public boolean compareAndSetPrivate(
      String kind, String key, long version, @Nullable String value, @Nullable Instant expiry) {
    return privateRecords.compareAndSet(kind, key, version, value, expiry);
  }

  @Override
  public TenantStore tenants() {
    return new OfTenants();
  }

  @Override
  public void close() {}

  private final class OfTenants implements TenantStore {
    @Override
    public Changes read(String tenant, long sinceRevision) {
      synchronized (MemoryStore.this) {
        OfTenant own = of(tenant);
        boolean changed = own.revision != sinceRevision;
        return new Changes(
            own.revision, changed ? List.copyOf(own.entries.values()) : List.of(), changed);
      }
    }

    private OfTenant of(String tenant) {
      return tenants.getOrDefault(tenant, new OfTenant(new HashMap<>(), 0));
    }

    @Override
    public long write(String tenant, long sinceRevision, Function<Changes, List<Entry>> change) {
      long written;
      synchronized (MemoryStore.this) {
        List<Entry> changed = change.apply(read(tenant, sinceRevision));
        OfTenant own = of(tenant);
        if (changed.isEmpty()) {
          return own.revision;
        }
        for (Entry entry : changed) {
          own.entries.compute(
              List.of(entry.kind(), entry.key()),
              (key, old) -> entry.value() == null ? null : entry);
        }
        written = ++revision;
        tenants.put(tenant, new OfTenant(own.entries, written));
      }
      tellWatchers();
      return written;
    }

    @Override
    public Changed changedSince(long since) {
      synchronized (MemoryStore.this) {
        boolean complete = since < lastTenantRemoval;
        Map<String, Long> changed = new HashMap<>();
        tenants.forEach(
            (id, own) -> {
              if (complete || own.revision > since) {
                changed.put(id, own.revision);
              }
            });
        return new Changed(revision, changed, complete);
      }
    }

    @Override
    public long revisionOf(String tenant) {
      synchronized (MemoryStore.this) {
        return of(tenant).revision;
      }
    }

    @Override
    public boolean remove(String tenant) {
      boolean existed;
      synchronized (MemoryStore.this) {
        existed = tenants.remove(tenant) != null;
        lastTenantRemoval = ++revision;
      }
      existed |= !listPrivate(TenantStore.privateKind(tenant), "", "", 1).isEmpty();
      privateRecords.removeAll(TenantStore.privateKind(tenant));
      for (int i = 0; i < ring.length(); i++) {
        ring.updateAndGet(
            i, call -> call != null && call.tenant().equals(Optional.of(tenant)) ? null : call);
      }
      tellWatchers();
      return existed;
    }
  }
}
