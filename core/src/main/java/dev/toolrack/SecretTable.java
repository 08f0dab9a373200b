package dev.toolrack;

import dev.toolrack.redaction.Redactor;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rack's own secrets at one moment, and the redactor that covers them. */
final class SecretTable {
  private final NameMap<Secret> secrets;
  private volatile @Nullable Redactor redactor;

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
    Redactor built = redactor;
    if (built == null) {
      built =
          Redactor.NONE.and(
              secrets.sorted().values().stream()
                  .filter(Secret::isRandom)
                  .map(Secret::value)
                  .toList());
      redactor = built;
    }
    return built;
  }
}
