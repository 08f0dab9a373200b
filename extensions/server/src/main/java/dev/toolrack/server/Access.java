package dev.toolrack.server;

import static java.util.stream.Collectors.joining;

import dev.toolrack.Caller;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What an authenticated request may do.
 *
 * @param key null if the server asks for none, which gives every tool but no admin rights
 * @param toolset the one that the request is for, if any
 */
record Access(@Nullable ApiKey key, @Nullable ApiKeys keys, @Nullable String toolset) {
  static final Access ANONYMOUS = new Access(null, null, null);

  /** Returns what turns false once the key is revoked, or has lost the toolset. */
  BooleanSupplier stillValid() {
    return () -> key == null || keys == null || keys.isCurrent(key, toolset);
  }

  Caller caller() {
    return key == null ? Caller.anonymous() : Caller.of(key.name());
  }

  void checkIsAdmin() {
    if (key == null || !key.isAdmin()) {
      throw new StatusException(403, "The admin API needs an admin key.");
    }
  }

  /**
   * Throws unless a toolset may be used, or every tool for null. It says the same whatever exists.
   */
  void checkMayUse(@Nullable String toolset) {
    if (key != null && !(toolset == null ? key.isAdmin() : key.allows(toolset))) {
      throw new StatusException(
          403,
          key.toolsets().isEmpty()
              ? "This API key's toolsets have been removed. Ask for a new key."
              : "This API key may use only "
                  + key.toolsets().stream().map(name -> "/mcp/" + name).collect(joining(", "))
                  + ".");
    }
  }
}
