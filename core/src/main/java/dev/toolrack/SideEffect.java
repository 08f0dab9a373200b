package dev.toolrack;

import java.util.Locale;

/** What calling a tool may do to the world, from harmless to irreversible. */
public enum SideEffect {
  /** Computes from its arguments alone. */
  NONE,
  /** Reads outside state and changes none. */
  READ_ONLY,
  /** Changes state, and repeating the call changes nothing more. */
  IDEMPOTENT_WRITE,
  /** Changes state on every call. */
  NON_IDEMPOTENT_WRITE,
  /** Removes state. */
  DESTRUCTIVE;

  /** Returns whether a call may change anything. */
  public boolean writes() {
    return this != NONE && this != READ_ONLY;
  }

  /** Returns the spelling that a definition uses, such as {@code read-only}. */
  public String jsonName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
