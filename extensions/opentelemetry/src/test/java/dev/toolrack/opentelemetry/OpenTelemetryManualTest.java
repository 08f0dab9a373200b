package dev.toolrack.opentelemetry;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Caller;
import dev.toolrack.Tool;
import dev.toolrack.ToolException;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.server.ToolrackServer;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OpenTelemetryManualTest {
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

  @RegisterExtension static final OpenTelemetryExtension SDK = OpenTelemetryExtension.create();

  @AutoClose Toolrack rack;

  @BeforeEach
  void open() {
    OpenTelemetry telemetry = SDK.getOpenTelemetry();
    rack =
        Toolrack.builder()
            .target(HttpTarget.create())
            .listener(OpenTelemetryListener.of(telemetry))
            .build();
  }

  @Test
  void oneTraceRunsFromTheClientThroughTwoToolsToTheUpstream() throws Exception {
    List<String> received = new CopyOnWriteArrayList<>();
    HttpServer upstream =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    upstream.createContext(
        "/",
        exchange -> {
          received.add(exchange.getRequestHeaders().getFirst("traceparent"));
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    upstream.start();
    rack.tools()
        .register(
            Tool.builder("ping")
                .target(
                    "http", Map.of("url", "http://127.0.0.1:" + upstream.getAddress().getPort()))
                .build());
    rack.tools()
        .register(
            Tool.builder("outer").build(),
            call -> CompletableFuture.supplyAsync(() -> call.callTool("ping", "{}")).get());

    try (ToolrackServer server =
        ToolrackServer.builder(rack).port(0).withoutAuthentication().start()) {
      String message =
          "{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'outer','_meta':{'traceparent':'00-"
              + TRACE
              + "-00f067aa0ba902b7-01'}}}";
      HttpClient.newHttpClient()
          .send(
              HttpRequest.newBuilder(server.uri().resolve("/mcp"))
                  .header("Content-Type", "application/json")
                  .POST(HttpRequest.BodyPublishers.ofString(message.replace('\'', '"')))
                  .build(),
              HttpResponse.BodyHandlers.discarding());
    } finally {
      upstream.stop(0);
    }

    List<SpanData> spans = SDK.getSpans();
    assertThat(spans)
        .map(SpanData::getName)
        .containsExactly("execute_tool ping", "execute_tool outer");
    assertThat(spans).map(SpanData::getTraceId).containsOnly(TRACE);
    assertThat(spans)
        .map(SpanData::getParentSpanId)
        .containsExactly(spans.get(1).getSpanId(), "00f067aa0ba902b7");
    assertThat(received)
        .singleElement()
        .asString()
        .startsWith("00-" + TRACE + "-" + spans.get(0).getSpanId());
  }

  @Test
  void refusedCallsCountAndNothingThatAModelWroteIsRecorded() {
    rack.tools()
        .register(
            Tool.builder("fail").build(),
            call -> {
              throw new ToolException("private " + Span.current().getSpanContext().isValid());
            });

    assertThat(rack.view().as(Caller.of("private")).call("fail", "{}").text())
        .isEqualTo("private true");
    rack.view().call("private_1", "{}");
    rack.view("private").call("private_2", "{\"private\":1}");

    assertThat(Span.current().getSpanContext().isValid()).isFalse();
    assertThat(SDK.getSpans()).hasSize(3).asString().doesNotContain("private");
    assertThat(SDK.getMetrics().get(0).getHistogramData().getPoints())
        .map(
            point ->
                point.getAttributes().get(AttributeKey.stringKey("error.type"))
                    + " "
                    + point.getCount())
        .containsExactlyInAnyOrder("FAILED 1", "UNKNOWN_TOOL 2");
  }
}
