package dev.toolrack.boot;

import dev.toolrack.Caller;
import dev.toolrack.DefinitionException;
import dev.toolrack.Rack;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the view for a request: its tenant's or, in an application without tenants, the rack's. It
 * reads nothing from the store.
 */
record RequestViews(Toolrack rack, @Nullable CurrentTenant tenants, @Nullable String toolset) {
  private static final Logger LOG = System.getLogger("dev.toolrack.boot");

  /** Returns empty if the request must be refused. */
  Optional<ToolView> of(Caller caller) {
    return partOf(caller)
        .map(part -> (toolset == null ? part.view() : part.view(toolset)).as(caller));
  }

  private Optional<Rack> partOf(Caller caller) {
    if (tenants == null) {
      return Optional.of(rack);
    }
    String id = tenants.of(caller).orElse(null);
    if (id == null) {
      return tenants.usesRack(caller) ? Optional.of(rack) : Optional.empty();
    }
    try {
      return Optional.of(rack.tenant(id));
    } catch (DefinitionException e) {
      LOG.log(Level.DEBUG, "CurrentTenant gave a malformed id, so the request is refused", e);
      return Optional.empty();
    }
  }
}
