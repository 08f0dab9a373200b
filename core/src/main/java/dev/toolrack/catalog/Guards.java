package dev.toolrack.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Approve;
import dev.toolrack.DefinitionException;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolset;
import dev.toolrack.json.Nodes;
import dev.toolrack.text.Text;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays a tenant's toolset over the rack's of the same name, so that the rack's guards hold. */
final class Guards {
  private Guards() {}

  static boolean isGuard(@Nullable ToolOverride override) {
    return override != null
        && (override.requiresApproval() || !override.fixedArguments().isEmpty());
  }

  /**
   * Returns what the tenant sees. It has the rack's id, so that keys to the toolset go on opening
   * it.
   */
  static StoredToolset merge(StoredToolset shared, StoredToolset stored) {
    Toolset rack = shared.toolset();
    Toolset own = stored.toolset();
    Toolset.Builder both = own.toBuilder();
    if (stored.addsToRacks()) {
      rack.tools().forEach(both::add);
      rack.connectors().forEach(both::addConnector);
    }
    rack.overrides()
        .forEach(
            (tool, override) -> both.override(tool, merge(override, own.overrides().get(tool))));
    both.approve(Collections.max(List.of(rack.approve(), own.approve())))
        .askCaller(rack.asksCaller() && own.asksCaller())
        .rate(keepsRate(rack, own) ? own.rate().orElse(null) : rack.rate().orElseThrow());
    return new StoredToolset(shared.id(), both.build(), stored.addsToRacks());
  }

  private static ToolOverride merge(ToolOverride rack, @Nullable ToolOverride own) {
    if (own == null) {
      return rack;
    }
    ToolOverride.Builder both =
        rack.toBuilder().requireApproval(rack.requiresApproval() || own.requiresApproval());
    own.name().ifPresent(both::name);
    own.description().ifPresent(both::description);
    own.parameterDescriptions().forEach(both::parameterDescription);
    own.fixedArguments().forEach(both::fixedArgument);
    rack.fixedArguments().forEach(both::fixedArgument);
    rack.response().or(own::response).ifPresent(both::response);
    return both.build();
  }

  /** A slower rate with a larger burst would still let more calls through at once. */
  private static boolean keepsRate(Toolset rack, Toolset own) {
    return rack.rate()
        .map(
            limit ->
                own.rate()
                    .filter(
                        rate ->
                            rate.calls() <= limit.calls()
                                && rate.interval().compareTo(limit.interval()) >= 0)
                    .isPresent())
        .orElse(true);
  }

  /**
   * Returns what a tenant must store to get the toolset that it wants. What the rack has anyway is
   * left out, so that the tenant follows the rack's later changes.
   *
   * @throws DefinitionException if it contradicts a guard of the rack's
   */
  static Toolset difference(Toolset rack, Toolset wanted, boolean addsToRacks) {
    ObjectNode own = wanted.toJson();
    if (addsToRacks) {
      Nodes.removeIf(own.path("tools"), name -> rack.tools().contains(name.asText()));
      Nodes.removeIf(own.path("connectors"), slug -> rack.connectors().contains(slug.asText()));
    }
    ObjectNode overrides = own.withObjectProperty("overrides");
    rack.overrides()
        .forEach(
            (tool, override) -> {
              if (override.equals(wanted.overrides().get(tool))) {
                overrides.remove(tool);
              } else if (overrides.get(tool) instanceof ObjectNode json) {
                override
                    .fixedArguments()
                    .forEach(
                        (name, value) ->
                            leaveOut(json.withObjectProperty("fixedArguments"), name, value, rack));
                override
                    .response()
                    .ifPresent(filter -> leaveOut(json, "response", filter.toJson(), rack));
              }
            });
    Toolset.Builder rest = Toolset.fromJson(wanted.name(), own).toBuilder();
    return rest.approve(wanted.approve() == rack.approve() ? Approve.NONE : wanted.approve())
        .rate(wanted.rate().equals(rack.rate()) ? null : wanted.rate().orElse(null))
        .build();
  }

  private static void leaveOut(ObjectNode own, String name, JsonNode racks, Toolset rack) {
    JsonNode wanted = own.remove(name);
    if (wanted != null && !wanted.equals(racks)) {
      throw lifted(rack, Text.printable(name));
    }
  }

  /** Refuses settings that {@link #merge} would overrule. */
  static void refuseWeakerSettings(Toolset rack, Toolset wanted) {
    if (wanted.approve().compareTo(rack.approve()) < 0) {
      throw lifted(rack, "approve");
    }
    if (wanted.asksCaller() && !rack.asksCaller()) {
      throw lifted(rack, "askCaller");
    }
    if (!keepsRate(rack, wanted)) {
      throw lifted(rack, "rate");
    }
  }

  private static DefinitionException lifted(Toolset rack, String guard) {
    return Draft.racks("toolset", rack.name(), "The rack has set " + guard + ".");
  }
}
