package dev.toolrack;

import java.util.Locale;
import java.util.stream.Stream;

/**
 * Which of a toolset's calls wait for a person's approval, by their side effect. Each includes
 * those before it.
 */
public enum Approve {
  /** Only those for which a tool, an override or an interceptor asks. */
  NONE,
  /** Those of destructive tools. */
  DESTRUCTIVE,
  /** Those of every tool that writes. */
  WRITES;

  /**
   * Reads {@code none}, {@code destructive} or {@code writes}.
   *
   * @throws DefinitionException for any other text
   */
  public static Approve fromJsonName(String name) {
    return Stream.of(values())
        .filter(one -> one.jsonName().equals(name))
        .findFirst()
        .orElseThrow(() -> new DefinitionException("approve must be none, destructive or writes."));
  }

  /** Returns its name in JSON and on the command line. */
  public String jsonName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns whether a call with this side effect must wait. */
  public boolean covers(SideEffect effect) {
    return this == WRITES
        ? effect.writes()
        : this == DESTRUCTIVE && effect == SideEffect.DESTRUCTIVE;
  }
}
