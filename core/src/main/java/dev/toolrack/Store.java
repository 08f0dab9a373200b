package dev.toolrack;

import dev.toolrack.store.MemoryStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a rack's state lives: a revisioned map of text entries, the log of calls, and private
 * records.
 *
 * <p>A rack reads everything once, serves calls from memory, and then exchanges only changes. So a
 * store needs no knowledge of tools, and several processes can share one. Implementations must be
 * thread-safe, and throw {@link StoreException} when they cannot do as asked.
 */
public interface Store extends AutoCloseable {
  /** The kind of the entries that hold secrets, whose values a durable store must encrypt. */
  String SECRET = "secret";

  /** Returns a store in memory whose log keeps the last 10,000 calls. */
  static Store inMemory() {
    return inMemory(10_000);
  }

  /** Returns a store in memory whose log keeps the last {@code logCapacity} calls. */
  static Store inMemory(int logCapacity) {
    return new MemoryStore(logCapacity);
  }

  /** Returns what was written after a revision, as of one moment. An empty store is at 0. */
  Changes read(long sinceRevision);

  /**
   * Makes one change as one transaction, in series with every other writer in any process.
   *
   * <p>The store hands {@code change} whatever {@link #read} would return, and writes the entries
   * that it returns, with no other write in between. An optimistic store may call it again after a
   * conflict. If it throws, nothing is written and the exception passes on.
   *
   * @return the revision after the change: a higher one, unless there were no entries to write
   */
  long write(long sinceRevision, Function<Changes, List<Entry>> change);

  /**
   * Runs a listener, on any thread, whenever there may be something new to {@link #read}. If the
   * listener throws, the store should run it again later.
   */
  Subscription watch(Runnable listener);

  /**
   * Waits until the log can take the record of a call that is about to start. A store that queues
   * its records uses this to hold calls back, so that it never has to drop one.
   *
   * @param timeout the caller's time limit, or null if it has none
   * @return false to have the call refused, which then does not run and is not {@linkplain #log
   *     logged}
   */
  default boolean awaitLogRoom(@Nullable Duration timeout) throws InterruptedException {
    return true;
  }

  /**
   * Records a call. This runs on the caller's thread, which may have its interrupt flag set, so it
   * should be quick and must leave that flag as it is.
   */
  void log(Execution execution);

  /** Returns the records that match, by descending id. It includes every call logged here. */
  List<Execution> find(ExecutionQuery query);

  /**
   * Returns a private record as it is now, unless it has expired.
   *
   * <p>Private records hold what must outlive a call, such as a token. Unlike entries, they are
   * read from the store each time, are no part of a revision, and are copied to no node. A durable
   * store encrypts their values, and deletes them once they have expired. Kinds and keys are
   * limited as in an {@link Entry}, and are not encrypted.
   *
   * @throws StoreException also if this store keeps no private records, as by default
   */
  default Optional<PrivateRecord> readPrivate(String kind, String key) {
    throw noPrivateRecords();
  }

  /**
   * Returns the private records of a kind whose keys start with a prefix, ordered by key.
   *
   * @param after the last key of the page before, or empty text for the first page
   */
  default List<PrivateRecord> listPrivate(String kind, String prefix, String after, int limit) {
    throw noPrivateRecords();
  }

  /**
   * Writes or removes a private record, if no process has changed it since it was read. Returns
   * whether it did.
   *
   * @param version that of the record as it was read, or {@link PrivateRecord#ABSENT} if there must
   *     be none; an expired record counts as none
   * @param value null to remove the record
   * @param expiry when the record ends, to the millisecond, or null for never
   */
  default boolean compareAndSetPrivate(
      String kind, String key, long version, @Nullable String value, @Nullable Instant expiry) {
    throw noPrivateRecords();
  }

  /**
   * Returns where tenants are kept. A store that has them also keeps {@link Execution#tenant()},
   * and heeds {@link ExecutionQuery#tenant()}.
   *
   * @throws StoreException if this store keeps no tenants, as by default
   */
  default TenantStore tenants() {
    throw new StoreException(getClass().getName() + " keeps no tenants.", null);
  }

  private StoreException noPrivateRecords() {
    return new StoreException(
        getClass().getName() + " keeps no private records, which this feature needs.", null);
  }

  /** Writes out what is pending and releases what the store holds. */
  @Override
  void close();

  /**
   * One value in the map.
   *
   * @param kind what sort of thing it is; at most 80 ASCII characters
   * @param key its name within the kind; at most 128 ASCII characters
   * @param value text that is opaque to the store, or null where the entry is removed
   */
  record Entry(String kind, String key, @Nullable String value) {
    /** Leaves the value out, since it may be a secret. */
    @Override
    public String toString() {
      return "Entry[" + kind + ", " + key + "]";
    }
  }

  /**
   * What a reader has missed.
   *
   * @param revision the store's revision, which the reader has reached with these entries
   * @param entries the latest state of each entry that changed, in any order
   * @param complete whether these are all the entries that exist, so that any other is removed; a
   *     store may always answer so, which spares it from remembering removals
   */
  record Changes(long revision, List<Entry> entries, boolean complete) {
    /** Copies the list. */
    public Changes {
      entries = List.copyOf(entries);
    }
  }

  /**
   * A private record as it was read.
   *
   * @param version differs after every write, even if the record was removed in between
   * @param expiry when it ends, or null for never
   */
  record PrivateRecord(String key, String value, long version, @Nullable Instant expiry) {
    /** The version of a record that does not exist. */
    public static final long ABSENT = 0;

    /** Leaves the value out. */
    @Override
    public String toString() {
      return "PrivateRecord[" + key + "]";
    }
  }
}
