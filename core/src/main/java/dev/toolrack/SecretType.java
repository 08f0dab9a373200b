package dev.toolrack;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes the value of each {@linkplain Secret#ofType secret of one type} when a tool asks for it, as
 * an OAuth client makes access tokens. Install it with {@link Toolrack.Builder#secretType}; the
 * rack closes it. Implementations must be thread-safe.
 */
public interface SecretType extends AutoCloseable {
  /** Returns the name of the type, such as {@code oauth}. */
  String type();

  /** Runs once, when the rack is built. */
  void open(Vault vault);

  /**
   * Judges a secret that is about to be set.
   *
   * @throws DefinitionException if its settings or hosts are wrong
   */
  void check(Secret secret);

  /**
   * Returns what the tool is to send. The rack has checked the destination, and redacts the value.
   *
   * @param rejected a value of this call's that a server has just refused, or null. Return another
   *     if there can be one.
   * @throws ToolException to end the call, such as with {@link ToolException#signIn}
   */
  String value(Use use, @Nullable String rejected) throws InterruptedException;

  /**
   * Runs when a secret of a tenant or, given none, of the rack has been removed through this rack.
   */
  default void secretRemoved(@Nullable String tenant, String name) {}

  /**
   * Runs when a tenant has been removed through this rack. Its private records are gone already.
   */
  default void tenantRemoved(String tenant) {}

  @Override
  default void close() {}

  /**
   * A tool's need of a secret.
   *
   * @param name the secret's name
   * @param secret the secret as it was set
   * @param owner the tenant that set it, or null if the rack did
   * @param caller who is calling
   * @param patience how long the caller can wait
   */
  record Use(
      String name, Secret secret, @Nullable String owner, Caller caller, Duration patience) {}

  /** What a type may read and keep. Where a tenant is null, the rack's own is meant. */
  interface Vault {
    /** Returns a secret of this type. */
    Optional<Secret> secret(@Nullable String tenant, String name);

    /** Returns this type's own private records. */
    PrivateRecords records(@Nullable String tenant);

    /** Returns the limits that requests for a tenant's secret must keep to. */
    TenantLimits limits(String tenant);
  }
}
