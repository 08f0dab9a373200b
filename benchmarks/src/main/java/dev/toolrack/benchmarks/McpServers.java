package dev.toolrack.benchmarks;

import dev.toolrack.InputSchema;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.mcptarget.McpServer;
import dev.toolrack.mcptarget.McpTarget;
import dev.toolrack.server.ApiKeys;
import dev.toolrack.server.ToolrackServer;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The program of each Java server that {@link McpBenchmark} measures. All offer the same tool. */
final class McpServers {
  static final String TOOL = "search_products";

  enum Kind {
    TOOLRACK,
    GATEWAY,
    SDK_STATELESS,
    SDK_MODERN_ASYNC,
    SDK_MODERN_SYNC,
    API
  }

  private McpServers() {}

  /** The keys are in order, so that a server which parses and rewrites this gives the same text. */
  static String answer(String query) {
    return "{\"count\":1,\"products\":[{\"name\":\"Studio One\",\"price\":129.5,\"sku\":\"A-17\"}],\"query\":\""
        + query
        + "\"}";
  }

  /** Prints the port, and any header that requests need. Ends when the benchmark does. */
  public static void main(String[] arguments) throws Exception {
    System.out.println(
        switch (Kind.valueOf(arguments[0])) {
          case TOOLRACK -> toolrack(arguments.length > 1 ? arguments[1] : null);
          case GATEWAY -> serve(proxying(arguments[1]));
          case SDK_STATELESS -> McpSdkServers.stateless();
          case SDK_MODERN_ASYNC -> McpSdkServers.modern(true);
          case SDK_MODERN_SYNC -> McpSdkServers.modern(false);
          case API -> api();
        });
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }

  private static String toolrack(@Nullable String api) {
    Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build();
    Tool.Builder tool =
        Tool.builder(TOOL).inputSchema(InputSchema.fromJson(Payloads.SEARCH_SCHEMA));
    if (api == null) {
      rack.tools()
          .register(
              tool.build(),
              call -> ToolResult.text(answer(call.arguments().path("query").asText())));
    } else {
      rack.tools().register(Payloads.httpSearch(TOOL, api).build());
    }
    return serve(rack);
  }

  /** Returns a rack with another server's tools. */
  static Toolrack proxying(String url) {
    McpTarget mcp = McpTarget.create(HttpTarget.create());
    Toolrack rack = Toolrack.builder().target(mcp).build();
    mcp.load(rack, McpServer.url("Shop", url)).accept();
    // It is a search. Only a read is sent again when the server closes a connection that is in use.
    rack.tools()
        .replace(
            rack.tools().get(TOOL).orElseThrow().toBuilder()
                .sideEffect(SideEffect.READ_ONLY)
                .build());
    return rack;
  }

  private static String serve(Toolrack rack) {
    String key = ApiKeys.of(rack).createAdmin("load");
    return ToolrackServer.builder(rack).port(0).start().uri().getPort() + " X-API-Key: " + key;
  }

  /** The API behind the HTTP tool. */
  private static int api() {
    Buffer page = Buffer.buffer(LargePage.JSON);
    return Vertx.vertx()
        .createHttpServer()
        .requestHandler(
            request ->
                request
                    .response()
                    .putHeader("Content-Type", "application/json")
                    .end(
                        request.path().equals("/issues")
                            ? page
                            : Buffer.buffer(answer(request.getParam("query")))))
        .listen(0, "127.0.0.1")
        .await()
        .actualPort();
  }
}
