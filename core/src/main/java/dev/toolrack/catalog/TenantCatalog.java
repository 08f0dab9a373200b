package dev.toolrack.catalog;

import dev.toolrack.DefinitionException;
import dev.toolrack.Limits;
import dev.toolrack.Subscription;
import dev.toolrack.Target;
import dev.toolrack.TenantLimits;
import dev.toolrack.ToolDescriptor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one tenant sees and changes. It holds nothing itself, so the tenant may be dropped from
 * memory meanwhile.
 */
public final class TenantCatalog extends Catalog {
  private final String id;
  private final StoredCatalog rack;
  private final LoadedTenants tenants;

  TenantCatalog(String id, StoredCatalog rack, LoadedTenants tenants) {
    this.id = id;
    this.rack = rack;
    this.tenants = tenants;
  }

  @Override
  public String tenant() {
    return id;
  }

  public TenantLimits tenantLimits() {
    return tenants.limitsOf(id);
  }

  @Override
  public Snapshot snapshot() {
    return over(rack.snapshot());
  }

  @Override
  public Snapshot openSnapshot() {
    return over(rack.openSnapshot());
  }

  private Snapshot over(Snapshot shared) {
    LoadedTenant tenant = tenants.get(id);
    return tenant.over(shared, tenant.own.snapshot());
  }

  @Override
  public Subscription subscribe(@Nullable String toolset, Runnable action) {
    Subscription own = tenants.hold(id).own.subscribeToAll(action);
    Subscription shared = rack.subscribeToAll(action);
    AtomicBoolean open = new AtomicBoolean(true);
    return () -> {
      if (open.getAndSet(false)) {
        own.close();
        shared.close();
        tenants.release(id);
      }
    };
  }

  /**
   * A view with just the rack's tools uses the rack's index, so that ten thousand tenants do not
   * each build it.
   */
  @Override
  List<ToolDescriptor> search(
      Snapshot now,
      @Nullable String toolset,
      String query,
      int limit,
      Predicate<ToolDescriptor> filter) {
    return now.sharesView(toolset)
        ? rack.search(now.rack(), toolset, query, limit, filter)
        : now.search(tenants.get(id).own.index(), toolset, query, limit, filter);
  }

  @Override
  Map<String, Target> targets() {
    return rack.targets();
  }

  @Override
  Limits limits() {
    return rack.limits();
  }

  @Override
  public Optional<String> objectionTo(Target target) {
    return tenantLimits().allows(target)
        ? Optional.empty()
        : Optional.of("the host does not allow this tenant tools of type " + target.type() + ".");
  }

  @Override
  void change(Consumer<Draft> edit) {
    edit(edit, StoredCatalog::change);
  }

  @Override
  void changeLocally(Consumer<Draft> edit) {
    edit(edit, StoredCatalog::changeLocally);
  }

  private void edit(Consumer<Draft> edit, BiConsumer<StoredCatalog, Consumer<Draft>> how) {
    rack.openSnapshot();
    TenantLimits limits = tenantLimits();
    LoadedTenant tenant = tenants.hold(id);
    try {
      how.accept(
          tenant.own,
          draft -> {
            draft.within(tenant.over(rack.snapshot(), draft.base()));
            edit.accept(draft);
            check(draft, limits);
          });
    } finally {
      tenants.release(id);
    }
  }

  @Override
  Snapshot latest() {
    Snapshot shared = rack.latest();
    LoadedTenant tenant = tenants.get(id);
    return tenant.over(shared, tenant.own.latest());
  }

  @Override
  void check(Draft draft) {
    check(draft, tenantLimits());
    draft.finish(true);
  }

  private void check(Draft draft, TenantLimits limits) {
    Snapshot before = draft.seen();
    Snapshot own = draft.finish(false);
    checkCounts(draft.base(), own, limits);
    Overlay.of(before.rack(), own, before)
        .toolsets()
        .forEach((name, state) -> state.refuseProblemsNewSince(before.toolsets().get(name)));
  }

  private void checkCounts(Snapshot before, Snapshot after, TenantLimits limits) {
    checkCount("tools", before.tools().size(), after.tools().size(), limits.maxTools());
    checkCount("toolsets", before.toolsets().size(), after.toolsets().size(), limits.maxToolsets());
    checkCount(
        "connectors",
        before.connectors().size(),
        after.connectors().size(),
        limits.maxConnectors());
    checkCount(
        "secrets",
        before.secrets().names().size(),
        after.secrets().names().size(),
        limits.maxSecrets());
  }

  /** A tenant that is over a lowered limit can still replace and remove. */
  private void checkCount(String what, int before, int after, int most) {
    if (after > most && after > before) {
      throw new DefinitionException(
          "tenant",
          id,
          "it would have "
              + after
              + " "
              + what
              + ", and its limit is "
              + most
              + ". Nothing was changed.");
    }
  }

  @Override
  public void ensureListed() {
    if (tenants.get(id).own.revision() == 0) {
      change(draft -> draft.setRecord("toolrack-tenant", "listed", "true"));
    }
  }
}
