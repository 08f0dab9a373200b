package dev.toolrack.server;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is known of an API key, which is everything but the key itself. Immutable. */
public final class ApiKey {
  private final String name;
  private final boolean admin;
  private final List<String> toolsets;
  private final Instant created;

  ApiKey(String name, boolean admin, List<String> toolsets, Instant created) {
    this.name = name;
    this.admin = admin;
    this.toolsets = List.copyOf(toolsets);
    this.created = created;
  }

  /** Returns its name, which is the caller's id in the log. */
  public String name() {
    return name;
  }

  /** Returns whether it may use everything. */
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
    return "ApiKey[" + name + ", " + (admin ? "admin" : toolsets) + "]";
  }
}
