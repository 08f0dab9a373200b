package dev.toolrack.store;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Store.PrivateRecord;
import dev.toolrack.StoreException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The private records of a store in memory. It has no thread, so each use drops the expired. */
final class MemoryRecords {
  /** A record up to this size, such as a key, always has room. */
  private static final int SMALL_CHARS = 500;

  private record Expiry(Instant time, long version, String kind, String key) {}

  private final Map<String, NavigableMap<String, PrivateRecord>> kinds = new HashMap<>();
  private final NavigableSet<Expiry> expiries =
      new TreeSet<>(Comparator.comparing(Expiry::time).thenComparingLong(Expiry::version));
  private long lastVersion;

  /** Kept results are large, and a client decides how many there are. */
  private final long maxChars = Runtime.getRuntime().maxMemory() / 16;

  private long chars;

  synchronized Optional<PrivateRecord> read(String kind, String key) {
    return Optional.ofNullable(live(kind).get(key));
  }

  synchronized List<PrivateRecord> list(String kind, String prefix, String after, int limit) {
    boolean fromStart = after.compareTo(prefix) < 0;
    return live(kind).tailMap(fromStart ? prefix : after, fromStart).values().stream()
        .takeWhile(record -> record.key().startsWith(prefix))
        .limit(limit)
        .toList();
  }

  synchronized boolean compareAndSet(
      String kind, String key, long version, @Nullable String value, @Nullable Instant expiry) {
    NavigableMap<String, PrivateRecord> records = live(kind);
    PrivateRecord old = records.get(key);
    if (version != (old == null ? PrivateRecord.ABSENT : old.version())) {
      return false;
    }
    long after =
        chars - (old == null ? 0 : old.value().length()) + (value == null ? 0 : value.length());
    if (after > maxChars && after - chars > SMALL_CHARS) {
      throw new StoreException(
          "the store in memory has no room for another large private record.", null);
    }
    chars = after;
    records.remove(key);
    if (old != null && old.expiry() != null) {
      expiries.remove(new Expiry(old.expiry(), old.version(), kind, key));
    }
    if (value != null) {
      Instant time = expiry == null ? null : expiry.truncatedTo(ChronoUnit.MILLIS);
      records.put(key, new PrivateRecord(key, value, ++lastVersion, time));
      if (time != null) {
        expiries.add(new Expiry(time, lastVersion, kind, key));
      }
    }
    return true;
  }

  synchronized void removeAll(String kind) {
    List.copyOf(live(kind).values())
        .forEach(one -> compareAndSet(kind, one.key(), one.version(), null, null));
    kinds.remove(kind);
  }

  private NavigableMap<String, PrivateRecord> live(String kind) {
    Instant now = Instant.now();
    while (!expiries.isEmpty() && !expiries.first().time().isAfter(now)) {
      Expiry due = requireNonNull(expiries.pollFirst());
      chars -= requireNonNull(records(due.kind()).remove(due.key())).value().length();
    }
    return records(kind);
  }

  private NavigableMap<String, PrivateRecord> records(String kind) {
    return kinds.computeIfAbsent(kind, first -> new TreeMap<>());
  }
}
