import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.spec.McpSchema;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Lists and calls with the Java SDK 0.18, whose classes clash with those of the current one. */
class OldJavaClient {
  public static void main(String[] command) {
    ServerParameters server =
        ServerParameters.builder(command[0])
            .args(List.of(command).subList(1, command.length))
            .build();
    try (McpSyncClient client =
        McpClient.sync(
                new StdioClientTransport(server, new JacksonMcpJsonMapper(new ObjectMapper())))
            .jsonSchemaValidator((schema, value) -> ValidationResponse.asValid(""))
            .initializationTimeout(Duration.ofSeconds(60))
            .requestTimeout(Duration.ofSeconds(60))
            .build()) {
      String revision = client.initialize().protocolVersion();
      int tools = client.listTools().tools().size();
      McpSchema.Content part =
          client
              .callTool(new McpSchema.CallToolRequest("lookup_order", Map.of("id", "A-17")))
              .content()
              .get(0);
      System.out.println(
          revision + ": " + tools + " tools, " + ((McpSchema.TextContent) part).text());
    }
    System.exit(0);
  }
}
