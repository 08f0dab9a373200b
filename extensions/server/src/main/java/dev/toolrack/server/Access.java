package dev.toolrack.server;

import dev.toolrack.Caller;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an authenticated request may do. */
interface Access {
  Caller caller();

  /** Returns the tenant that it is confined to. */
  default Optional<String> tenant() {
    return caller().tenant();
  }

  /** Returns this access for a request to one toolset, or to every tool for null. */
  Access to(@Nullable String toolset);

  /** Turns false once it is revoked, which stops its calls and streams. */
  boolean isStillValid();

  /** Turns true when its time is up, which ends its streams and lets its calls finish. */
  default boolean hasExpired() {
    return false;
  }

  /** Throws with the status that a new request would get, if this one is no longer valid. */
  void checkStillValid();

  void checkIsAdmin();

  /**
   * Throws unless the toolset may be used, or every tool if there is none. It says the same
   * whatever exists.
   */
  void checkMayUseToolset();
}
