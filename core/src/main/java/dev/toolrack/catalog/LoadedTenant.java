package dev.toolrack.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tenant in this node's memory. */
final class LoadedTenant {
  /** What the rest of a tenant takes, in tools. */
  private static final long OWN_WEIGHT = 2;

  final StoredCatalog own;

  /**
   * How many changes and listeners need this very object. Read and written only while its place in
   * the map is locked.
   */
  int holds;

  /** When it was last used, in loads. Racing writes do no harm. */
  long used;

  private volatile boolean loaded;
  private volatile @Nullable Snapshot merged;
  private volatile int tools;

  LoadedTenant(StoredCatalog own) {
    this.own = own;
  }

  /** Returns whether this was the call that read it. */
  boolean load() {
    if (loaded) {
      return false;
    }
    own.refresh();
    tools = own.snapshot().tools().size();
    loaded = true;
    return true;
  }

  @SuppressWarnings("ReferenceEquality") // A snapshot is replaced at each change.
  Snapshot over(Snapshot rack, Snapshot mine) {
    Snapshot last = merged;
    Snapshot.Layers layers = last == null ? null : last.layers();
    if (last != null && layers != null && layers.rack() == rack && layers.own() == mine) {
      return last;
    }
    Snapshot fresh = Overlay.of(rack, mine, last == null ? rack : last);
    tools = mine.tools().size();
    merged = fresh;
    return fresh;
  }

  /** A tool in an index takes about a tenth of what it takes in the catalog. */
  long weight() {
    return OWN_WEIGHT + tools + own.index().indexed() / 10;
  }

  List<String> javaTools() {
    return own.snapshot().tools().sorted().values().stream()
        .filter(CatalogEntry::isLocal)
        .map(CatalogEntry::name)
        .toList();
  }
}
