package dev.toolrack;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An extension's own records, kept in the rack's {@link Store} and shared like the catalog. Reads
 * come from memory. Values are not encrypted. Thread-safe.
 */
public final class Records {
  private final Catalog catalog;
  private final String kind;

  Records(Catalog catalog, String kind) {
    this.catalog = catalog;
    this.kind = kind;
  }

  /** Returns one record. */
  public Optional<String> get(String key) {
    return Optional.ofNullable(catalog.snapshot().records().get(kind + "/" + key));
  }

  /** Returns every record, ordered by key. */
  public Map<String, String> all() {
    Map<String, String> all = new TreeMap<>();
    String prefix = kind + "/";
    catalog
        .snapshot()
        .records()
        .forEach(
            (path, value) -> {
              if (path.startsWith(prefix)) {
                all.put(path.substring(prefix.length()), value);
              }
            });
    return Collections.unmodifiableMap(all);
  }

  /**
   * Sets a record.
   *
   * @param key up to 128 letters, digits, {@code _}, {@code .} or {@code -}
   */
  public void put(String key, String value) {
    requireNonNull(value, "value");
    Syntax.SECRET_NAME.check("record", key, "key", key);
    catalog.change(draft -> draft.setRecord(kind, key, value));
  }

  /** Sets a record unless any process has set it already. Returns whether this call set it. */
  public boolean putIfAbsent(String key, String value) {
    Syntax.SECRET_NAME.check("record", key, "key", key);
    return setIf(false, key, requireNonNull(value, "value"));
  }

  /** Removes a record. Returns whether it was there. */
  public boolean remove(String key) {
    return setIf(true, key, null);
  }

  private boolean setIf(boolean present, String key, @Nullable String value) {
    return catalog.changeIf(
        draft -> {
          boolean applies = present == (draft.base().records().get(kind + "/" + key) != null);
          if (applies) {
            draft.setRecord(kind, key, value);
          }
          return applies;
        });
  }
}
