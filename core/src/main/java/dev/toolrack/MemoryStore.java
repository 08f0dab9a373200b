package dev.toolrack;

import dev.toolrack.Store.Changes;
import dev.toolrack.Store.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The default store. Several racks may share one, and closing it loses nothing. */
final class MemoryStore implements Store {
  private record Stored(Entry entry, long revision) {}

  private final Map<List<String>, Stored> entries = new HashMap<>();
  private long revision;
  private long lastRemoval;

  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final AtomicReferenceArray<@Nullable Execution> ring;
  private final AtomicLong logged = new AtomicLong();

  MemoryStore(int logCapacity) {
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
    for (Runnable listener : listeners) {
      try {
        listener.run();
      } catch (RuntimeException e) {
        Warnings.log("A watcher of the store failed", e);
      }
    }
    return written;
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
    List<Execution> found = new ArrayList<>();
    for (int i = 0; i < ring.length(); i++) {
      Execution execution = ring.get(i);
      if (execution != null && query.matches(execution)) {
        found.add(execution);
      }
    }
    found.sort(Comparator.comparing(Execution::uuid).reversed());
    return List.copyOf(found.subList(0, Math.min(found.size(), query.limit())));
  }

  @Override
  public void close() {}
}
