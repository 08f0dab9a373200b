package dev.toolrack;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a tenant may define, and where its own tools may go. Immutable: each {@code with} method
 * returns a copy.
 */
public final class TenantLimits {
  private @Nullable Set<String> types;
  private AllowedHosts hosts = AllowedHosts.any();
  private boolean privateAddresses;
  private int maxTools = 2000;
  private int maxToolsets = 100;
  private int maxConnectors = 100;
  private int maxSecrets = 100;

  private TenantLimits() {}

  /** Returns the limits of a rack that was given none. */
  public static TenantLimits defaults() {
    return new TenantLimits();
  }

  /**
   * Returns whether it may define tools of this target. By default the target {@linkplain
   * Target#isSafeForTenants() says}.
   */
  public boolean allows(Target target) {
    return types == null ? target.isSafeForTenants() : types.contains(target.type());
  }

  /** Returns the hosts that its own tools may reach: by default, any. */
  public AllowedHosts hosts() {
    return hosts;
  }

  /** Returns whether they may reach a loopback or private address. By default they may not. */
  public boolean allowsPrivateAddresses() {
    return privateAddresses;
  }

  /** Returns the most tools of its own: by default, 2,000. */
  public int maxTools() {
    return maxTools;
  }

  /** Returns the most toolsets of its own: by default, 100. */
  public int maxToolsets() {
    return maxToolsets;
  }

  /** Returns the most connectors of its own: by default, 100. */
  public int maxConnectors() {
    return maxConnectors;
  }

  /** Returns the most secrets: by default, 100. */
  public int maxSecrets() {
    return maxSecrets;
  }

  /** Allows the targets of these types, and no other. */
  public TenantLimits withTypes(String... allowed) {
    return with(copy -> copy.types = Set.copyOf(List.of(allowed)));
  }

  /** Sets {@link #hosts()}. */
  public TenantLimits withHosts(AllowedHosts allowed) {
    return with(copy -> copy.hosts = requireNonNull(allowed, "allowed"));
  }

  /** Sets {@link #allowsPrivateAddresses()}. */
  public TenantLimits withPrivateAddresses(boolean allowed) {
    return with(copy -> copy.privateAddresses = allowed);
  }

  /** Sets {@link #maxTools()}. */
  public TenantLimits withMaxTools(int count) {
    return with(copy -> copy.maxTools = checked(count));
  }

  /** Sets {@link #maxToolsets()}. */
  public TenantLimits withMaxToolsets(int count) {
    return with(copy -> copy.maxToolsets = checked(count));
  }

  /** Sets {@link #maxConnectors()}. */
  public TenantLimits withMaxConnectors(int count) {
    return with(copy -> copy.maxConnectors = checked(count));
  }

  /** Sets {@link #maxSecrets()}. */
  public TenantLimits withMaxSecrets(int count) {
    return with(copy -> copy.maxSecrets = checked(count));
  }

  private static int checked(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("a limit cannot be negative");
    }
    return count;
  }

  private TenantLimits with(Consumer<TenantLimits> change) {
    TenantLimits copy = new TenantLimits();
    copy.types = types;
    copy.hosts = hosts;
    copy.privateAddresses = privateAddresses;
    copy.maxTools = maxTools;
    copy.maxToolsets = maxToolsets;
    copy.maxConnectors = maxConnectors;
    copy.maxSecrets = maxSecrets;
    change.accept(copy);
    return copy;
  }
}
