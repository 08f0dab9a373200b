package dev.toolrack;

import dev.toolrack.redaction.Redactor;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rack's own secrets at one moment, and the redactor that covers them. */
final class SecretTable {
  /**
   * A shorter value, such as a PIN, would match ordinary text in the results of unrelated tools. It
   * is redacted only in the calls that use it.
   */
  private static final int MIN_ALWAYS_REDACTED = 8;

  private final NameMap<Secret> secrets;
  private volatile @Nullable Redactor redactor;

  SecretTable(NameMap<Secret> secrets) {
    this.secrets = secrets;
  }

  static boolean isAlwaysRedacted(Secret secret) {
    return secret.value().strip().length() >= MIN_ALWAYS_REDACTED;
  }

  @Nullable Secret get(String name) {
    return secrets.get(name);
  }

  Set<String> names() {
    return secrets.sorted().keySet();
  }

  SecretTable with(String name, @Nullable Secret secret) {
    return new SecretTable(secrets.with(name, secret));
  }

  Redactor redactor() {
    Redactor built = redactor;
    if (built == null) {
      built =
          Redactor.NONE.and(
              secrets.sorted().values().stream()
                  .filter(SecretTable::isAlwaysRedacted)
                  .map(Secret::value)
                  .toList());
      redactor = built;
    }
    return built;
  }
}
