package dev.toolrack.rackfile;

import dev.toolrack.Approve;
import dev.toolrack.Tool;
import dev.toolrack.Toolset;
import java.util.EnumSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Names the guards of a tool or a toolset, so that those which an operator added can be told from
 * the file's.
 */
final class GuardNames {
  private GuardNames() {}

  static Set<String> of(Tool tool) {
    return tool.requiresApproval() ? Set.of("approval: required") : Set.of();
  }

  /** Approval of writes includes that of destructive tools, so tightening it loses nothing. */
  static Set<String> of(Toolset toolset) {
    Set<String> guards = new TreeSet<>();
    for (Approve level : EnumSet.range(Approve.NONE, toolset.approve())) {
      if (level != Approve.NONE) {
        guards.add("approve: " + level.jsonName());
      }
    }
    toolset.rate().ifPresent(rate -> guards.add("rate: " + rate));
    toolset
        .overrides()
        .forEach(
            (tool, override) -> {
              if (override.requiresApproval()) {
                guards.add("the approval of " + tool);
              }
              toolset
                  .fixedIn(tool)
                  .forEach(name -> guards.add("the fixed " + name + " of " + tool));
            });
    return guards;
  }
}
