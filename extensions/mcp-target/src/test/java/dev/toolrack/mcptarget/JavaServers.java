package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.InputSchema;
import dev.toolrack.Progress;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.json.Json;
import dev.toolrack.mcp.McpStdio;
import dev.toolrack.mcp.servlet.McpServlet;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.transport.HttpServletStreamableServerTransportProvider;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import jakarta.servlet.http.HttpServlet;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;

/** Toolrack and the Java SDK, each with two of the tools that the reference server has. */
final class JavaServers {
  static final String SUM = "get-sum";
  static final String LONG = "trigger-long-running-operation";

  private static final String NUMBERS =
      "{\"type\":\"object\",\"properties\":{\"a\":{\"type\":\"number\"},\"b\":{\"type\":\"number\"}}}";
  private static final String ANYTHING = "{\"type\":\"object\"}";

  private JavaServers() {}

  /** Serves HTTP on {@code PORT}, or without that stdio. */
  public static void main(String[] arguments) throws Exception {
    String port = System.getenv("PORT");
    if (arguments[0].equals("toolrack")) {
      toolrack(port);
    } else {
      sdk(port);
    }
    if (port != null) {
      System.in.read();
      System.exit(0);
    }
  }

  private static String sum(JsonNode arguments) {
    int a = arguments.path("a").asInt();
    int b = arguments.path("b").asInt();
    return "The sum of " + a + " and " + b + " is " + (a + b) + ".";
  }

  private static void toolrack(String port) throws Exception {
    Toolrack rack = Toolrack.builder().build();
    rack.tools()
        .register(
            Tool.builder(SUM).inputSchema(InputSchema.fromJson(NUMBERS)).build(),
            call -> ToolResult.text(sum(call.arguments())));
    rack.tools()
        .register(
            Tool.builder(LONG).inputSchema(InputSchema.fromJson(ANYTHING)).build(),
            call -> {
              call.progress(Progress.of(1));
              Thread.sleep(60_000);
              return ToolResult.text("late");
            });
    if (port == null) {
      McpStdio.serve(rack.view());
    } else {
      serve(new McpServlet((request, response) -> Optional.of(rack.view())), port);
    }
  }

  private static void sdk(String port) throws Exception {
    HttpServletStreamableServerTransportProvider servlet =
        port == null
            ? null
            : HttpServletStreamableServerTransportProvider.builder().mcpEndpoint("/mcp").build();
    io.modelcontextprotocol.server.McpServer.SyncSpecification<?> builder =
        servlet == null
            ? io.modelcontextprotocol.server.McpServer.sync(
                new StdioServerTransportProvider(McpJsonDefaults.getMapper()))
            : io.modelcontextprotocol.server.McpServer.sync(servlet);
    builder
        .serverInfo("sdk", "1")
        .toolCall(
            McpSchema.Tool.builder(SUM, McpJsonDefaults.getMapper(), NUMBERS).build(),
            (exchange, request) ->
                McpSchema.CallToolResult.builder()
                    .addTextContent(sum(Json.tree(request.arguments())))
                    .build())
        .toolCall(
            McpSchema.Tool.builder(LONG, McpJsonDefaults.getMapper(), ANYTHING).build(),
            (exchange, request) -> {
              exchange.progressNotification(
                  McpSchema.ProgressNotification.builder(request.progressToken(), 1.0).build());
              return new CompletableFuture<McpSchema.CallToolResult>()
                  .orTimeout(1, TimeUnit.MINUTES)
                  .join();
            })
        .build();
    if (servlet != null) {
      serve(servlet, port);
    }
  }

  private static void serve(HttpServlet servlet, String port) throws Exception {
    Server jetty =
        new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port)));
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(servlet, "/*").setAsyncSupported(true);
    jetty.setHandler(context);
    jetty.start();
  }
}
