package dev.toolrack.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Caller;
import dev.toolrack.Rack;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import dev.toolrack.Toolrack;
import dev.toolrack.Toolset;
import dev.toolrack.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an admin request acts on, and in whose name.
 *
 * @param rack the rack, or one tenant
 * @param confined whether the key is a tenant's, which may use what the rack shares but not look
 *     inside it
 */
record AdminScope(Rack rack, Caller caller, boolean confined) {
  /** The query parameter with which the rack's key acts in a tenant. */
  static final String PARAMETER = "tenant";

  static AdminScope of(Toolrack rack, Access access, Optional<String> asked) {
    Optional<String> own = access.tenant();
    if (own.isPresent()) {
      if (asked.isPresent() && !asked.equals(own)) {
        throw new StatusException(403, "This API key may act only in its own tenant.");
      }
      return new AdminScope(rack.tenant(own.get()), access.caller(), true);
    }
    // No key's name has a colon, so none of the tenant's keys can pass for this caller.
    return asked.isPresent()
        ? new AdminScope(rack.tenant(asked.get()), Caller.of("rack:" + access.caller().id()), false)
        : new AdminScope(rack, access.caller(), false);
  }

  void checkIsRacksKey() {
    if (confined) {
      throw new StatusException(403, "This route needs an admin key of the rack.");
    }
  }

  /** Returns whether a tool is the rack's, seen from a tenant. */
  boolean isShared(String tool) {
    return rack instanceof Tenant tenant && !tenant.ownsTool(tool);
  }

  /** Returns a definition, without the configuration of a tool that the key may only use. */
  ObjectNode shown(Tool tool) {
    ObjectNode json = (ObjectNode) Json.parse(tool.toJson());
    // The tenant's own tool may have taken the name since this one was read.
    boolean own = !isShared(tool.name()) && rack.tools().get(tool.name()).equals(Optional.of(tool));
    return confined && !own ? json.without("configuration") : json;
  }

  /** Returns whether the key may look inside every tool that a client's name could stand for. */
  boolean mayInspect(@Nullable String toolset, String name) {
    if (!confined) {
      return true;
    }
    List<String> meant = new ArrayList<>();
    rack.tools().get(name).ifPresent(tool -> meant.add(name));
    Optional.ofNullable(toolset)
        .flatMap(rack.toolsets()::get)
        .map(Toolset::overrides)
        .orElse(Map.of())
        .forEach(
            (tool, override) -> {
              if (override.name().equals(Optional.of(name))) {
                meant.add(tool);
              }
            });
    return !meant.isEmpty() && meant.stream().noneMatch(this::isShared);
  }

  /** Returns a result or a record of the log without what is meant for the tool's author. */
  static JsonNode withoutInternals(String json) {
    return ((ObjectNode) Json.parse(json)).without(List.of("diagnostics", "metadata"));
  }
}
