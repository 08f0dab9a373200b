package dev.toolrack.catalog;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Records;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One kind of an extension's records. */
public final class CatalogRecords implements Records {
  private final Catalog catalog;
  private final String kind;

  public CatalogRecords(Catalog catalog, String kind) {
    this.catalog = catalog;
    this.kind = EntryKey.checkKind(kind);
  }

  @Override
  public Optional<String> get(String key) {
    return Optional.ofNullable(catalog.snapshot().records().get(kind + "/" + key));
  }

  @Override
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

  @Override
  public void put(String key, String value) {
    requireNonNull(value, "value");
    EntryKey.check("record", key, "key", key);
    catalog.change(draft -> draft.setRecord(kind, key, value));
  }

  @Override
  public boolean putIfAbsent(String key, String value) {
    EntryKey.check("record", key, "key", key);
    return setIf(false, key, requireNonNull(value, "value"));
  }

  @Override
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
