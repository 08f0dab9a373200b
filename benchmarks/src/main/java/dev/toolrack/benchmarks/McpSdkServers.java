package dev.toolrack.benchmarks;

import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.modern.McpSchema.CacheScope;
import io.modelcontextprotocol.modern.McpSchema.CallToolOutcome;
import io.modelcontextprotocol.modern.McpSchema.CallToolRequest;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.McpSchema.Implementation;
import io.modelcontextprotocol.modern.McpSchema.TextContent;
import io.modelcontextprotocol.modern.McpSchema.Tool;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.feature.McpAsyncTool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.modelcontextprotocol.modern.server.transport.HttpServletMcpTransport;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import io.modelcontextprotocol.spec.McpSchema;
import jakarta.servlet.http.HttpServlet;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The MCP Java SDK's quick set-ups, each on Jetty with no sessions, authentication or validation.
 */
final class McpSdkServers {
  private McpSdkServers() {}

  /** For the revisions with a handshake. The tool runs on the request's thread. */
  static int stateless() throws Exception {
    HttpServletStatelessServerTransport servlet =
        HttpServletStatelessServerTransport.builder().messageEndpoint("/mcp").build();
    io.modelcontextprotocol.server.McpServer.sync(servlet)
        .serverInfo("sdk", "1")
        .immediateExecution(true)
        .validateToolInputs(false)
        .toolCall(
            McpSchema.Tool.builder(
                    McpServers.TOOL, McpJsonDefaults.getMapper(), Payloads.SEARCH_SCHEMA)
                .build(),
            (context, request) ->
                McpSchema.CallToolResult.builder()
                    .addTextContent(answer(request.arguments()))
                    .build())
        .build();
    return serve(servlet);
  }

  static int modern(boolean async) throws Exception {
    Tool tool =
        Tool.builder(McpServers.TOOL, McpJsonDefaults.getMapper(), Payloads.SEARCH_SCHEMA).build();
    McpJsonMapper mapper = McpJsonDefaults.getMapper();
    JsonSchemaValidator none =
        (schema, value) -> JsonSchemaValidator.ValidationResponse.asValid("");
    ToolsFeature tools =
        async
            ? ToolsFeature.ofAsync(
                new AsyncTools(
                    McpAsyncTool.of(
                        tool,
                        (context, request) -> Mono.just(McpAsyncResponse.result(call(request))))),
                mapper,
                none,
                0,
                CacheScope.PRIVATE)
            : ToolsFeature.ofSync(
                new SyncTools(
                    McpSyncTool.of(
                        tool, (context, request) -> McpSyncResponse.result(call(request)))),
                mapper,
                none,
                0,
                CacheScope.PRIVATE);
    McpServer server =
        McpServer.builder()
            .serverInfo(Implementation.builder("sdk", "1").build())
            .feature(tools)
            .build();
    return serve(HttpServletMcpTransport.builder(server).endpoint("/mcp").build());
  }

  private static CallToolOutcome call(CallToolRequest request) {
    return CallToolResult.builder()
        .addContent(TextContent.builder(answer(request.arguments())).build())
        .build();
  }

  private static String answer(@Nullable Map<String, Object> arguments) {
    return McpServers.answer(String.valueOf(requireNonNull(arguments).get("query")));
  }

  private static int serve(HttpServlet servlet) throws Exception {
    Server jetty = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(servlet, "/*").setAsyncSupported(true);
    jetty.setHandler(context);
    jetty.start();
    return jetty.getURI().getPort();
  }

  private record AsyncTools(McpAsyncTool tool) implements McpAsyncToolRepository {
    @Override
    public Mono<ToolsPage> list(McpRequestContext context, @Nullable String cursor) {
      return Mono.just(ToolsPage.of(List.of(tool.definition())));
    }

    @Override
    public Mono<McpAsyncTool> find(McpRequestContext context, String name) {
      return name.equals(McpServers.TOOL) ? Mono.just(tool) : Mono.empty();
    }
  }

  private record SyncTools(McpSyncTool tool) implements McpSyncToolRepository {
    @Override
    public ToolsPage list(McpRequestContext context, @Nullable String cursor) {
      return ToolsPage.of(List.of(tool.definition()));
    }

    @Override
    public @Nullable McpSyncTool find(McpRequestContext context, String name) {
      return name.equals(McpServers.TOOL) ? tool : null;
    }
  }
}
