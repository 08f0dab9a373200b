package dev.toolrack.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Connector;
import dev.toolrack.Connectors;
import dev.toolrack.Rack;
import dev.toolrack.RegistrationStatus;
import java.util.Map;
import java.util.function.Function;

/** The admin API's operations on connectors that the rack already has. */
final class AdminConnectors {
  private final Connectors connectors;

  AdminConnectors(Rack rack) {
    this.connectors = rack.connectors();
  }

  Map<String, Function<AdminRequest, AdminReply>> handlers() {
    return Map.of(
        "listConnectors",
            request ->
                new AdminPage(request).byName(connectors.list(), Connector::slug, this::json),
        "getConnector", this::get,
        "updateConnector", this::update,
        "deleteConnector", this::delete);
  }

  private AdminReply get(AdminRequest request) {
    return AdminReply.ok(
        json(
            connectors
                .get(request.path("connector"))
                .orElseThrow(() -> request.notFound("connector"))));
  }

  private AdminReply update(AdminRequest request) {
    String status = request.fields().path("registrationStatus").textValue();
    if (status != null) {
      connectors.setRegistrationStatus(
          request.path("connector"), RegistrationStatus.valueOf(status));
    }
    return get(request);
  }

  private AdminReply delete(AdminRequest request) {
    if (!connectors.remove(request.path("connector"))) {
      throw request.notFound("connector");
    }
    return AdminReply.NO_CONTENT;
  }

  JsonNode json(Connector connector) {
    // One that was removed a moment ago offers no tools.
    RegistrationStatus status =
        connectors.registrationStatus(connector.slug()).orElse(RegistrationStatus.DISABLED);
    return AdminReply.object()
        .put("slug", connector.slug())
        .put("name", connector.name())
        .put("registrationStatus", status.name())
        .put("toolCount", connector.tools().size());
  }
}
