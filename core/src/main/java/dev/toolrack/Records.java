package dev.toolrack;

import java.util.Map;
import java.util.Optional;

/**
 * An extension's own records, kept in the rack's {@link Store} and shared like the catalog. Reads
 * come from memory. Values are not encrypted. Thread-safe.
 */
public interface Records {
  /** Returns one record. */
  Optional<String> get(String key);

  /** Returns every record, ordered by key. */
  Map<String, String> all();

  /**
   * Sets a record.
   *
   * @param key up to 128 letters, digits, {@code _}, {@code .} or {@code -}
   */
  void put(String key, String value);

  /** Sets a record unless any process has set it already. Returns whether this call set it. */
  boolean putIfAbsent(String key, String value);

  /** Removes a record. Returns whether it was there. */
  boolean remove(String key);
}
