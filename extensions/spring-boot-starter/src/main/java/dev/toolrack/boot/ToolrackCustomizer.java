package dev.toolrack.boot;

import dev.toolrack.Toolrack;

/** A bean that changes the rack's settings, after the starter has made its own. */
@FunctionalInterface
public interface ToolrackCustomizer {
  /** Runs once, before the rack is built. */
  void customize(Toolrack.Builder rack);
}
