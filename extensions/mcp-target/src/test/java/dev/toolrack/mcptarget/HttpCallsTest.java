package dev.toolrack.mcptarget;

import static dev.toolrack.mcptarget.ScriptedServer.DONE;
import static dev.toolrack.mcptarget.ScriptedServer.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.CallInfo;
import dev.toolrack.CallListener;
import dev.toolrack.Content;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.mcptarget.ScriptedServer.Request;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpCallsTest extends TargetFixture {
  private static final String MAY_HAVE = "The write may have happened";

  @Test
  void anOlderServerGetsOneSessionWhichEndsWithTheRack() {
    add(upstream.server());
    assertEnds(work(), Verdict.OK, "done");
    rack.close();
    assertThat(upstream.methods())
        .containsExactly(
            "server/discover",
            "initialize",
            "notifications/initialized",
            "tools/list",
            "tools/call",
            "DELETE");
    assertThat(upstream.got("tools/call").get(0).header("MCP-Protocol-Version"))
        .isEqualTo("2025-06-18");
    assertThat(upstream.got("DELETE").get(0).header("Mcp-Session-Id")).isEqualTo("first");
  }

  @Test
  void aStatelessServerGetsItsOwnNameForTheToolAndMirroredParameters() {
    upstream.stateless = true;
    upstream.tools =
        "[{'name':'db.wörk','inputSchema':{'type':'object','properties':{'n':{'type':'integer','x-mcp-header':'N'}}}}]";
    add(upstream.server());
    assertEnds(rack.view().call("db_w_rk", "{\"n\":4e2}"), Verdict.OK, "done");
    Request call = upstream.got("tools/call").get(0);
    assertThat(call.json().at("/params/name").asText()).isEqualTo("db.wörk");
    assertThat(call.header("Mcp-Name")).isEqualTo("=?base64?ZGIud8O2cms=?=");
    assertThat(call.header("Mcp-Param-N")).isEqualTo("400");
    assertThat(upstream.methods()).doesNotContain("initialize");
  }

  @Test
  void everyKindOfContentPassesThrough() {
    add(upstream.server());
    upstream.onCall =
        request ->
            request.result(
                """
        {'content':[{'type':'text','text':'hi'},{'type':'image','data':'AQI=','mimeType':'image/png'},
          {'type':'audio','data':'Aw==','mimeType':'audio/wav'},
          {'type':'resource','resource':{'uri':'file:///a b','text':'a,b','mimeType':'text/csv'}},
          {'type':'resource','resource':{'uri':'file:///b','blob':'BA=='}},
          {'type':'resource_link','uri':'file:///c','name':'c'}],
         'structuredContent':{'n':12345678901234567890.5}}""");
    List<Content> parts = work().content();
    assertThat(parts)
        .extracting(Content::mediaType)
        .containsExactly(
            "text/plain",
            "image/png",
            "audio/wav",
            "text/csv",
            "application/octet-stream",
            "text/plain",
            "application/json");
    assertThat(parts.get(1).bytes()).containsExactly(1, 2);
    assertThat(parts.get(3).uri()).contains(URI.create("file:///a%20b"));
    assertThat(parts.get(5).text()).contains("resource_link", "file:///c");
    assertThat(parts.get(6).text()).isEqualTo("{\"n\":12345678901234567890.5}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ",'structuredContent':{'n':1}"})
  void jsonInTextIsOnePartOfJson(String structured) {
    add(upstream.server());
    upstream.onCall =
        request ->
            request.result("{'content':[{'type':'text','text':'{\\'n\\': 1}'}]" + structured + "}");
    assertThat(work().content())
        .singleElement()
        .satisfies(
            part -> {
              assertThat(part.kind()).isEqualTo(Content.Kind.JSON);
              assertThat(part.text()).isEqualTo("{\"n\": 1}");
            });
  }

  @Test
  void eachKindOfFailureReachesTheModel() {
    add(upstream.server());
    upstream.onCall =
        request ->
            request.result("{'isError':true,'content':[{'type':'text','text':'No such order'}]}");
    assertEnds(work(), Verdict.UPSTREAM_ERROR, "No such order");
    upstream.onCall =
        request ->
            request.send(
                200, "{\"id\":null,\"error\":{\"code\":-32602,\"message\":\"Unknown tool\"}}");
    assertEnds(work(), Verdict.UPSTREAM_ERROR, "error -32602: Unknown tool.");
    upstream.onCall = request -> request.send(200, "<html>");
    assertEnds(work(), Verdict.UPSTREAM_ERROR, "not one that the protocol allows", MAY_HAVE);
    upstream.onCall = request -> request.result("{'content':[{'type':'image','data':'*'}]}");
    assertEnds(work(), Verdict.UPSTREAM_ERROR, "not one that the protocol allows");
    upstream.onCall =
        request -> {
          request.exchange().getResponseHeaders().set("Retry-After", "7");
          request.send(429, "");
        };
    assertEnds(work(), Verdict.UPSTREAM_ERROR, "HTTP 429. Retry after 7 s. Nothing was run.");
    upstream.onCall =
        request -> {
          request.exchange().getResponseHeaders().set("Location", "/elsewhere");
          request.send(307, "");
        };
    assertEnds(work(), Verdict.UPSTREAM_ERROR, "redirect is not followed");
    assertThat(upstream.got("tools/call")).hasSize(6);
  }

  @Test
  void aStreamGivesProgressAndItsRequestsAreAnswered() {
    add(upstream.server());
    upstream.onCall =
        request -> {
          request.stream(
              ": hello\r\nid: 1\r\ndata:\r\n\r\ndata: {\"id\":\"p\",\"method\":\"ping\"}\r\rdata: {\"id\":\"s\",\"method\":\"sampling/createMessage\"}\n\n");
          request.stream(
              "event: message\ndata: {\"method\":\"notifications/progress\",\ndata: \"params\":{\"progress\":1,\"total\":2,\"message\":\"half\",\"progressToken\":"
                  + request.json().at("/params/_meta/progressToken")
                  + "}}\n\n");
          request.stream("data: " + request.response(DONE) + "\n\n");
        };
    List<String> seen = new ArrayList<>();
    assertEnds(
        rack.view()
            .withProgress(p -> seen.add(p.done() + "/" + p.total().orElse(0) + p.message()))
            .call("work", "{}"),
        Verdict.OK,
        "done");
    assertThat(seen).containsExactly("1.0/2.0half");
    assertThat(upstream.got("POST"))
        .extracting(Request::json)
        .containsExactly(
            json("{'jsonrpc':'2.0','id':'p','result':{}}"),
            json(
                "{'jsonrpc':'2.0','id':'s','error':{'code':-32601,'message':'Method not found'}}"));
  }

  @Test
  void aForgottenSessionIsOpenedAgainAndTheToolRunsOnce() {
    add(upstream.server());
    AtomicInteger runs = new AtomicInteger();
    upstream.onCall =
        request -> {
          runs.incrementAndGet();
          request.result(DONE);
        };
    upstream.session = "second";
    assertEnds(work(), Verdict.OK, "done");
    assertThat(runs).hasValue(1);
  }

  @Test
  void aWriteIsNeverRepeatedAndATrustedReadIsOnce() {
    upstream.tools = "[" + tool("work", "'annotations':{'readOnlyHint':true}") + "]";
    add(upstream.server());
    upstream.onCall = request -> {};
    assertEnds(work(), Verdict.UPSTREAM_ERROR, "ended before its answer", MAY_HAVE);
    assertThat(upstream.got("tools/call")).hasSize(1);

    add(upstream.server().withTrustReadOnly(true));
    assertThat(work().text()).doesNotContain(MAY_HAVE);
    assertThat(upstream.got("tools/call")).hasSize(3);
  }

  @Test
  void aStreamThatCannotBeResumedDoesNotRepeatItsWrite() {
    add(upstream.server());
    upstream.onCall =
        request -> {
          upstream.session = "second";
          request.stream("id: e1\nretry: 1\ndata:\n\n");
        };
    assertEnds(work(), Verdict.UPSTREAM_ERROR, MAY_HAVE);
    assertThat(upstream.got("GET"))
        .singleElement()
        .extracting(get -> get.header("Last-Event-ID"))
        .isEqualTo("e1");
    assertThat(upstream.got("tools/call")).hasSize(1);
  }

  @Test
  void aServerThatAsksToBeCalledAgainGetsItsStateAndOneThatAsksAQuestionFails() {
    upstream.stateless = true;
    add(upstream.server());
    upstream.onCall =
        request ->
            request.result(
                request.json().at("/params/requestState").asText().equals("s1")
                    ? DONE
                    : "{'resultType':'input_required','requestState':'s1'}");
    assertEnds(work(), Verdict.OK, "done");
    upstream.onCall =
        request ->
            request.result(
                "{'resultType':'input_required','requestState':'s1','inputRequests':{'q':{}}}");
    assertEnds(work(), Verdict.UPSTREAM_ERROR, "did not finish");
    assertThat(upstream.got("tools/call")).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStallEndsAtTheDeadlineAndTheServerIsTold(boolean afterHeaders) throws Exception {
    add(upstream.server());
    upstream.onCall =
        request -> {
          if (afterHeaders) {
            request.stream(": working\n");
          }
          Thread.sleep(60_000);
        };
    assertEnds(
        rack.view().withTimeout(Duration.ofMillis(400)).call("work", "{}"),
        Verdict.TIMEOUT,
        MAY_HAVE);
    Programs.await("a cancellation", () -> !upstream.got("notifications/cancelled").isEmpty());
    assertThat(upstream.got("notifications/cancelled").get(0).json().at("/params/requestId"))
        .isEqualTo(upstream.got("tools/call").get(0).json().get("id"));
  }

  @Test
  void cancellingAStatelessCallClosesItsResponse() throws Exception {
    upstream.stateless = true;
    add(upstream.server());
    Thread caller = Thread.currentThread();
    CountDownLatch left = new CountDownLatch(1);
    upstream.onCall =
        request -> {
          request.stream(": working\n");
          caller.interrupt();
          try {
            for (int i = 0; i < 3000; i++) {
              request.stream(": working\n");
              Thread.sleep(10);
            }
          } catch (IOException e) {
            left.countDown();
          }
        };
    ToolResult result = work();
    assertThat(Thread.interrupted()).isTrue();
    assertEnds(result, Verdict.CANCELLED, MAY_HAVE);
    assertThat(left.await(30, TimeUnit.SECONDS)).isTrue();
    assertThat(upstream.methods()).doesNotContain("notifications/cancelled");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", ": padding\n", "data: {\"method\":\"notifications/message\"}\n\n"})
  void aFloodEndsAtTheLimitAndTheNextCallWorks(String piece) {
    add(upstream.server());
    upstream.onCall =
        request -> {
          for (int i = 0; i < 2000; i++) {
            request.stream(piece.repeat(1000));
          }
        };
    assertEnds(work(), Verdict.LIMIT_EXCEEDED, "limit of " + MAX_RESULT + " bytes");
    upstream.onCall = request -> request.result(DONE);
    assertEnds(work(), Verdict.OK, "done");
  }

  @Test
  void anOversizedAnswerIsRefused() {
    add(upstream.server());
    upstream.onCall = request -> request.result(DONE.replace("done", "x".repeat(MAX_RESULT)));
    assertEnds(work(), Verdict.LIMIT_EXCEEDED, "The MCP server sent more", MAY_HAVE);
  }

  @Test
  void thePauseAfterFailuresDoublesUpToALimit() {
    assertThat(
            IntStream.of(0, 1, 2, 3, 8, 9, 1000)
                .mapToLong(n -> UpstreamLink.pauseAfter(n).toMillis()))
        .containsExactly(0L, 0L, 250L, 500L, 16_000L, 30_000L, 30_000L);
  }

  @Test
  @Tag("slow")
  void aServerThatKeepsFailingIsLeftAlone() {
    add(upstream.server());
    upstream.session = "second";
    upstream.instead.put("initialize", request -> request.send(500, ""));
    List<String> answers = Stream.generate(() -> work().text()).limit(8).toList();
    assertThat(answers.get(0)).contains("HTTP 500", "Nothing was run");
    assertThat(answers).anyMatch(text -> text.contains("keeps failing. Retry after"));
    assertThat(upstream.got("initialize")).hasSizeLessThan(1 + 8);
  }

  @Test
  void aDryRunSendsNothingAndShowsNoSecret() {
    rack.secrets().put("key", "k-93hd72kd0s7e");
    add(upstream.server().withHeader("X-Key", "{{secret:key}}"));
    assertEnds(
        rack.view().dryRun("work", "{\"a\":1}"),
        Verdict.OK,
        "{{secret:key}}",
        "\"arguments\":{\"a\":1}");
    assertThat(upstream.got("tools/call")).isEmpty();
  }

  @Test
  void traceContextGoesInTheHeadersAndInTheMessage() {
    String parent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    CallListener tracer =
        new CallListener() {
          @Override
          public Map<String, String> outgoingHeaders(CallInfo call) {
            return Map.of("traceparent", parent);
          }
        };
    add(upstream.server());
    try (Toolrack node =
        Toolrack.builder().store(store).target(McpTarget.create(http)).listener(tracer).build()) {
      assertEnds(node.view().call("work", "{}"), Verdict.OK, "done");
    }
    Request call = upstream.got("tools/call").get(0);
    assertThat(call.header("traceparent")).isEqualTo(parent);
    assertThat(call.json().at("/params/_meta/traceparent").asText()).isEqualTo(parent);
  }

  @Test
  void streamedAnswersLeaveTheirConnectionsOpenForTheNextCall() {
    add(upstream.server());
    upstream.onCall = request -> request.stream("data: " + request.response(DONE) + "\n\n");
    for (int i = 0; i < 40; i++) {
      assertEnds(work(), Verdict.OK, "done");
    }
    assertThat(upstream.got("tools/call").stream().map(Request::clientPort).distinct())
        .hasSizeLessThan(20);
  }
}
