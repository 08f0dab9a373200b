package dev.toolrack.jdbc;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Execution;
import dev.toolrack.ExecutionQuery;
import dev.toolrack.Store;
import dev.toolrack.Store.Changes;
import dev.toolrack.Store.Entry;
import dev.toolrack.Store.PrivateRecord;
import dev.toolrack.StoreException;
import dev.toolrack.Subscription;
import dev.toolrack.TenantStore;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Store} in SQLite or PostgreSQL, which any number of processes may share. Thread-safe.
 *
 * <pre>{@code
 * Toolrack rack = Toolrack.builder().store(JdbcStore.open(Path.of("tools.db"), key)).build();
 * }</pre>
 *
 * <p>A change is one transaction, and is on disk when it returns. Secrets are encrypted under the
 * host's {@link MasterKey}. Records of calls are queued and written by a daemon thread. Closing the
 * rack writes the rest, and so does the end of the JVM, unless it crashes. The host puts the
 * database's driver on the class path.
 *
 * <p>Opening creates the tables or migrates them. It throws {@link StoreException} if the database
 * cannot be used, the key is wrong, or a newer version of Toolrack wrote the store.
 */
public final class JdbcStore implements Store {
  private static final Duration PRUNING_PAUSE = Duration.ofMinutes(1);
  private static final Duration EXPIRY_PAUSE = Duration.ofSeconds(2);

  private final Database database;
  private final EntryTable entries;
  private final PrivateTable privateRecords;
  private final TenantTables tenants;
  private final LogTable log;
  private final LogQueue queue;
  private final LogWriter writer;
  private final Watchers watchers;
  private final @Nullable Duration maxLogAge;
  private final @Nullable Long maxLogRecords;
  private final List<RepeatingTask> chores = new ArrayList<>();

  private JdbcStore(Builder settings, ConnectionSource connections) {
    Keyring keyring = new Keyring(settings.keys);
    database = new Database(connections, settings.prefix, settings.timeout);
    try {
      settings.schema.open(database, keyring, settings.keys.get(0));
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
    entries = new EntryTable(database, settings.schema, keyring);
    privateRecords = new PrivateTable(database, settings.schema, keyring);
    log = new LogTable(database, settings.schema);
    queue =
        new LogQueue(
            new LogQueue.Bounds(settings.queueCapacity, settings.queueBytes, settings.whenFull));
    writer = new LogWriter(queue, log);
    watchers = new Watchers(entries::revision);
    tenants = new TenantTables(database, settings.schema, keyring, watchers, this::deleteCallsOf);
    maxLogAge = settings.maxLogAge;
    maxLogRecords = settings.maxLogRecords;
    chores.add(new RepeatingTask("watching for changes", settings.pollInterval, watchers::poll));
    chores.add(
        new RepeatingTask("deleting expired records", EXPIRY_PAUSE, privateRecords::deleteExpired));
    if (maxLogAge != null || maxLogRecords != null) {
      chores.add(new RepeatingTask("pruning the log", PRUNING_PAUSE, this::prune));
    }
  }

  /** Opens a SQLite file, which is created if need be, with the default settings. */
  public static JdbcStore open(Path file, MasterKey key) {
    return builder(key).open(file);
  }

  /** Opens a {@code jdbc:sqlite:} or {@code jdbc:postgresql:} URL with the default settings. */
  public static JdbcStore open(String url, MasterKey key) {
    return builder(key).open(url);
  }

  /** Opens the database of the host's pool with the default settings. */
  public static JdbcStore open(DataSource source, MasterKey key) {
    return builder(key).open(source);
  }

  /** Starts the settings of a store. A store that does not exist yet will get this key. */
  public static Builder builder(MasterKey key) {
    return new Builder(key);
  }

  @Override
  public Changes read(long sinceRevision) {
    try {
      return entries.read(sinceRevision);
    } catch (StoreException e) {
      watchers.tellAgain();
      throw e;
    }
  }

  @Override
  public long write(long sinceRevision, Function<Changes, List<Entry>> change) {
    return entries.write(sinceRevision, change);
  }

  @Override
  public Subscription watch(Runnable listener) {
    return watchers.add(requireNonNull(listener, "listener"));
  }

  @Override
  public boolean awaitLogRoom(@Nullable Duration timeout) throws InterruptedException {
    return queue.admit(timeout);
  }

  @Override
  public void log(Execution execution) {
    writer.log(execution);
  }

  @Override
  public List<Execution> find(ExecutionQuery query) {
    writer.flush();
    return log.find(query);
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
    return tenants;
  }

  private void deleteCallsOf(String tenant) {
    writer.flush();
    log.deleteOf(tenant);
  }

  /**
   * Encrypts every secret and private record under a new key, in one transaction. From then on only
   * that key opens the store, so save it first. Other running nodes need it as an {@link
   * Builder#otherKey}.
   */
  public void rotateKey(MasterKey newKey) {
    entries.rotateKey(requireNonNull(newKey, "newKey"));
  }

  /** Returns how many records of calls this store has been given and has had to drop. */
  public long droppedLogRecords() {
    return queue.dropped.total();
  }

  /** Returns how many calls were refused, and did not run, because the log's queue was full. */
  public long refusedCalls() {
    return queue.refused.total();
  }

  /**
   * Deletes the records that are past {@link Builder#maxLogAge} or {@link Builder#maxLogRecords}
   * now. The store does so by itself every minute, which a short-lived process may not see.
   *
   * @return how many records this call deleted
   */
  public long pruneLog() {
    writer.flush();
    return prune();
  }

  private long prune() {
    return (maxLogAge == null ? 0 : log.deleteBefore(Instant.now().minus(maxLogAge)))
        + (maxLogRecords == null ? 0 : log.deleteAllButLast(maxLogRecords));
  }

  /**
   * Waits up to 2 seconds for running calls, writes the queued records and releases the
   * connections. A call that ends later writes its own record. A host's data source stays open.
   * Closing twice does no harm.
   *
   * @throws StoreException if records could not be written, saying how many; it is closed even so
   */
  @Override
  public void close() {
    chores.forEach(RepeatingTask::stop);
    try {
      writer.close();
    } finally {
      database.close();
    }
  }

  /** The settings of a {@link JdbcStore}. Not thread-safe. It may open any number of stores. */
  public static final class Builder {
    private final List<MasterKey> keys = new ArrayList<>();
    private Schema schema = Schema.LATEST;
    private String prefix = "toolrack_";
    private Duration timeout = Duration.ofSeconds(10);
    private Duration pollInterval = Duration.ofMillis(200);
    private int queueCapacity = 100_000;
    private long queueBytes = Runtime.getRuntime().maxMemory() / 8;
    private WhenFull whenFull = WhenFull.REFUSE;
    private @Nullable Duration maxLogAge;
    private @Nullable Long maxLogRecords;

    private Builder(MasterKey key) {
      keys.add(requireNonNull(key, "key"));
    }

    /** Adds a key that the store may have, or be rotated to. Whichever it has is used. */
    public Builder otherKey(MasterKey key) {
      keys.add(requireNonNull(key, "key"));
      return this;
    }

    /**
     * Sets the start of every table's name. The default is {@code toolrack_}.
     *
     * @param prefix a lower-case letter, then up to 31 of those, digits or {@code _}
     */
    public Builder tablePrefix(String prefix) {
      if (!prefix.matches("[a-z][a-z0-9_]{0,31}")) {
        throw new IllegalArgumentException(
            "a table prefix is a lower-case letter, then up to 31 of those, digits or _");
      }
      this.prefix = prefix;
      return this;
    }

    /** Sets how long to wait for a lock, a connection or an answer. The default is 10 seconds. */
    public Builder timeout(Duration timeout) {
      this.timeout = upTo(1, timeout, "timeout");
      return this;
    }

    /** Sets the pause between two looks for other nodes' changes. The default is 200 ms. */
    public Builder pollInterval(Duration interval) {
      this.pollInterval = upTo(1, interval, "pollInterval");
      return this;
    }

    /**
     * Sets how many records may wait to be written, and what happens to a call after that. The
     * default is 100,000 and {@link WhenFull#REFUSE}. The queue is also full once its records take
     * an eighth of the heap.
     */
    public Builder logQueue(int capacity, WhenFull whenFull) {
      if (capacity < 1) {
        throw new IllegalArgumentException("the queue's capacity must be at least 1");
      }
      this.queueCapacity = capacity;
      this.whenFull = requireNonNull(whenFull, "whenFull");
      return this;
    }

    /** Has older records deleted, whichever node wrote them. By default none are. */
    public Builder maxLogAge(Duration age) {
      this.maxLogAge = upTo(1_000_000, age, "maxLogAge");
      return this;
    }

    /** Has all but the newest records deleted, whichever node wrote them. By default none are. */
    public Builder maxLogRecords(long count) {
      if (count < 1) {
        throw new IllegalArgumentException("maxLogRecords must be at least 1");
      }
      this.maxLogRecords = count;
      return this;
    }

    Builder logQueueBytes(long bytes) {
      this.queueBytes = bytes;
      return this;
    }

    Builder schema(Schema schema) {
      this.schema = schema;
      return this;
    }

    private static Duration upTo(int days, Duration value, String name) {
      if (value.compareTo(Duration.ofMillis(1)) < 0 || value.compareTo(Duration.ofDays(days)) > 0) {
        throw new IllegalArgumentException(name + " must be from 1 ms to " + days + " d");
      }
      return value;
    }

    /** Opens a SQLite file. It is created if need be, with its folders, for its owner alone. */
    public JdbcStore open(Path file) {
      return start(UrlConnections.toFile(file, timeout));
    }

    /**
     * Opens a {@code jdbc:sqlite:} or {@code jdbc:postgresql:} URL, and keeps a few connections.
     */
    public JdbcStore open(String url) {
      return start(new UrlConnections(url.strip(), timeout));
    }

    /**
     * Opens the database of a data source. It should be a pool, since a connection is taken for
     * each operation, and its connections must be in no transaction of the host's.
     */
    public JdbcStore open(DataSource source) {
      return start(source::getConnection);
    }

    private JdbcStore start(ConnectionSource connections) {
      JdbcStore store = new JdbcStore(this, connections);
      store.writer.start();
      store.chores.forEach(RepeatingTask::start);
      return store;
    }
  }
}
