package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.http.HttpTarget;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The servers of one target. It has no transport yet, so every request fails. */
final class Upstreams {
  private final Map<String, McpServer> commands = new ConcurrentHashMap<>();

  Upstreams(HttpTarget http) {}

  void allow(McpServer server) {
    commands.put(server.slug(), server);
  }

  boolean allows(McpServer server) {
    return server.equals(commands.get(server.slug()));
  }

  JsonNode list(McpServer server, ToolCall call) {
    throw new ToolException("There is no transport yet.");
  }

  void close() {}
}
