package dev.toolrack;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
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

  /**
   * Sets a secret of any kind, such as an OAuth client.
   *
   * @throws DefinitionException if its {@link SecretType} is not installed, or refuses it
   */
  void put(String name, Secret secret);

  /**
   * Returns an object with the {@code type} and the {@code settings} of a secret that is not a
   * plain value. They hold nothing secret.
   */
  Optional<JsonNode> settings(String name);

  /**
   * Declares that the rack's tools take the secret of this name from the calling tenant, and never
   * from the rack or its {@link SecretSource}.
   *
   * @param hosts where it may be sent, whatever the tenant allows
   * @throws DefinitionException if these are a tenant's secrets
   */
  void perTenant(String name, AllowedHosts hosts);

  /**
   * Returns the names that the rack has declared {@linkplain #perTenant(String, AllowedHosts) per
   * tenant}, in order, with their hosts.
   */
  Map<String, AllowedHosts> perTenant();

  /** Removes a secret, and any declaration of its name. Returns whether there was either. */
  boolean remove(String name);

  /** Returns the names of the secrets that are set, in order. */
  List<String> names();

  /** Returns where a secret may be sent, or empty if it is not set. */
  Optional<AllowedHosts> allowedHosts(String name);
}
