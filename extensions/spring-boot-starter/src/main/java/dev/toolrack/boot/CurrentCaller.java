package dev.toolrack.boot;

import dev.toolrack.Caller;

/**
 * Says in whose name this thread acts. With Spring Security the starter has one, which gives the
 * authenticated user. An application's own can add attributes, such as a region.
 */
@FunctionalInterface
public interface CurrentCaller {
  /** Returns {@link Caller#anonymous()} if nobody is signed in. */
  Caller get();
}
