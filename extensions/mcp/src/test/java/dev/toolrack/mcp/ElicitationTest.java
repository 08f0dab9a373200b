package dev.toolrack.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Approval;
import dev.toolrack.Approvals;
import dev.toolrack.Caller;
import dev.toolrack.Execution;
import dev.toolrack.InputSchema;
import dev.toolrack.Store;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Toolset;
import dev.toolrack.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class ElicitationTest {
  private static final String YES = "{'action':'accept','content':{'approve':true}}";
  private static final String WAITS = "needs a person's approval";
  private static final String ARGUMENTS = "{'to':'bob','cents':5}";

  private final Store store = Store.inMemory();
  private final List<String> runs = new CopyOnWriteArrayList<>();
  @AutoClose final Toolrack rack = node();
  @AutoClose final McpEndpoint endpoint = McpEndpoint.create(McpSettings.defaults());
  private final ToolView ann = view(rack, "acme", "ann");

  private Toolrack node() {
    Toolrack node = Toolrack.builder().store(store).build();
    InputSchema schema =
        InputSchema.fromJson(
            StdioRig.json(
                "{'type':'object','properties':{'to':{'type':'string'},'cents':{'type':'integer'}}}"));
    node.tools()
        .register(
            Tool.builder("pay").inputSchema(schema).requireApproval(true).build(),
            call -> {
              runs.add(call.caller().qualifiedId());
              return ToolResult.text("paid");
            });
    node.tools()
        .register(
            Tool.builder("link").inputSchema(schema).build(),
            call ->
                ToolResult.error(Verdict.PENDING, "Sign in.")
                    .withMetadata("signInUrl", call.arguments().path("to")));
    node.toolsets().put(Toolset.builder("desk").add("pay", "link").askCaller(true).build());
    node.toolsets().put(Toolset.builder("strict").add("pay", "link").build());
    return node;
  }

  private static ToolView view(Toolrack node, String tenant, String caller) {
    return node.tenant(tenant).view("desk").as(Caller.of(caller));
  }

  private JsonNode call(ToolView view, String tool, String arguments, String modes, String more)
      throws Exception {
    String meta = StdioRig.META.replace("{}", "{" + modes + "}");
    return PostedMessage.stateless(
            endpoint, view, "tools/call", tool, "'arguments':" + arguments + "," + meta + more)
        .next();
  }

  private JsonNode pay(ToolView view, String arguments, String more) throws Exception {
    return call(view, "pay", arguments, "'elicitation':{}", more);
  }

  private static String retry(JsonNode asked, String answer) {
    return ",'requestState':'"
        + asked.at("/result/requestState").asText()
        + "','inputResponses':{'toolrack':"
        + answer
        + "}";
  }

  private static String text(JsonNode response) {
    return response.at("/result/content/0/text").asText();
  }

  private Map<String, String> session(String revision, String capabilities) throws Exception {
    String request =
        StdioRig.request(
            0, "initialize", "'protocolVersion':'" + revision + "','capabilities':" + capabilities);
    String id =
        new PostedMessage(endpoint, ann, Map.of(), request).head.get().get("Mcp-Session-Id");
    return Map.of("MCP-Protocol-Version", revision, "Mcp-Session-Id", id);
  }

  private PostedMessage olderPay(McpEndpoint node, Map<String, String> session) {
    return new PostedMessage(node, ann, session, StdioRig.request(1, "tools/call", "'name':'pay'"));
  }

  private static String response(JsonNode question, String answer) {
    return "{'jsonrpc':'2.0','id':" + question.path("id") + ",'result':" + answer + "}";
  }

  @Test
  void aStateWorksOnceOnAnyNodeAndOnlyForItsCallerAndCall() throws Exception {
    String yes = retry(pay(ann, ARGUMENTS, ""), YES);

    for (JsonNode refused :
        List.of(
            pay(view(rack, "acme", "bob"), ARGUMENTS, yes),
            pay(view(rack, "other", "ann"), ARGUMENTS, yes),
            pay(rack.view("desk").as(Caller.of("ann")), ARGUMENTS, yes),
            pay(ann, "{'to':'eve','cents':5}", yes),
            pay(ann, ARGUMENTS, yes.replace("State':'", "State':'AAAA")),
            pay(ann, ARGUMENTS, ",'requestState':7"))) {
      assertThat(refused.at("/error/code").asInt()).isEqualTo(-32602);
    }
    assertThat(runs).isEmpty();

    try (Toolrack second = node()) {
      assertThat(text(pay(view(second, "acme", "ann"), "{'cents':5, 'to':'bob'}", yes)))
          .isEqualTo("paid");
      assertThat(pay(ann, ARGUMENTS, yes).at("/error/code").asInt()).isEqualTo(-32602);
      assertThat(runs).containsExactly("acme/ann");
      assertThat(rack.tenant("acme").executions().verdict(Verdict.OK).list())
          .map(Execution::decidedBy)
          .containsExactly(Optional.of("ann"));
    }
  }

  @Test
  void onlyATickedBoxWithItsStateApproves() throws Exception {
    JsonNode stateless = pay(ann, ARGUMENTS, ",'inputResponses':{'toolrack':" + YES + "}");
    assertThat(stateless.at("/result/resultType").asText()).isEqualTo("input_required");
    JsonNode askedAgain = pay(ann, ARGUMENTS, retry(stateless, "null"));

    assertThat(text(pay(ann, ARGUMENTS, retry(askedAgain, "{'action':'accept'}")))).contains(WAITS);
    assertThat(pay(ann, ARGUMENTS, retry(askedAgain, YES)).has("error")).isTrue();
    assertThat(
            text(pay(ann, ARGUMENTS, retry(pay(ann, ARGUMENTS, ""), YES.replace("true", "false")))))
        .contains("denied");
    assertThat(runs).isEmpty();
  }

  @Test
  void anAnswerAfterAnotherPersonsDenialRunsNothing() throws Exception {
    String yes = retry(pay(ann, ARGUMENTS, ""), YES);
    Approvals approvals = rack.tenant("acme").approvals();
    approvals.deny(approvals.list().get(0).id(), "boss", "");

    assertThat(text(pay(ann, ARGUMENTS, yes))).contains("already denied");
    assertThat(runs).isEmpty();
  }

  @Test
  void nobodyIsAskedUnlessTheToolsetAndTheClientAllowItAndTheCallCanBeShownWhole()
      throws Exception {
    assertThat(text(pay(rack.view("strict"), ARGUMENTS, ""))).contains(WAITS);
    assertThat(text(call(ann, "pay", ARGUMENTS, "", ""))).contains(WAITS);
    assertThat(text(call(ann, "pay", ARGUMENTS, "'elicitation':{'url':{}}", ""))).contains(WAITS);
    assertThat(text(pay(ann, "{'to':'" + "x".repeat(20_000) + "'}", ""))).contains(WAITS);
    assertThat(olderPay(endpoint, session("2025-11-25", "{}")).text()).contains(WAITS);
    assertThat(olderPay(endpoint, session("2025-03-26", "{'elicitation':{}}")).text())
        .contains(WAITS);
  }

  @Test
  void whatCannotBeSeenIsShownAsAnEscape() throws Exception {
    String disguised = "é\\n\\u202e\\u200b\\u0085\\u2028\\u3164\\udb40\\udc41";

    assertThat(
            pay(ann, "{'to':'" + disguised + "'}", "")
                .at("/result/inputRequests/toolrack/params/message")
                .asText())
        .endsWith("\n\"to\": \"" + disguised + "\"");
  }

  @ParameterizedTest
  @CsvSource({
    "https://id.example/a, url, true",
    "http://127.0.0.1:9/a, url, true",
    "https://id.example/a, form, false",
    "http://id.example/a, url, false",
    "https://id.example@other.example/, url, false",
    "javascript:void(0), url, false"
  })
  void aSafeLinkIsOfferedToAClientThatOpensLinksInAnyToolset(
      String link, String mode, boolean offered) throws Exception {
    JsonNode response =
        call(
            rack.view("strict"),
            "link",
            "{'to':'" + link + "'}",
            "'elicitation':{'" + mode + "':{}}",
            "");

    assertThat(response.at("/result/inputRequests/toolrack/params/url").asText())
        .isEqualTo(offered ? link : "");
    assertThat(text(response)).isEqualTo(offered ? "" : "Sign in.");
  }

  @Test
  void nobodyElseCanAnswerOrCancelNotEvenANamesakeInAnotherTenant() throws Exception {
    Map<String, String> session = session("2025-06-18", "{'elicitation':{}}");
    PostedMessage call = olderPay(endpoint, session);
    JsonNode question = call.next();
    assertThat(question.path("params").has("mode")).isFalse();
    String no = response(question, "{'action':'decline'}");

    for (ToolView other :
        List.of(
            view(rack, "other", "ann"),
            view(rack, "acme", "bob"),
            rack.view("desk").as(Caller.of("ann")))) {
      assertThat(new PostedMessage(endpoint, other, session, no).status.get()).isEqualTo(202);
      new PostedMessage(endpoint, other, session, StdioRig.cancel(1));
    }
    new PostedMessage(endpoint, ann, session("2025-06-18", "{'elicitation':{}}"), no);
    new PostedMessage(endpoint, ann, session, response(question, YES));

    assertThat(call.text()).isEqualTo("paid");
    assertThat(runs).containsExactly("acme/ann");
  }

  @Test
  void anAnswerAtAnotherNodeIsIgnoredAndTheWaitEnds() throws Exception {
    Map<String, String> session = session("2025-11-25", "{'elicitation':{}}");
    try (McpEndpoint hasty =
        McpEndpoint.create(
            McpSettings.builder().elicitationTimeout(Duration.ofMillis(50)).build())) {
      PostedMessage call = olderPay(hasty, session);
      JsonNode question = call.next();
      new PostedMessage(endpoint, ann, session, response(question, YES));

      assertThat(call.next().at("/params/requestId")).isEqualTo(question.path("id"));
      assertThat(call.text()).contains(WAITS);
    }
    assertThat(rack.tenant("acme").approvals().list())
        .map(Approval::status)
        .containsExactly(Approval.Status.PENDING);
  }

  @Test
  void aLostConnectionOrAShutdownLeavesTheCallPending() throws Exception {
    Map<String, String> session = session("2025-11-25", "{'elicitation':{}}");
    PostedMessage lost = olderPay(endpoint, session);
    JsonNode question = lost.next();
    lost.disconnect.run();
    new PostedMessage(endpoint, ann, session, response(question, YES));
    PostedMessage waiting = olderPay(endpoint, session("2025-11-25", "{'elicitation':{}}"));
    waiting.next();

    endpoint.close();

    assertThat(waiting.next().path("method").asText()).isEqualTo("notifications/cancelled");
    assertThat(waiting.text()).contains(WAITS);
    assertThat(runs).isEmpty();
  }
}
