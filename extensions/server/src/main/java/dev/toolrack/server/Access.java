package dev.toolrack.server;

import static java.util.stream.Collectors.joining;

import dev.toolrack.Caller;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an authenticated request may do.
 *
 * @param key null if the server asks for none, which gives every tool but no admin rights
 * @param toolset the one that the request is for, if any
 * @param keepLoaded keeps the key's tenant in memory for a call that outlives its connection
 */
record Access(
    @Nullable ApiKey key, @Nullable ApiKeys keys, @Nullable String toolset, Runnable keepLoaded) {
  static final Access ANONYMOUS = new Access(null, null, null, () -> {});

  /** Returns the access that a presented key gives, or throws if it is wrong. */
  static Access verified(ApiKeys keys, String presented, Runnable keepLoaded) {
    return new Access(
        keys.verify(presented).orElseThrow(StatusException::wrongKey), keys, null, keepLoaded);
  }

  /** Returns the tenant that the key is confined to. */
  Optional<String> tenant() {
    return key == null ? Optional.empty() : key.tenant();
  }

  /** Returns this access for a request to one toolset, or to every tool for null. */
  Access to(@Nullable String toolset) {
    return new Access(key, keys, toolset, keepLoaded);
  }

  /** Turns false once the key is revoked, or has lost the toolset. */
  boolean isStillValid() {
    keepLoaded.run();
    return key == null || keys == null || keys.isCurrent(key, toolset);
  }

  /** Throws with the status that a new request would get, if this one is no longer valid. */
  void checkStillValid() {
    if (!isStillValid()) {
      throw to(null).isStillValid()
          ? new StatusException(403, "This API key's toolset has been removed.")
          : StatusException.wrongKey();
    }
  }

  Caller caller() {
    return key == null ? Caller.anonymous() : Caller.of(key.name()).inTenant(tenant().orElse(null));
  }

  void checkIsAdmin() {
    if (key == null || !key.isAdmin()) {
      throw new StatusException(403, "The admin API needs an admin key.");
    }
  }

  /**
   * Throws unless the toolset may be used, or every tool if there is none. It says the same
   * whatever exists.
   */
  void checkMayUseToolset() {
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
