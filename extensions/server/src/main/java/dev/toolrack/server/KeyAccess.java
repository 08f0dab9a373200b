package dev.toolrack.server;

import static java.util.stream.Collectors.joining;

import dev.toolrack.Caller;
import org.jspecify.annotations.Nullable;

/**
 * What a request with an API key may do.
 *
 * @param key null if the server asks for none, which gives every tool but no admin rights
 * @param toolset the one that the request is for, if any
 * @param keepLoaded keeps the key's tenant in memory for a call that outlives its connection
 */
record KeyAccess(
    @Nullable ApiKey key, @Nullable ApiKeys keys, @Nullable String toolset, Runnable keepLoaded)
    implements Access {
  static final Access ANONYMOUS = new KeyAccess(null, null, null, () -> {});

  /** Returns the access that a presented key gives, or throws if it is wrong. */
  static Access verified(ApiKeys keys, String presented, Runnable keepLoaded) {
    return new KeyAccess(
        keys.verify(presented).orElseThrow(StatusException::wrongKey), keys, null, keepLoaded);
  }

  @Override
  public Access to(@Nullable String toolset) {
    return new KeyAccess(key, keys, toolset, keepLoaded);
  }

  @Override
  public boolean isStillValid() {
    keepLoaded.run();
    return key == null || keys == null || keys.isCurrent(key, toolset);
  }

  @Override
  public void checkStillValid() {
    if (!isStillValid()) {
      throw to(null).isStillValid()
          ? new StatusException(403, "This API key's toolset has been removed.")
          : StatusException.wrongKey();
    }
  }

  @Override
  public Caller caller() {
    return key == null
        ? Caller.anonymous()
        : Caller.of(key.name()).inTenant(key.tenant().orElse(null));
  }

  @Override
  public void checkIsAdmin() {
    if (key == null || !key.isAdmin()) {
      throw new StatusException(403, "The admin API needs an admin key.");
    }
  }

  @Override
  public void checkMayUseToolset() {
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
