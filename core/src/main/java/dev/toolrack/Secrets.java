package dev.toolrack;

import java.util.List;
import java.util.Optional;

/**
 * The secrets of a rack. A value goes in here and comes out only to a running tool. Thread-safe.
 *
 * <p>A long random value is redacted in every call. One that could be guessed, such as a word or a
 * number, is redacted only in the calls that use it, and only as a whole token.
 */
public interface Secrets {
  /**
   * Sets a secret that may be sent to any host. The next call uses it.
   *
   * @param name up to 128 letters, digits, {@code _}, {@code .} or {@code -}
   * @throws DefinitionException if the secret is now bound to hosts; pass those again, or {@link
   *     AllowedHosts#any()}, so that rotating a value never lifts its binding by accident
   */
  void put(String name, String value);

  /** Sets a secret that may be sent only to the given hosts. */
  void put(String name, String value, AllowedHosts hosts);

  /** Removes a secret. Returns whether it was there. */
  boolean remove(String name);

  /** Returns the names of the secrets that are set, in order. */
  List<String> names();

  /** Returns where a secret may be sent, or empty if it is not set. */
  Optional<AllowedHosts> allowedHosts(String name);
}
