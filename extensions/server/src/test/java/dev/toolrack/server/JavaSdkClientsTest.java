package dev.toolrack.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.mcp.McpSettings;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.client.SubscriptionEvent;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.Disposable;

@ParameterizedClass
@ValueSource(strings = {"STDIO", "STANDALONE", "JETTY", "TOMCAT"})
@Tag("slow")
class JavaSdkClientsTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Shop shop = new Shop();
  private final Host.Running server;
  private final ServerParameters child =
      ServerParameters.builder(Shop.command().get(0))
          .args(Shop.command().stream().skip(1).toList())
          .build();

  JavaSdkClientsTest(String host) throws Exception {
    server =
        host.equals("STDIO")
            ? null
            : Host.valueOf(host).start(shop.rack, McpSettings.builder().pageSize(3).build());
  }

  @AfterEach
  void stop() throws Exception {
    shop.release.countDown();
    if (server != null) {
      server.close();
    }
    shop.close();
  }

  @Test
  void theStatelessClientListsCallsCancelsAndSeesALiveOverride() throws Exception {
    try (StdioMcpClientTransport stdio =
        server == null ? StdioMcpClientTransport.builder(child).start() : null) {
      var client =
          io.modelcontextprotocol.modern.client.McpClient.async(
                  stdio != null ? stdio : HttpClientMcpTransport.builder(server.uri()).build())
              .clientInfo(
                  io.modelcontextprotocol.modern.McpSchema.Implementation.builder("test", "1")
                      .build())
              .build();
      Supplier<List<String>> names =
          () ->
              client.listTools().list().block().tools().stream().map(tool -> tool.name()).toList();
      assertThat(names.get()).contains("await_started", "lookup_order", "whoami");
      assertThat(
              client
                  .tool("lookup_order")
                  .arguments(Map.of("id", "A-17"))
                  .call()
                  .block()
                  .structuredContent())
          .isEqualTo(Map.of("status", "A-17 shipped"));

      Disposable waiting = client.tool("slow_write").call().subscribe();
      assertThat(client.tool("await_started").call().block().structuredContent()).isEqualTo(true);
      waiting.dispose();
      assertThat(client.tool("await_interrupted").call().block().structuredContent())
          .isEqualTo(true);

      BlockingQueue<SubscriptionEvent> events = new LinkedBlockingQueue<>();
      Disposable listening = client.listen().toolsChanged().events().subscribe(events::add);
      assertThat(events.take()).isInstanceOf(SubscriptionEvent.Subscribed.class);
      client.tool("rename").call().block();
      assertThat(events.take()).isInstanceOf(SubscriptionEvent.ToolsListChanged.class);
      assertThat(names.get()).contains("find_order").doesNotContain("lookup_order");
      listening.dispose();
    }
  }

  @Test
  void theHandshakeClientListsCallsCancelsAndSeesALiveOverride() throws Exception {
    McpClientTransport transport =
        server == null
            ? new StdioClientTransport(child, McpJsonDefaults.getMapper())
            : HttpClientStreamableHttpTransport.builder(server.uri().resolve("/").toString())
                .endpoint(server.uri().getPath())
                .build();
    AtomicReference<Object> lastId = new AtomicReference<>();
    BlockingQueue<List<McpSchema.Tool>> lists = new LinkedBlockingQueue<>();
    McpAsyncClient client =
        McpClient.async(noting(lastId, transport))
            .requestTimeout(PATIENCE)
            .initializationTimeout(PATIENCE)
            .toolsChangeConsumer(
                tools -> reactor.core.publisher.Mono.fromRunnable(() -> lists.add(tools)))
            .build();
    BiFunction<String, Map<String, Object>, McpSchema.CallToolRequest> request =
        (name, arguments) -> McpSchema.CallToolRequest.builder(name).arguments(arguments).build();
    Function<String, String> text =
        name ->
            ((McpSchema.TextContent)
                    client.callTool(request.apply(name, Map.of())).block().content().get(0))
                .text();
    try {
      assertThat(client.initialize().block().protocolVersion()).isEqualTo("2025-11-25");
      assertThat(client.listTools().block().tools())
          .extracting(McpSchema.Tool::name)
          .contains("await_started", "lookup_order", "whoami");
      assertThat(
              client
                  .callTool(request.apply("lookup_order", Map.of("id", "A-17")))
                  .block()
                  .structuredContent())
          .isEqualTo(Map.of("status", "A-17 shipped"));

      // This client has no call that cancels, so the notification goes through its transport.
      Disposable waiting =
          client
              .callTool(request.apply("slow_write", Map.of()))
              .subscribe(result -> {}, error -> {});
      Shop.eventually(() -> lastId.get() != null);
      assertThat(text.apply("await_started")).isEqualTo("true");
      transport
          .sendMessage(
              new McpSchema.JSONRPCNotification(
                  "2.0", "notifications/cancelled", Map.of("requestId", lastId.get())))
          .block();
      assertThat(text.apply("await_interrupted")).isEqualTo("true");
      waiting.dispose();

      text.apply("rename");
      assertThat(lists.poll(60, TimeUnit.SECONDS))
          .extracting(McpSchema.Tool::name)
          .contains("find_order")
          .doesNotContain("lookup_order");
    } finally {
      client.closeGracefully().block();
    }
  }

  private static McpClientTransport noting(
      AtomicReference<Object> id, McpClientTransport transport) {
    return (McpClientTransport)
        java.lang.reflect.Proxy.newProxyInstance(
            McpClientTransport.class.getClassLoader(),
            new Class<?>[] {McpClientTransport.class},
            (proxy, method, arguments) -> {
              if (arguments != null
                  && arguments[0] instanceof McpSchema.JSONRPCRequest sent
                  && sent.params() instanceof McpSchema.CallToolRequest call
                  && call.name().equals("slow_write")) {
                id.set(sent.id());
              }
              return method.invoke(transport, arguments);
            });
  }
}
