package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.CallInfo;
import dev.toolrack.CallListener;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.mcp.McpSettings;
import dev.toolrack.mcp.McpStdio;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a listener learns of a call's transport: its trace context, and nothing else. */
class TracePropagationTest {
  private static final String IN_HEADER = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";
  private static final String IN_META = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

  private final BlockingQueue<Map<String, String>> heard = new LinkedBlockingQueue<>();
  private final Toolrack rack =
      Toolrack.builder()
          .listener(
              new CallListener() {
                @Override
                public void callStarted(CallInfo call) {
                  heard.add(call.metadata());
                }
              })
          .build();

  TracePropagationTest() {
    rack.tools().register(Tool.builder("ping").build(), call -> ToolResult.text("pong"));
    rack.toolsets().add("support", "ping");
  }

  @AfterEach
  void close() {
    rack.close();
  }

  private static Raw call(URI uri, String meta) {
    return Raw.older(uri, "tools/call", "'name':'ping','_meta':{" + meta + "}");
  }

  private static Raw traced(Raw request) {
    return request
        .with("Traceparent", IN_HEADER)
        .with("tracestate", "a=1")
        .with("TraceState", "b=2")
        .with("baggage", "user=ann");
  }

  private Map<String, String> metadataOf(Raw request) throws IOException {
    request.answer(200);
    return heard.remove();
  }

  @ParameterizedTest
  @EnumSource(Host.class)
  void anMcpCallHasTheContextOfItsMetaOrElseOfItsHeaders(Host host) throws Exception {
    try (Host.Running server = host.start(rack, McpSettings.defaults())) {
      URI uri = server.uri();
      Map<String, String> ofHeaders = Map.of("traceparent", IN_HEADER, "tracestate", "a=1, b=2");
      assertThat(metadataOf(traced(call(uri, "")).with("Authorization", "Bearer token")))
          .isEqualTo(ofHeaders);
      assertThat(metadataOf(traced(call(uri, "'traceparent':7,'tracestate':'c=3'"))))
          .isEqualTo(ofHeaders);
      assertThat(metadataOf(traced(call(uri, "'traceparent':'" + IN_META + "','baggage':'a=1'"))))
          .isEqualTo(Map.of("traceparent", IN_META));
      assertThat(metadataOf(traced(call(uri, "")).with("tracestate", "a".repeat(513))))
          .isEqualTo(Map.of("traceparent", IN_HEADER));
      assertThat(metadataOf(call(uri, ""))).isEmpty();
    }
  }

  @Test
  void aCallOnStdioHasTheContextOfItsMeta() {
    String lines =
        """
        {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}
        {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"ping",\
        "_meta":{"traceparent":"%s","tracestate":"c=3"}}}
        """
            .formatted(IN_META);
    McpStdio.serve(
        rack.view(),
        McpSettings.defaults(),
        new ByteArrayInputStream(lines.getBytes(UTF_8)),
        new ByteArrayOutputStream());
    assertThat(heard).containsExactly(Map.of("traceparent", IN_META, "tracestate", "c=3"));
  }

  @Test
  void anAdminRunHasTheContextOfItsHeaders() throws Exception {
    String bearer = "Bearer " + ApiKeys.of(rack).createAdmin("root");
    try (ToolrackServer server =
        ToolrackServer.builder(rack).port(0).adminApi(AdminSettings.defaults()).start()) {
      URI uri = server.uri().resolve("/api/v1/tools/ping/run");
      assertThat(metadataOf(traced(new Raw(uri, "{}")).with("Authorization", bearer)))
          .isEqualTo(Map.of("traceparent", IN_HEADER, "tracestate", "a=1, b=2"));
      assertThat(metadataOf(new Raw(uri, "{}").with("Authorization", bearer))).isEmpty();
    }
  }
}
