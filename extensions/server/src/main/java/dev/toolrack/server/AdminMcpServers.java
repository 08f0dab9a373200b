package dev.toolrack.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolException;
import dev.toolrack.mcptarget.McpListing;
import dev.toolrack.mcptarget.McpServer;
import dev.toolrack.mcptarget.McpTarget;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The admin API's operations on other MCP servers. No request can name a command. */
record AdminMcpServers(AdminScope scope, AdminSettings settings) {
  Map<String, Function<AdminRequest, AdminReply>> handlers() {
    return Map.of("importMcpServer", this::add, "refreshConnector", this::refresh);
  }

  private McpTarget target() {
    McpTarget target = settings.mcp();
    if (target == null) {
      throw new StatusException(
          400,
          "This server adds no MCP servers. Its host can allow that with AdminSettings.mcpServers.");
    }
    return target;
  }

  private AdminReply add(AdminRequest request) {
    JsonNode fields = request.fields();
    McpTarget target = target();
    ObjectNode entry = fields.deepCopy();
    McpServer server = McpServer.fromJson(entry.remove(List.of("replace", "force")));
    McpListing listing = asked(() -> target.load(scope.rack(), server, scope.caller()));
    ObjectNode report = AdminImports.report(listing.connector(), 0);
    return new AdminImports(scope.rack(), settings)
        .register(listing.connector(), fields, withSkipped(report, listing));
  }

  private AdminReply refresh(AdminRequest request) {
    JsonNode fields = request.hasBody() ? request.fields() : AdminReply.object();
    String slug = request.path("connector");
    if (scope.rack().connectors().registrationStatus(slug).isEmpty()) {
      throw request.notFound("connector");
    }
    McpTarget target = target();
    McpListing listing = asked(() -> target.refresh(scope.rack(), slug, scope.caller()));
    if (fields.has("accept")) {
      if (!fields.get("accept").asText().equals(listing.fingerprint())) {
        throw new StatusException(
            409,
            "The server's tools no longer have this fingerprint. Refresh, and review the changes again.");
      }
      new AdminImports(scope.rack(), settings).replace(listing.connector(), fields);
    }
    ObjectNode json =
        AdminReply.object()
            .put("fingerprint", listing.fingerprint())
            .put("isAccepted", fields.has("accept"));
    listing.changes().forEach(json.putArray("changes")::add);
    return AdminReply.ok(withSkipped(json, listing));
  }

  private static McpListing asked(Supplier<McpListing> question) {
    try {
      return question.get();
    } catch (ToolException e) {
      throw new StatusException(502, String.valueOf(e.getMessage()));
    }
  }

  private static ObjectNode withSkipped(ObjectNode json, McpListing listing) {
    ArrayNode skipped = json.putArray("skipped");
    listing
        .skipped()
        .forEach(
            (tool, reason) -> skipped.addObject().put("operation", tool).put("reason", reason));
    return json;
  }
}
