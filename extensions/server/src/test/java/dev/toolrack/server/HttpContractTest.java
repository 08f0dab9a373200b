package dev.toolrack.server;

import static dev.toolrack.server.Shop.await;
import static dev.toolrack.server.Shop.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Execution;
import dev.toolrack.Progress;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.mcp.McpSettings;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What Streamable HTTP must do, in the standalone server and as a servlet. */
@ParameterizedClass
@EnumSource(Host.class)
class HttpContractTest {
  private final Host host;
  private final Shop shop = new Shop();
  private Host.Running server;

  HttpContractTest(Host host) {
    this.host = host;
  }

  private URI start() throws Exception {
    return start(McpSettings.builder());
  }

  private URI start(McpSettings.Builder settings) throws Exception {
    server = host.start(shop.rack, settings.build());
    return server.uri();
  }

  @AfterEach
  void stop() throws Exception {
    shop.release.countDown();
    server.close();
    shop.close();
  }

  @Test
  void aHostsExecutorRunsCallsAndItsRejectionIsA503() throws Exception {
    AtomicBoolean full = new AtomicBoolean(true);
    URI uri =
        start(
            McpSettings.builder()
                .maxCalls(1)
                .executor(
                    task -> {
                      if (full.getAndSet(false)) {
                        throw new RejectedExecutionException();
                      }
                      new Thread(task, "hosts").start();
                    }));
    Raw rejected = Raw.call(uri, "whoami", "{}");
    assertThat(rejected.header("Retry-After")).isEqualTo("1");
    assertThat(rejected.answer(503).at("/error/code").asInt()).isEqualTo(-31000);
    assertThat(Raw.call(uri, "whoami", "{}").text()).isEqualTo("anonymous on hosts");
  }

  @Test
  void aCallRunsOnAWorkerAndProgressComesBeforeItsAnswer() throws Exception {
    URI uri = start();
    assertThat(Raw.call(uri, "whoami", "{}").text()).startsWith("anonymous on toolrack-mcp-");
    try (Raw call =
        Raw.call(uri, "lookup_order", "{'id':'é'}")
            .with("Mcp-Param-Order", "=?base64?w6k=?=")
            .withProgress()) {
      assertThat(call.header("Content-Type")).startsWith("text/event-stream");
      assertThat(call.next().at("/params/total").asInt()).isEqualTo(2);
      assertThat(call.next().at("/result/structuredContent/status").asText())
          .isEqualTo("é shipped");
      assertThat(call.next()).isNull();
    }
    try (Raw plain =
        Raw.call(uri, "lookup_order", "{'id':'A'}")
            .with("Mcp-Param-Order", "A")
            .withProgress()
            .with("Accept", "application/json")) {
      assertThat(plain.header("Content-Type")).startsWith("application/json");
      assertThat(plain.next().has("result")).isTrue();
    }
  }

  @Test
  void aSessionBegunOnOneNodeGoesOnAtAnother() throws Exception {
    String session;
    try (Host.Running first = host.start(shop.rack, McpSettings.defaults());
        Raw initialize = Raw.older(first.uri(), "initialize", "'protocolVersion':'2025-06-18'")) {
      session = initialize.header("Mcp-Session-Id");
    }
    assertThat(session).isNotBlank();
    assertThat(Raw.olderCall(start(), "rename", session).text()).isEqualTo("renamed");
  }

  @Test
  void eachBadRequestGetsItsStatusAndCode() throws Exception {
    URI uri = start(McpSettings.builder().maxMessageBytes(2000));
    assertRefused(new Raw(uri, "{'jsonrpc':"), 400, -32700);
    assertRefused(new Raw(uri, ""), 400, -32700);
    assertRefused(new Raw(uri, "{}"), 400, -32600);
    assertRefused(new Raw(uri, " ".repeat(2001)), 413, -32600);
    assertRefused(
        new Raw(uri, "1000\r\n" + " ".repeat(4096) + "\r\n").with("Transfer-Encoding", "chunked"),
        413,
        -32600);
    assertRefused(Raw.older(uri, "ping", "").with("Content-Type", "text/plain"), 415, -32600);
    assertRefused(Raw.older(uri, "ping", "").with("Origin", "https://evil.example"), 403, -32600);
    assertRefused(
        Raw.older(uri, "ping", "").with("MCP-Protocol-Version", "1999-01-01"), 400, -32022);
    assertRefused(
        Raw.older(uri, "tools/list", "").with("MCP-Protocol-Version", "2026-07-28"), 400, -32602);
    assertRefused(Raw.older(uri, "prompts/list", ""), 200, -32601);
    assertRefused(Raw.stateless(uri, "prompts/list", ""), 404, -32601);
    assertRefused(Raw.call(uri, "nothing", "{}"), 200, -32602);
    assertRefused(Raw.listen(uri).with("Accept", "application/json"), 406, -32600);
    assertRefused(Raw.bodiless("DELETE", uri), 405, -32600);
    assertRefused(Raw.bodiless("GET", uri).with("MCP-Protocol-Version", "2026-07-28"), 405, -32600);
    assertThat(
            Raw.older(uri, "ping", "")
                .with("Content-Type", "Application/JSON; charset=utf-8")
                .answer(200)
                .has("result"))
        .isTrue();
  }

  @Test
  void seededMutationsGetOnlyWellFormedAnswers() throws Exception {
    URI uri = start();
    String good =
        "{'jsonrpc':'2.0','id':7,'method':'tools/call','params':{'name':'lookup_order','arguments':{'id':'A'}}}";
    String alphabet = "{}[]':,\\ \n\0é-1e.n";
    Random random = new Random(7);
    Set<Integer> statuses = new TreeSet<>();
    for (int i = 0; i < 200; i++) {
      StringBuilder body = new StringBuilder(good);
      int at = random.nextInt(good.length());
      switch (random.nextInt(3)) {
        case 0 -> body.setLength(at);
        case 1 -> body.delete(at, at + 1 + random.nextInt(8));
        default -> body.insert(at, alphabet.charAt(random.nextInt(alphabet.length())));
      }
      try (Raw request = new Raw(uri, body.toString())) {
        statuses.add(request.status());
        if (request.status() != 202) {
          JsonNode answer = request.next();
          assertThat(answer.has("result") ? 0 : answer.at("/error/code").asInt(-1))
              .as("%s", body)
              .isIn(request.status() == 200 ? List.of(0, -32601, -32602) : List.of(-32700, -32600));
        }
      }
    }
    assertThat(statuses).contains(200, 400).isSubsetOf(200, 202, 400);
    assertThat(new Raw(uri, good).text()).contains("A shipped");
  }

  @Test
  void headersThatDisagreeWithTheBodyStopTheCall() throws Exception {
    URI uri = start(McpSettings.builder());
    for (String header :
        List.of("MCP-Protocol-Version", "Mcp-Method", "Mcp-Name", "Mcp-Param-Order")) {
      Supplier<Raw> good =
          () ->
              Raw.call(uri, "lookup_order", "{'id':'A'}")
                  .with("Mcp-Param-Order", "A")
                  .with("Accept", "application/json");
      assertRefused(good.get().with(header, null), 400, -32020);
      assertRefused(good.get().with(header, "2025-11-25"), 400, -32020);
      assertRefused(good.get().with(header.toUpperCase(Locale.ROOT), "other"), 400, -32020);
    }
    assertThat(shop.rack.executions().list()).isEmpty();
  }

  private static void assertRefused(Raw request, int status, int code) throws IOException {
    assertThat(request.answer(status).at("/error/code").asInt()).isEqualTo(code);
  }

  @Test
  void aBodyThatIsCutShortRunsNothing() throws Exception {
    URI uri = start();
    Raw.call(uri, "rename", "{}").with("Content-Length", "5000").send().close();
    assertThat(Raw.call(uri, "whoami", "{}").text()).startsWith("anonymous");
    assertThat(shop.rack.executions().tool("rename").list()).isEmpty();
  }

  @Test
  void anOverrideReachesBothKindsOfStream() throws Exception {
    URI uri = start();
    try (Raw older = Raw.bodiless("GET", uri);
        Raw newer = Raw.listen(uri)) {
      assertThat(older.status()).isEqualTo(200);
      assertThat(newer.next().path("method").asText())
          .isEqualTo("notifications/subscriptions/acknowledged");
      shop.rename("find_order");
      assertThat(older.next().path("method").asText())
          .isEqualTo("notifications/tools/list_changed");
      assertThat(newer.next().path("method").asText())
          .isEqualTo("notifications/tools/list_changed");
    }
    assertThat(Raw.older(uri, "tools/list", "").answer(200).findValuesAsText("name"))
        .contains("find_order")
        .doesNotContain("lookup_order");
  }

  @Test
  void aSessionsNewStreamTakesThePlaceOfItsLastAndOfNoOther() throws Exception {
    URI uri = start(McpSettings.builder().maxStreams(2));
    try (Raw theirs = Raw.bodiless("GET", uri).with("Mcp-Session-Id", "theirs");
        Raw first = Raw.bodiless("GET", uri).with("Mcp-Session-Id", "mine");
        Raw second = Raw.bodiless("GET", uri).with("Mcp-Session-Id", "mine")) {
      assertThat(List.of(theirs.status(), first.status(), second.status())).containsOnly(200);
      shop.rename("find_order");
      assertThat(first.next()).isNull();
      for (Raw stream : List.of(theirs, second)) {
        assertThat(stream.next().path("method").asText())
            .isEqualTo("notifications/tools/list_changed");
      }
    }
  }

  @Test
  void aNotificationInAnUnknownRevisionIsRefused() throws Exception {
    assertRefused(Raw.cancel(start(), "s").with("MCP-Protocol-Version", "1999-01-01"), 400, -32022);
  }

  @Test
  @Tag("slow")
  void hangingUpCancelsAStatelessCallAndAnOlderReadButNotAnOlderWrite() throws Exception {
    URI uri = start();
    for (Raw call :
        List.of(
            Raw.olderCall(uri, "slow_write", "a"),
            Raw.olderCall(uri, "wait", "b"),
            Raw.call(uri, "slow_write", "{}"))) {
      call.send();
      await(shop.started);
      call.close();
    }
    await(shop.interrupted);
    await(shop.interrupted);
    shop.release.countDown();
    eventually(() -> shop.rack.executions().list().size() == 3);
    assertThat(shop.rack.executions().list())
        .extracting(Execution::verdict)
        .containsExactly(Verdict.CANCELLED, Verdict.CANCELLED, Verdict.OK);
  }

  @Test
  void aCancellationStopsOnlyTheCallOfItsOwnSession() throws Exception {
    URI uri = start();
    try (Raw mine = Raw.olderCall(uri, "slow_write", "mine").send();
        Raw theirs = Raw.olderCall(uri, "slow_write", "theirs").send()) {
      await(shop.started);
      await(shop.started);
      assertThat(Raw.cancel(uri, null).statusOnly()).isEqualTo(202);
      assertThat(Raw.cancel(uri, "mine").statusOnly()).isEqualTo(202);
      await(shop.interrupted);
      assertThat(mine.next()).isNull();
      shop.release.countDown();
      assertThat(theirs.text()).isEqualTo("released");
    }
  }

  @Test
  @Tag("slow")
  void pastTheLimitsCallsAndStreamsAreRefusedUntilAClientLeaves() throws Exception {
    URI uri = start(McpSettings.builder().maxCalls(1).maxStreams(1));
    try (Raw call = Raw.call(uri, "wait", "{}").send();
        Raw stream = Raw.listen(uri);
        Raw refused = Raw.call(uri, "whoami", "{}")) {
      await(shop.started);
      assertThat(stream.status()).isEqualTo(200);
      assertThat(refused.header("Retry-After")).isEqualTo("1");
      assertRefused(refused, 503, -31000);
      assertRefused(Raw.bodiless("GET", uri), 503, -31000);
      assertThat(Raw.older(uri, "ping", "").statusOnly()).isEqualTo(200);
    }
    eventually(() -> Raw.call(uri, "whoami", "{}").statusOnly() == 200);
    eventually(
        () -> {
          // A servlet learns only by writing that its client has gone.
          shop.rename("n" + System.nanoTime());
          return Raw.listen(uri).statusOnly() == 200;
        });
  }

  @Test
  @Tag("slow")
  void aClientThatStopsReadingBlocksNoToolAndIsDropped() throws Exception {
    String large = "x".repeat(8_000_000);
    shop.add(
        Tool.builder("flood"),
        call -> {
          for (int i = 0; i < 20_000; i++) {
            call.progress(Progress.of(i).withMessage(large.substring(0, 1000)));
          }
          shop.started.release();
          return ToolResult.text(large);
        });
    URI uri = start(McpSettings.builder().maxCalls(1).writeTimeout(Duration.ofMillis(500)));
    try (Raw stuck = Raw.call(uri, "flood", "{}").withProgress().send()) {
      await(shop.started);
      eventually(() -> Raw.call(uri, "whoami", "{}").statusOnly() == 200);
      try {
        for (JsonNode message = stuck.next(); message != null; message = stuck.next()) {
          assertThat(message.path("method").asText()).isEqualTo("notifications/progress");
        }
      } catch (EOFException | SocketException cutOff) {
        // Some servers end the stream, and others close the connection. None sends the answer.
      }
    }
  }

  @Test
  void aLargeAnswerArrivesWhole() throws Exception {
    shop.add(Tool.builder("large"), call -> ToolResult.text("x".repeat(8_000_000)));
    assertThat(Raw.call(start(), "large", "{'a':'" + "y".repeat(3_000_000) + "'}").text().length())
        .isEqualTo(8_000_000);
  }

  @Test
  void shutdownEndsStreamsAndAnswersRunningCalls() throws Exception {
    URI uri = start();
    try (Raw call = Raw.call(uri, "wait", "{}").send();
        Raw stream = Raw.listen(uri)) {
      await(shop.started);
      stream.next();
      FutureTask<Boolean> draining =
          new FutureTask<>(
              () -> {
                server.drain().close();
                return true;
              });
      new Thread(draining).start();
      assertThat(stream.next().at("/result/resultType").asText()).isEqualTo("complete");
      assertThat(stream.next()).isNull();
      assertThat(draining.isDone()).isFalse();
      shop.release.countDown();
      assertThat(call.text()).isEqualTo("released");
      draining.get();
    }
  }

  @Test
  void aCallThatOutlastsTheDrainIsInterrupted() throws Exception {
    try (Raw call =
        Raw.call(start(McpSettings.builder().drainTimeout(Duration.ZERO)), "wait", "{}").send()) {
      await(shop.started);
      server.drain().close();
      assertRefused(call, 200, -31000);
      await(shop.interrupted);
    }
  }
}
