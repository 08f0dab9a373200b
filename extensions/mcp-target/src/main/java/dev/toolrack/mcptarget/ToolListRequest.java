package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import java.util.Map;

/** Asks a server for all its tools. The pages together keep to the limits of one call. */
final class ToolListRequest {
  private static final int MAX_PAGES = 1000;

  private ToolListRequest() {}

  /** Returns a JSON array of the tools, or an error. */
  static ToolResult run(Upstreams upstreams, McpServer server, ToolCall host)
      throws InterruptedException {
    UpstreamCall call = new UpstreamCall(host, server.timeout());
    ArrayNode tools = JsonNodeFactory.instance.arrayNode();
    ObjectNode params = JsonNodeFactory.instance.objectNode();
    try {
      for (int page = 0; page < MAX_PAGES; page++) {
        JsonNode result = upstreams.ask(server, "tools/list", params, Map.of(), call);
        if (!(result.path("tools") instanceof ArrayNode listed)) {
          throw UpstreamFailure.invalid();
        }
        tools.addAll(listed);
        String cursor = result.path("nextCursor").asText("");
        if (cursor.isEmpty()) {
          return ToolResult.of(tools);
        }
        params.put("cursor", cursor);
      }
      return ToolResult.error(
          Verdict.LIMIT_EXCEEDED,
          "The MCP server's list of tools has over " + MAX_PAGES + " pages.");
    } catch (UpstreamFailure e) {
      return ToolResult.error(e.verdict(), String.valueOf(e.getMessage()));
    }
  }
}
