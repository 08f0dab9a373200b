package dev.toolrack;

import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of {@linkplain Store#readPrivate private records}, of the rack or of one tenant. A
 * tenant's are removed with it. Thread-safe.
 */
public interface PrivateRecords {
  /** Returns a record as it is now, unless it has expired. */
  Optional<Store.PrivateRecord> read(String key);

  /** Returns the records whose keys have a prefix, in order. */
  Stream<Store.PrivateRecord> list(String prefix);

  /** Like {@link Store#compareAndSetPrivate}. A key has at most 100 ASCII characters. */
  boolean compareAndSet(String key, long version, @Nullable String value, @Nullable Instant expiry);
}
