package dev.toolrack.catalog;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Secret;
import dev.toolrack.redaction.Randomness;
import dev.toolrack.redaction.Redactor;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rack's or a tenant's own secrets at one moment, and the redactor that covers them. */
final class SecretTable {
  private final NameMap<Secret> secrets;
  private final NameMap<AllowedHosts> perTenant;
  private final @Nullable SecretTable rack;
  private volatile @Nullable Redaction redaction;

  private record Redaction(Set<String> names, Redactor redactor) {}

  private SecretTable(
      NameMap<Secret> secrets, NameMap<AllowedHosts> perTenant, @Nullable SecretTable rack) {
    this.secrets = secrets;
    this.perTenant = perTenant;
    this.rack = rack;
  }

  static SecretTable empty() {
    return new SecretTable(new NameMap<>(), new NameMap<>(), null);
  }

  /** Returns a tenant's table with a redactor that also covers the rack's secrets. */
  SecretTable over(SecretTable other) {
    return new SecretTable(secrets, perTenant, other);
  }

  NameMap<AllowedHosts> perTenant() {
    return perTenant;
  }

  SecretTable withPerTenant(String name, @Nullable AllowedHosts hosts) {
    return new SecretTable(secrets, perTenant.with(name, hosts), rack);
  }

  @Nullable Secret get(String name) {
    return secrets.get(name);
  }

  boolean isBound(String name) {
    Secret secret = secrets.get(name);
    return secret != null && !secret.hosts().equals(AllowedHosts.any());
  }

  Set<String> names() {
    return secrets.sorted().keySet();
  }

  SecretTable with(String name, @Nullable Secret secret) {
    return new SecretTable(secrets.with(name, secret), perTenant, rack);
  }

  /**
   * Returns the redactor of every call, which knows only the random secrets. Any other would match
   * ordinary text, and a client could find it by sending guesses to a tool that echoes them.
   */
  Redactor redactor() {
    return redaction().redactor();
  }

  boolean isAlwaysRedacted(String name) {
    return redaction().names().contains(name);
  }

  private Redaction redaction() {
    Redaction built = redaction;
    if (built == null) {
      Map<String, String> random = new HashMap<>();
      secrets.forEach(
          (name, secret) -> {
            if (Randomness.isRandom(secret.value())) {
              random.put(name, secret.value());
            }
          });
      built =
          new Redaction(
              Set.copyOf(random.keySet()),
              (rack == null ? Redactor.NONE : rack.redactor()).and(random.values()));
      redaction = built;
    }
    return built;
  }
}
