package dev.toolrack.catalog;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.toolrack.AllowedHosts;
import dev.toolrack.DefinitionException;
import dev.toolrack.Secret;
import dev.toolrack.SecretType;
import dev.toolrack.Secrets;
import dev.toolrack.Store;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A rack's own secrets. */
public final class CatalogSecrets implements Secrets {
  private final Catalog catalog;

  private final Map<String, SecretType> types;

  public CatalogSecrets(Catalog catalog, Map<String, SecretType> types) {
    this.types = types;
    this.catalog = catalog;
  }

  @Override
  public void put(String name, String value) {
    Secret secret = checked(name, value, AllowedHosts.any());
    catalog.change(
        draft -> {
          Secret old = draft.base().secrets().get(name);
          if (old != null && !old.hosts().equals(secret.hosts())) {
            throw new DefinitionException(
                "secret",
                name,
                "is bound to " + old.hosts() + ". Pass those hosts again, or AllowedHosts.any().");
          }
          draft.setSecret(name, secret);
        });
  }

  @Override
  public void put(String name, String value, AllowedHosts hosts) {
    Secret secret = checked(name, value, hosts);
    catalog.change(draft -> draft.setSecret(name, secret));
  }

  @Override
  public void put(String name, Secret secret) {
    EntryKey.check("secret", "...", "name", name);
    secret
        .type()
        .ifPresent(
            type -> {
              SecretType installed = types.get(type);
              if (installed == null) {
                throw new DefinitionException(
                    "secret",
                    name,
                    "its type, "
                        + type
                        + ", is not installed. Add it with Toolrack.builder().secretType(...).");
              }
              installed.check(secret);
            });
    catalog.change(draft -> draft.setSecret(name, secret));
  }

  @Override
  public Optional<JsonNode> settings(String name) {
    return Optional.ofNullable(catalog.snapshot().secret(name))
        .flatMap(
            secret ->
                secret
                    .type()
                    .map(
                        type ->
                            JsonNodeFactory.instance
                                .objectNode()
                                .put("type", type)
                                .set("settings", secret.settings())));
  }

  @Override
  public void perTenant(String name, AllowedHosts hosts) {
    EntryKey.check("secret", name, "name", name);
    requireNonNull(hosts, "hosts");
    if (catalog.tenant() != null) {
      throw new DefinitionException(
          "secret", name, "only the rack can declare a secret per tenant.");
    }
    catalog.change(draft -> draft.setPerTenant(name, hosts));
  }

  @Override
  public Map<String, AllowedHosts> perTenant() {
    return Collections.unmodifiableMap(catalog.snapshot().rack().secrets().perTenant().sorted());
  }

  private static Secret checked(String name, String value, AllowedHosts hosts) {
    // The name is not quoted, in case the arguments were swapped.
    EntryKey.check("secret", "...", "name", name);
    if (requireNonNull(value, () -> "the value of the secret " + name + " is null").isBlank()) {
      throw new DefinitionException("secret", name, "the value is blank.");
    }
    return Secret.of(value, hosts);
  }

  @Override
  public boolean remove(String name) {
    Optional<SecretType> type =
        Optional.ofNullable(catalog.snapshot().secret(name)).flatMap(Secret::type).map(types::get);
    boolean removed = removeEntries(name);
    type.ifPresent(installed -> installed.secretRemoved(catalog.tenant(), name));
    return removed;
  }

  private boolean removeEntries(String name) {
    return catalog.changeIf(
        draft -> {
          boolean present =
              draft.base().secrets().get(name) != null || draft.isUnreadable(Store.SECRET, name);
          if (present) {
            draft.setSecret(name, null);
          }
          boolean declared = draft.base().secrets().perTenant().get(name) != null;
          if (declared) {
            draft.setPerTenant(name, null);
          }
          return present || declared;
        });
  }

  @Override
  public List<String> names() {
    return List.copyOf(catalog.snapshot().secrets().names());
  }

  @Override
  public Optional<AllowedHosts> allowedHosts(String name) {
    return Optional.ofNullable(catalog.snapshot().secrets().get(name)).map(Secret::hosts);
  }
}
