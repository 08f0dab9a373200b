package dev.toolrack.catalog;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Secret;
import dev.toolrack.redaction.Randomness;
import dev.toolrack.redaction.Redactor;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rack's own secrets at one moment, and the redactor that covers them. */
final class SecretTable {
  private final NameMap<Secret> secrets;
  private volatile @Nullable Redaction redaction;

  private record Redaction(Set<String> names, Redactor redactor) {}

  SecretTable(NameMap<Secret> secrets) {
    this.secrets = secrets;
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
    return new SecretTable(secrets.with(name, secret));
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
      built = new Redaction(Set.copyOf(random.keySet()), Redactor.NONE.and(random.values()));
      redaction = built;
    }
    return built;
  }
}
