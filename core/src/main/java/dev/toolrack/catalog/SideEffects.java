package dev.toolrack.catalog;

import dev.toolrack.SideEffect;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/** What a tool may do through the tools that it calls. */
final class SideEffects {
  private SideEffects() {}

  /** A tool that is away has no effect, since a call to it fails. Tools may name each other. */
  static SideEffect strongestFrom(String name, NameMap<CatalogEntry> tools) {
    SideEffect strongest = SideEffect.NONE;
    Set<String> seen = new HashSet<>(Set.of(name));
    Deque<String> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      CatalogEntry tool = tools.get(open.remove());
      if (tool != null) {
        SideEffect effect = tool.definition().sideEffect();
        strongest = effect.compareTo(strongest) > 0 ? effect : strongest;
        tool.callees().stream().filter(seen::add).forEachOrdered(open::add);
      }
    }
    return strongest;
  }
}
