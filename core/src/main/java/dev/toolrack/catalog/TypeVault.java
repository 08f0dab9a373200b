package dev.toolrack.catalog;

import dev.toolrack.PrivateRecords;
import dev.toolrack.Secret;
import dev.toolrack.SecretType;
import dev.toolrack.Store;
import dev.toolrack.TenantLimits;
import dev.toolrack.store.PrivateSpace;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one type of secret may read and keep. */
public record TypeVault(String type, StoredCatalog rack, LoadedTenants loaded, Store store)
    implements SecretType.Vault {
  @Override
  public Optional<Secret> secret(@Nullable String tenant, String name) {
    Catalog catalog = tenant == null ? rack : loaded.catalogOf(tenant);
    return Optional.ofNullable(catalog.snapshot().secret(name))
        .filter(secret -> secret.type().equals(Optional.of(type)));
  }

  @Override
  public PrivateRecords records(@Nullable String tenant) {
    return new PrivateSpace(store, tenant, "of-" + type);
  }

  @Override
  public TenantLimits limits(String tenant) {
    return loaded.limitsOf(tenant);
  }
}
