package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.util.HashMap;
import java.util.Map;

/** The client that the conformance suite runs: a rack, which calls the tools of a scenario. */
final class ConformanceClient {
  private ConformanceClient() {}

  public static void main(String[] arguments) {
    String scenario = System.getenv("MCP_CONFORMANCE_SCENARIO");
    JsonNode planned =
        Json.parse(System.getenv().getOrDefault("MCP_CONFORMANCE_CONTEXT", "{}")).path("toolCalls");
    McpTarget mcp = McpTarget.create(HttpTarget.create());
    try (Toolrack rack = Toolrack.builder().target(mcp).build()) {
      mcp.load(rack, McpServer.url("Suite", arguments[0].replace("localhost", "127.0.0.1")))
          .accept();
      if (!planned.isEmpty()) {
        planned.forEach(call -> call(rack, call.path("name").asText(), call.path("arguments")));
      } else if (scenario.equals("json-schema-2020-12-preservation")) {
        JsonNode schema =
            rack.tools().get("json_schema_2020_12_tool").orElseThrow().inputSchema().toTree();
        call(rack, "json_schema_echo", Map.of("schema", schema));
      } else {
        for (Tool tool : rack.tools().list()) {
          Map<String, Object> values = new HashMap<>();
          Nodes.forEach(
              tool.inputSchema().toTree().path("properties"),
              (name, schema) ->
                  values.put(name, schema.path("type").asText().equals("string") ? "a" : 1));
          call(rack, tool.name(), values);
        }
      }
    }
  }

  private static void call(Toolrack rack, String name, Object arguments) {
    ToolResult result = rack.view().call(name, Json.write(arguments));
    if (result.isError()) {
      throw new IllegalStateException(name + ": " + result);
    }
  }
}
