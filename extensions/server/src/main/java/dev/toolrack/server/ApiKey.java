package dev.toolrack.server;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known of an API key, which is everything but the key itself. Immutable. */
public final class ApiKey {
  private final @Nullable String tenant;
  private final String name;
  private final boolean admin;
  private final List<String> toolsets;
  private final Instant created;

  ApiKey(
      @Nullable String tenant, String name, boolean admin, List<String> toolsets, Instant created) {
    this.tenant = tenant;
    this.name = name;
    this.admin = admin;
    this.toolsets = List.copyOf(toolsets);
    this.created = created;
  }

  /** Returns its name, which is the caller's id in the log. */
  public String name() {
    return name;
  }

  /** Returns the id of the tenant that it belongs to, or empty for a key of the rack. */
  public Optional<String> tenant() {
    return Optional.ofNullable(tenant);
  }

  /** Returns whether it may use everything, within its tenant if it has one. */
  public boolean isAdmin() {
    return admin;
  }

  /**
   * Returns the toolsets that it is limited to, ordered by name, without any that has been removed.
   * An admin key has none.
   */
  public List<String> toolsets() {
    return toolsets;
  }

  /** Returns whether it may use a toolset. */
  public boolean allows(String toolset) {
    return admin || toolsets.contains(toolset);
  }

  /** Returns when it was made. */
  public Instant created() {
    return created;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ApiKey that
        && Objects.equals(tenant, that.tenant)
        && name.equals(that.name)
        && admin == that.admin
        && toolsets.equals(that.toolsets)
        && created.equals(that.created);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, created);
  }

  @Override
  public String toString() {
    return "ApiKey["
        + (tenant == null ? "" : tenant + "/")
        + name
        + ", "
        + (admin ? "admin" : toolsets)
        + "]";
  }
}
