package dev.toolrack;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;

/**
 * The secrets of a rack. A value goes in here and comes out only to a running tool. Thread-safe.
 *
 * <p>A long random value is redacted in every call. One that could be guessed, such as a word or a
 * number, is redacted only in the calls that use it, and only as a whole token.
 */
public final class Secrets {
  private final Catalog catalog;

  Secrets(Catalog catalog) {
    this.catalog = catalog;
  }

  /**
   * Sets a secret that may be sent to any host. The next call uses it.
   *
   * @param name up to 128 letters, digits, {@code _}, {@code .} or {@code -}
   * @throws DefinitionException if the secret is now bound to hosts; pass those again, or {@link
   *     AllowedHosts#any()}, so that rotating a value never lifts its binding by accident
   */
  public void put(String name, String value) {
    Secret secret = checked(name, value, AllowedHosts.any());
    catalog.change(
        draft -> {
          Secret old = draft.base().secrets().get(name);
          if (old != null && !old.hosts().equals(secret.hosts())) {
            throw DefinitionException.about(
                "secret",
                name,
                "is bound to " + old.hosts() + ". Pass those hosts again, or AllowedHosts.any().");
          }
          draft.setSecret(name, secret);
        });
  }

  /** Sets a secret that may be sent only to the given hosts. */
  public void put(String name, String value, AllowedHosts hosts) {
    Secret secret = checked(name, value, hosts);
    catalog.change(draft -> draft.setSecret(name, secret));
  }

  private static Secret checked(String name, String value, AllowedHosts hosts) {
    // The name is not quoted, in case the arguments were swapped.
    Syntax.SECRET_NAME.check("secret", "...", "name", name);
    if (requireNonNull(value, () -> "the value of the secret " + name + " is null").isBlank()) {
      throw DefinitionException.about("secret", name, "the value is blank.");
    }
    return Secret.of(value, hosts);
  }

  /** Removes a secret. Returns whether it was there. */
  public boolean remove(String name) {
    return catalog.changeIf(
        draft -> {
          boolean present =
              draft.base().secrets().get(name) != null || draft.isUnreadable(Store.SECRET, name);
          if (present) {
            draft.setSecret(name, null);
          }
          return present;
        });
  }

  /** Returns the names of the secrets that are set, in order. */
  public List<String> names() {
    return List.copyOf(catalog.snapshot().secrets().names());
  }

  /** Returns where a secret may be sent, or empty if it is not set. */
  public Optional<AllowedHosts> allowedHosts(String name) {
    return Optional.ofNullable(catalog.snapshot().secrets().get(name)).map(Secret::hosts);
  }
}
