package dev.toolrack.catalog;

import static java.util.Objects.requireNonNull;

import dev.toolrack.SecretType;
import dev.toolrack.Store;
import dev.toolrack.StoreException;
import dev.toolrack.Subscription;
import dev.toolrack.TenantLimits;
import dev.toolrack.TenantStore;
import dev.toolrack.Tenants;
import dev.toolrack.text.Warnings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Loads tenants on first use, keeps them in step with the store, and drops those that have rested
 * longest.
 */
public final class LoadedTenants implements Tenants {
  private final StoredCatalog rack;
  private final Store store;
  private final Function<String, TenantLimits> limits;
  private final Collection<SecretType> secretTypes;
  private final Map<String, LoadedTenant> loaded = new ConcurrentHashMap<>();
  private final AtomicLong loads = new AtomicLong();
  private @Nullable Subscription watching;

  /** The store's revision up to which every loaded tenant is known to have caught up. */
  private volatile long followed;

  public LoadedTenants(
      StoredCatalog rack,
      Store store,
      Function<String, TenantLimits> limits,
      Collection<SecretType> secretTypes) {
    this.secretTypes = secretTypes;
    this.rack = rack;
    this.store = store;
    this.limits = limits;
  }

  public TenantCatalog catalogOf(String id) {
    return new TenantCatalog(id, rack, this);
  }

  TenantLimits limitsOf(String id) {
    return requireNonNull(limits.apply(id), "the function for a tenant's limits returned null");
  }

  /** Takes no lock if the tenant is in memory. */
  LoadedTenant get(String id) {
    LoadedTenant tenant = loaded.get(id);
    if (tenant == null) {
      watch();
      tenant = loaded.computeIfAbsent(id, this::create);
    }
    return ready(id, tenant);
  }

  /** Like {@link #get}, and keeps it in memory until {@link #release}. */
  LoadedTenant hold(String id) {
    watch();
    LoadedTenant tenant =
        loaded.compute(
            id,
            (key, old) -> {
              LoadedTenant held = old == null ? create(id) : old;
              held.holds++;
              return held;
            });
    try {
      return ready(id, tenant);
    } catch (RuntimeException e) {
      release(id);
      throw e;
    }
  }

  void release(String id) {
    loaded.computeIfPresent(
        id,
        (key, tenant) -> {
          tenant.holds--;
          return tenant;
        });
  }

  /** It is in the map before it is read, so that no change can come between the two unnoticed. */
  private LoadedTenant create(String id) {
    TenantStore tenants = store.tenants();
    StoredCatalog.Source source =
        new StoredCatalog.Source(
            since -> tenants.read(id, since), (since, change) -> tenants.write(id, since, change));
    return new LoadedTenant(
        new StoredCatalog(source, rack.targets(), rack.limits(), rack.index().another()));
  }

  private LoadedTenant ready(String id, LoadedTenant tenant) {
    try {
      if (tenant.load()) {
        tenant.used = loads.incrementAndGet();
        makeRoom();
      } else if (tenant.used != loads.get()) {
        tenant.used = loads.get();
      }
      return tenant;
    } catch (StoreException e) {
      unload(id);
      throw e;
    }
  }

  private synchronized void watch() {
    if (watching == null) {
      followed = rack.revision();
      watching = store.watch(this::follow);
    }
  }

  /** One query tells which tenants have changed, however many are loaded. */
  private void follow() {
    if (loaded.isEmpty()) {
      return;
    }
    TenantStore.Changed changed = store.tenants().changedSince(followed);
    boolean caughtUp = true;
    for (String id : changed.complete() ? loaded.keySet() : changed.tenants().keySet()) {
      LoadedTenant tenant = loaded.get(id);
      long revision = changed.tenants().getOrDefault(id, 0L);
      if (tenant != null && tenant.own.revision() != revision) {
        try {
          tenant.own.storeChanged();
        } catch (StoreException e) {
          // What it has may lack a guard. Its next use reads it again, or fails.
          Warnings.log("Could not read the latest changes of a tenant", e);
          unload(id);
        }
        caughtUp &= tenant.own.revision() == revision;
      }
    }
    if (caughtUp) {
      followed = changed.revision();
    }
  }

  /** Drops a tenth more than it must, so that sorting is rare. */
  private void makeRoom() {
    long most = rack.limits().maxLoadedTools();
    long weight = loaded.values().stream().mapToLong(LoadedTenant::weight).sum();
    if (weight <= most) {
      return;
    }
    record Resting(String id, long used, long weight) {}
    List<Resting> oldestFirst =
        loaded.entrySet().stream()
            .map(
                entry ->
                    new Resting(entry.getKey(), entry.getValue().used, entry.getValue().weight()))
            .sorted(Comparator.comparingLong(Resting::used))
            .toList();
    for (int i = 0; i < oldestFirst.size() - 1 && weight > most - most / 10; i++) {
      weight -= unload(oldestFirst.get(i).id) ? oldestFirst.get(i).weight : 0;
    }
  }

  @Override
  public boolean unload(String id) {
    List<LoadedTenant> dropped = new ArrayList<>(1);
    loaded.computeIfPresent(
        id,
        (key, tenant) -> {
          if (tenant.holds > 0 || !tenant.javaTools().isEmpty()) {
            return tenant;
          }
          dropped.add(tenant);
          return null;
        });
    dropped.forEach(
        tenant ->
            tenant
                .own
                .index()
                .forgetAllBut(
                    tool -> {
                      CatalogEntry shared = rack.snapshot().tools().get(tool.name());
                      return shared != null
                          && shared.tool().description().equals(tool.description());
                    }));
    return !dropped.isEmpty();
  }

  @Override
  public List<String> list() {
    return store.tenants().changedSince(0).tenants().keySet().stream().sorted().toList();
  }

  @Override
  public boolean contains(String id) {
    return store.tenants().revisionOf(requireNonNull(id, "id")) != 0;
  }

  @Override
  public boolean remove(String id) {
    rack.openSnapshot();
    boolean existed = store.tenants().remove(requireNonNull(id, "id"));
    LoadedTenant tenant = loaded.get(id);
    if (tenant != null) {
      existed |= !tenant.javaTools().isEmpty();
      tenant.own.refresh();
      tenant.own.changeLocally(
          draft -> tenant.javaTools().forEach(name -> draft.setLocal(name, null)));
      unload(id);
    }
    secretTypes.forEach(type -> type.tenantRemoved(id));
    return existed;
  }

  public synchronized void close() {
    if (watching != null) {
      watching.close();
    }
    loaded.values().forEach(tenant -> tenant.own.close());
  }
}
