package dev.toolrack.providers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Execution;
import dev.toolrack.InputSchema;
import dev.toolrack.Parameter;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Stands in for a model API on loopback. Its model makes a bad call and a good one, then corrects
 * the bad one, then answers. It keeps each request.
 */
final class StandIn implements AutoCloseable {
  static final String ANSWER = "Both orders have shipped.";

  final Toolrack rack = Toolrack.builder().build();
  final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  private final Provider provider;
  private final HttpServer server;

  StandIn(Provider provider) throws IOException {
    this.provider = provider;
    InputSchema schema =
        InputSchema.builder()
            .required("order_id", Parameter.string().description("Order id").pattern("^A-[0-9]+$"))
            .optional("limit", Parameter.integer().minimum(1))
            .build();
    rack.tools()
        .register(
            Tool.builder("lookup_order")
                .description("Returns an order.")
                .inputSchema(schema)
                .build(),
            call -> ToolResult.of(Map.of("shipped", call.arguments().path("order_id").asText())));
    rack.toolsets().add("support", "lookup_order");
    Iterator<String> replies =
        List.of(
                Replies.calling(
                    provider,
                    "lookup_order",
                    "{\"order_id\":\"17\"}",
                    "{\"order_id\":\"A-1\",\"limit\":2}"),
                Replies.calling(provider, "lookup_order", "{\"order_id\":\"A-17\"}"),
                Replies.saying(provider, ANSWER))
            .iterator();
    server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(Json.parse(exchange.getRequestBody().readAllBytes()));
            byte[] body = replies.next().getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Checks that the SDK sent our definitions unchanged, and returns the whole conversation. */
  JsonNode conversation(ProviderTools tools, String toolsPointer, String messagesField) {
    assertThat(requests)
        .hasSize(3)
        .allSatisfy(
            request ->
                assertThat(request.at(toolsPointer))
                    .isEqualTo(Json.parse(tools.definitions().toString())));
    assertThat(rack.executions().list())
        .map(Execution::verdict)
        .containsExactlyInAnyOrder(Verdict.INVALID_ARGUMENTS, Verdict.OK, Verdict.OK);
    return requests.get(2).path(messagesField);
  }

  @Override
  public void close() {
    server.stop(0);
    rack.close();
  }
}
