package dev.toolrack.view;

import dev.toolrack.Tenant;
import dev.toolrack.TenantLimits;
import dev.toolrack.catalog.TenantCatalog;

/** One tenant of a rack. */
public final class CatalogTenant extends CatalogRack implements Tenant {
  private final TenantCatalog own;

  public CatalogTenant(TenantCatalog catalog, Views views) {
    super(catalog, views);
    this.own = catalog;
  }

  @Override
  public String id() {
    return own.tenant();
  }

  @Override
  public TenantLimits limits() {
    return own.tenantLimits();
  }

  @Override
  public boolean ownsTool(String name) {
    return own.snapshot().isTenants(name);
  }

  @Override
  public String toString() {
    return "Tenant[" + id() + "]";
  }
}
