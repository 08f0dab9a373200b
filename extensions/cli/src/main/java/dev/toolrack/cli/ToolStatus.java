package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Rack;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether a tool is offered, and the connector that has a say in that. */
record ToolStatus(Tool tool, @Nullable String connector, boolean connectorEnabled, boolean shared) {
  static ToolStatus of(Rack rack, Tool tool) {
    Optional<String> slug = rack.tools().connectorOf(tool.name());
    RegistrationStatus status =
        slug.flatMap(rack.connectors()::registrationStatus).orElse(RegistrationStatus.ENABLED);
    return new ToolStatus(
        tool,
        slug.orElse(null),
        status == RegistrationStatus.ENABLED,
        rack instanceof Tenant tenant && !tenant.ownsTool(tool.name()));
  }

  boolean isOffered() {
    return connectorEnabled && tool.isEnabled();
  }

  String word() {
    return isOffered() ? "enabled" : "disabled";
  }

  String words() {
    return word() + (connectorEnabled ? "" : ", with its connector");
  }

  ObjectNode toJson() {
    ObjectNode json =
        Output.object()
            .put("name", tool.name())
            .put("description", tool.description())
            .put("type", tool.type().orElse(null))
            .put("connector", connector)
            .put("status", word())
            .put("sideEffect", tool.sideEffect().jsonName())
            .set("tags", Output.array(tool.tags()));
    if (tool.requiresApproval()) {
      json.put("approval", "required");
    }
    return shared ? json.put("isShared", true) : json;
  }
}
