package dev.toolrack.rackfile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Connector;
import dev.toolrack.Rack;
import dev.toolrack.Target;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import dev.toolrack.mcptarget.McpListing;
import dev.toolrack.mcptarget.McpServer;
import dev.toolrack.mcptarget.McpTarget;
import java.nio.file.Path;

/** Reads an entry of {@code mcpServers}. Only this class needs the MCP target's module. */
final class ServerEntry {
  private ServerEntry() {}

  /** A server that the rack has keeps its pinned definitions, and is not asked. */
  static Connector read(FilePart entry, Target target, Rack rack, RackContents contents) {
    if (!(target instanceof McpTarget mcp)) {
      throw entry.refuse("the mcp target is not an McpTarget.");
    }

    LiteralSecrets.refuse("url", entry.get("url"));
    McpServer server = inFolder(entry.attempt(() -> McpServer.fromJson(entry.value())), entry);
    McpListing listing = entry.attempt(() -> load(mcp, rack, server));
    contents
        .remarks()
        .put(
            server.slug(),
            listing.skipped().entrySet().stream()
                .map(tool -> "skips " + tool.getKey() + ": " + tool.getValue())
                .toList());
    if (server.isCommand()) {
      contents.commands().add(Json.parse(server.toJson()));
    }
    return listing.connector();
  }

  static void allow(JsonNode command, Target mcp) {
    ((McpTarget) mcp).allow(McpServer.fromJson(command));
  }

  /** A command runs beside the file, so that the paths among its arguments are relative to that. */
  private static McpServer inFolder(McpServer server, FilePart entry) {
    if (!server.isCommand() || !(entry.file() instanceof FileLocation.OnDisk)) {
      return server;
    }
    String directory = entry.value().path("directory").asText(".");
    FileLocation folder = entry.attempt(() -> entry.file().sibling(directory));
    return server.withDirectory(Path.of(folder.label()).toAbsolutePath().normalize());
  }

  /** The rack's target learns of a command only once the file is applied, so another asks it. */
  private static McpListing load(McpTarget racks, Rack rack, McpServer server) {
    if (!server.isCommand()) {
      return racks.load(rack, server);
    }
    try (HttpTarget http = HttpTarget.create();
        McpTarget temporary = McpTarget.create(http)) {
      return temporary.allow(server).load(rack, server);
    }
  }
}
