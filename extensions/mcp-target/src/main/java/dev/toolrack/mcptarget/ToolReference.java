package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import dev.toolrack.DefinitionException;
import dev.toolrack.Tool;

/**
 * What a tool's configuration says: which tool of which server it is.
 *
 * @param name the server's own name for the tool
 */
record ToolReference(McpServer server, String name) {
  static ToolReference of(Tool tool) {
    Configuration mcp = Configuration.of(tool).allowOnly("server", "tool", "annotations");
    JsonNode server =
        mcp.optionalJson("server")
            .orElseThrow(
                () -> mcp.refuse("server", "is missing. Add an object with a name and a url."));
    String name = mcp.string("tool");
    try {
      return new ToolReference(McpServer.fromStored(server), name);
    } catch (DefinitionException e) {
      throw mcp.refuse("server", "is wrong: " + e.getMessage());
    }
  }
}
