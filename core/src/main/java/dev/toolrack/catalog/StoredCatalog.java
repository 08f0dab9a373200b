package dev.toolrack.catalog;

import dev.toolrack.Limits;
import dev.toolrack.Store;
import dev.toolrack.StoreException;
import dev.toolrack.Subscription;
import dev.toolrack.Target;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.search.ToolSearch;
import dev.toolrack.text.Warnings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Holds the current snapshot of the rack's entries or of one tenant's, and swaps it in step with
 * the store.
 */
public final class StoredCatalog extends Catalog {
  /** Stands for a toolset, and cannot be the name of one. */
  private static final String ANY_CHANGE = "*";

  private final Source store;
  private final Map<String, Target> targets;
  private final Limits limits;
  private final ToolSearch search;
  private final Set<Listener> listeners = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile Snapshot snapshot = Snapshot.empty();
  private Subscription watching = () -> {};

  /** Held to swap the snapshot, and guards {@link #revision}. */
  private final ReentrantLock lock = new ReentrantLock();

  private volatile long revision;

  /**
   * A change that the store has been given and this catalog has not published. A store may tell its
   * watchers before {@code write} returns, and their listeners may change this catalog in turn.
   */
  private @Nullable Swap writing;

  /**
   * Whether the store has announced something that is not read yet. Its thread never waits for the
   * lock, since two racks on one store could then wait for each other; the holder reads instead.
   */
  private final AtomicBoolean stale = new AtomicBoolean();

  /** Where its entries are, as {@link Store#read} and {@link Store#write} have them. */
  record Source(
      LongFunction<Store.Changes> reader,
      ToLongBiFunction<Long, Function<Store.Changes, List<Store.Entry>>> writer) {
    Store.Changes read(long since) {
      return reader.apply(since);
    }

    long write(long since, Function<Store.Changes, List<Store.Entry>> change) {
      return writer.applyAsLong(since, change);
    }
  }

  private record Swap(Snapshot before, Snapshot after, Set<String> changedTools) {
    boolean alters(@Nullable String toolset) {
      if (ANY_CHANGE.equals(toolset)) {
        return true;
      }
      boolean sameSet =
          toolset == null
              || Objects.equals(before.toolsets().get(toolset), after.toolsets().get(toolset));
      return sameSet
          ? changedTools.stream()
              .anyMatch(
                  name ->
                      !Objects.equals(before.offered(toolset, name), after.offered(toolset, name)))
          : !before.list(toolset).equals(after.list(toolset))
              || !Objects.equals(before.toolset(toolset), after.toolset(toolset));
    }
  }

  private final class Listener implements Subscription {
    final @Nullable String toolset;
    final Runnable action;

    Listener(@Nullable String toolset, Runnable action) {
      this.toolset = toolset;
      this.action = action;
    }

    @Override
    public void close() {
      listeners.remove(this);
    }
  }

  StoredCatalog(Source store, Map<String, Target> targets, Limits limits, ToolSearch search) {
    this.store = store;
    this.targets = targets;
    this.limits = limits;
    this.search = search;
  }

  /** Reads the whole store, and follows its changes from then on. */
  public static StoredCatalog open(
      Store store, Map<String, Target> targets, Limits limits, ToolSearch search) {
    StoredCatalog catalog =
        new StoredCatalog(new Source(store::read, store::write), targets, limits, search);
    try {
      catalog.locked(swaps -> catalog.catchUp(catalog.readMigrated(), swaps));
      catalog.watching = store.watch(catalog::storeChanged);
      catalog.storeChanged(); // A change may have come before the watch began.
    } catch (RuntimeException e) {
      catalog.close();
      throw e;
    }
    return catalog;
  }

  /** Reads what it has missed, and waits for its turn to do so. */
  void refresh() {
    locked(swaps -> catchUp(store.read(revision), swaps));
  }

  @Override
  Snapshot latest() {
    openSnapshot();
    refresh();
    return snapshot;
  }

  @Override
  void check(Draft draft) {
    draft.finish(true);
  }

  long revision() {
    return revision;
  }

  ToolSearch index() {
    return search;
  }

  @Override
  public @Nullable String tenant() {
    return null;
  }

  private Store.Changes readMigrated() {
    Store.Changes all = store.read(0);
    if (Migration.of(all.entries()).isEmpty()) {
      return all;
    }
    store.write(0, latest -> Migration.of(latest.entries()));
    return store.read(0);
  }

  @Override
  Map<String, Target> targets() {
    return targets;
  }

  @Override
  Limits limits() {
    return limits;
  }

  @Override
  List<ToolDescriptor> search(
      Snapshot now,
      @Nullable String toolset,
      String query,
      int limit,
      Predicate<ToolDescriptor> filter) {
    return now.search(search, toolset, query, limit, filter);
  }

  @Override
  public Snapshot snapshot() {
    return snapshot;
  }

  @Override
  public Snapshot openSnapshot() {
    if (closed.get()) {
      throw new IllegalStateException("the rack is closed");
    }
    return snapshot;
  }

  @Override
  void change(Consumer<Draft> edit) {
    locked(
        swaps -> {
          openSnapshot();
          try {
            long written = store.write(revision, missed -> prepare(missed, edit, swaps));
            revision = Math.max(revision, written);
            publishWritten(swaps);
          } finally {
            writing = null;
          }
        });
  }

  private List<Store.Entry> prepare(Store.Changes missed, Consumer<Draft> edit, List<Swap> swaps) {
    writing = null;
    catchUp(missed, swaps);
    Draft draft = new Draft(snapshot);
    edit.accept(draft);
    writing = new Swap(snapshot, draft.finish(true), draft.changedTools());
    return draft.entries();
  }

  private void publishWritten(List<Swap> swaps) {
    if (writing != null) {
      publish(writing, swaps);
      writing = null;
    }
  }

  @Override
  void changeLocally(Consumer<Draft> edit) {
    locked(
        swaps -> {
          Draft draft = new Draft(openSnapshot());
          edit.accept(draft);
          publish(new Swap(snapshot, draft.finish(true), draft.changedTools()), swaps);
        });
  }

  private void catchUp(Store.Changes missed, List<Swap> swaps) {
    if (missed.complete() || !missed.entries().isEmpty()) {
      Draft draft = Replay.onto(snapshot, missed, targets);
      publish(new Swap(snapshot, draft.finish(false), draft.changedTools()), swaps);
    }
    revision = missed.revision();
  }

  private void publish(Swap swap, List<Swap> swaps) {
    snapshot = swap.after;
    swaps.add(swap);
  }

  private void locked(Consumer<List<Swap>> work) {
    lock.lock();
    try {
      workAndUnlock(work);
    } finally {
      try {
        readIfStale();
      } catch (StoreException e) {
        // The work itself stands. The store announces again, or the next change catches up.
        Warnings.log("Could not read the latest changes from the store", e);
      }
    }
  }

  void storeChanged() {
    stale.set(true);
    readIfStale();
  }

  private void readIfStale() {
    while (stale.get() && !closed.get() && !lock.isHeldByCurrentThread() && lock.tryLock()) {
      stale.set(false);
      workAndUnlock(swaps -> catchUp(store.read(revision), swaps));
    }
  }

  private void workAndUnlock(Consumer<List<Swap>> work) {
    List<Swap> swaps = new ArrayList<>(2);
    try {
      publishWritten(swaps);
      work.accept(swaps);
    } finally {
      lock.unlock();
      notifyListeners(swaps);
    }
  }

  private void notifyListeners(List<Swap> swaps) {
    Map<@Nullable String, Boolean> altered = new HashMap<>();
    for (Listener listener : listeners) {
      if (altered.computeIfAbsent(
          listener.toolset, t -> swaps.stream().anyMatch(s -> s.alters(t)))) {
        try {
          listener.action.run();
        } catch (RuntimeException e) {
          Warnings.log("A change listener failed", e);
        }
      }
    }
  }

  @Override
  public Subscription subscribe(@Nullable String toolset, Runnable action) {
    Listener listener = new Listener(toolset, action);
    listeners.add(listener);
    return listener;
  }

  /** Runs an action after every change, whatever it was. */
  Subscription subscribeToAll(Runnable action) {
    return subscribe(ANY_CHANGE, action);
  }

  /** Returns whether this was the call that closed it. */
  public boolean close() {
    if (closed.getAndSet(true)) {
      return false;
    }
    watching.close();
    listeners.clear();
    return true;
  }
}
