package dev.toolrack.mcp;

import static dev.toolrack.mcp.StdioRig.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The endpoint as a host uses it that has a web server of its own, and reads bodies itself. */
@Timeout(120)
class McpEndpointTest {
  private static class Exchange implements McpExchange {
    final CompletableFuture<Integer> status = new CompletableFuture<>();
    final CompletableFuture<Boolean> aborted = new CompletableFuture<>();

    @Override
    public String method() {
      return "POST";
    }

    @Override
    public String header(String name) {
      return name.equals("Content-Type") || name.equals("Accept") ? "application/json" : null;
    }

    @Override
    public void head(int status, Map<String, String> headers) {
      this.status.complete(status);
    }

    @Override
    public CompletionStage<?> write(byte[] bytes, boolean last) {
      return CompletableFuture.completedStage(true);
    }

    @Override
    public void abort() {
      aborted.complete(true);
    }
  }

  private static byte[] message(String method, String params) {
    return StdioRig.request(1, method, params).replace('\'', '"').getBytes(UTF_8);
  }

  private static byte[] call(String tool, int chars) {
    return message(
        "tools/call", "'name':'" + tool + "','arguments':{'a':'" + "y".repeat(chars) + "'}");
  }

  private static CompletableFuture<Integer> send(McpEndpoint endpoint, StdioRig rig, byte[] body) {
    Exchange exchange = new Exchange();
    endpoint.handle(rig.rack.view(), body, exchange);
    return exchange.status;
  }

  @Test
  void aBodyCountsFromWhenItIsHandedOverUntilItsCallReturns() throws Exception {
    try (StdioRig rig = new StdioRig();
        McpEndpoint endpoint =
            McpEndpoint.create(McpSettings.builder().maxHeldBodyBytes(400_000).build())) {
      assertThat(send(endpoint, rig, call("echo", 300_000)).get()).isEqualTo(413);
      CompletableFuture<Integer> slow = send(endpoint, rig, call("wait", 200_000));
      await(rig.started, 1);
      assertThat(send(endpoint, rig, call("echo", 200_000)).get()).isEqualTo(503);
      rig.release.countDown();
      assertThat(slow.get()).isEqualTo(200);
      assertThat(send(endpoint, rig, call("echo", 200_000)).get()).isEqualTo(200);
    }
  }

  @Test
  void aListWithNoRoomIsRefusedUntilAnUnreadOneIsDropped() throws Exception {
    try (StdioRig rig = new StdioRig();
        McpEndpoint endpoint =
            McpEndpoint.create(McpSettings.builder().maxHeldAnswerBytes(20_000).build())) {
      for (int i = 0; i < 100; i++) {
        rig.rack
            .tools()
            .register(
                Tool.builder("t" + i).description("d".repeat(500)).build(),
                call -> ToolResult.of(1));
      }
      Exchange unread =
          new Exchange() {
            @Override
            public CompletionStage<?> write(byte[] bytes, boolean last) {
              return new CompletableFuture<>();
            }
          };
      byte[] list = message("tools/list", "");
      Runnable disconnected = endpoint.handle(rig.rack.view(), list, unread);
      assertThat(unread.status.get()).isEqualTo(200);
      assertThat(send(endpoint, rig, list).get()).isEqualTo(503);
      disconnected.run();
      assertThat(send(endpoint, rig, list).get()).isEqualTo(200);
    }
  }

  @Test
  void aLongCallKeepsTheConnectionOfAClientThatTakesOnlyJsonAlive() {
    StringBuilder written = new StringBuilder();
    Exchange exchange =
        new Exchange() {
          @Override
          public CompletionStage<?> write(byte[] bytes, boolean last) {
            written.append(new String(bytes, UTF_8)).append(last ? "|end" : "");
            return super.write(bytes, last);
          }
        };
    HttpReply reply = new HttpReply(exchange, new MirroredHeaders(exchange), new HashSet<>());
    reply.follow(List.of(new RunningRequest(null, "ann", "key", "1", reply, null, null)));
    for (int tick = 1; tick <= 120; tick++) {
      reply.tick(Duration.ofMinutes(1));
      assertThat(exchange.status.isDone()).isEqualTo(tick >= 100);
    }
    reply.finish(200, "{}");
    assertThat(written).hasToString("  {}|end");
  }

  @Test
  void anErrorWhileWritingDropsOnlyThatResponse() throws Exception {
    try (StdioRig rig = new StdioRig();
        McpEndpoint endpoint = McpEndpoint.create(McpSettings.builder().maxCalls(1).build())) {
      Exchange failing =
          new Exchange() {
            @Override
            public CompletionStage<?> write(byte[] bytes, boolean last) {
              throw new OutOfMemoryError("thrown by a test");
            }
          };
      endpoint.handle(rig.rack.view(), call("echo", 1), failing);
      failing.aborted.get();
      assertThat(send(endpoint, rig, call("echo", 1)).get()).isEqualTo(200);
    }
  }
}
