package dev.toolrack.store;

import dev.toolrack.PrivateRecords;
import dev.toolrack.Store;
import dev.toolrack.TenantStore;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of private records, of the rack or of one tenant. A tenant's share one kind in the
 * store, so that they can be removed together.
 */
public record PrivateSpace(Store store, @Nullable String tenant, String kind)
    implements PrivateRecords {
  private static final int PAGE = 200;

  @Override
  public Optional<Store.PrivateRecord> read(String key) {
    return store.readPrivate(storedKind(), start() + key).map(this::unprefixed);
  }

  @Override
  public Stream<Store.PrivateRecord> list(String prefix) {
    return Stream.iterate(
            page(prefix, ""),
            page -> !page.isEmpty(),
            page -> page.size() < PAGE ? List.of() : page(prefix, page.get(PAGE - 1).key()))
        .flatMap(List::stream)
        .map(this::unprefixed);
  }

  private List<Store.PrivateRecord> page(String prefix, String after) {
    return store.listPrivate(storedKind(), start() + prefix, after, PAGE);
  }

  @Override
  public boolean compareAndSet(
      String key, long version, @Nullable String value, @Nullable Instant expiry) {
    return store.compareAndSetPrivate(storedKind(), start() + key, version, value, expiry);
  }

  private String storedKind() {
    return tenant == null ? kind : TenantStore.privateKind(tenant);
  }

  private String start() {
    return tenant == null ? "" : kind + "/";
  }

  private Store.PrivateRecord unprefixed(Store.PrivateRecord stored) {
    return new Store.PrivateRecord(
        stored.key().substring(start().length()),
        stored.value(),
        stored.version(),
        stored.expiry());
  }
}
