package dev.toolrack.mcp;

import static dev.toolrack.mcp.StdioRig.META;
import static dev.toolrack.mcp.StdioRig.call;
import static dev.toolrack.mcp.StdioRig.cancel;
import static dev.toolrack.mcp.StdioRig.json;
import static dev.toolrack.mcp.StdioRig.request;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Connector;
import dev.toolrack.Content;
import dev.toolrack.InputSchema;
import dev.toolrack.Progress;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolResult;
import dev.toolrack.json.Json;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtocolTest {
  private StdioRig rig;

  @BeforeEach
  void start() throws Exception {
    rig =
        new StdioRig(
            McpSettings.builder()
                .pageSize(3)
                .serverInfo("shop", "2.1")
                .instructions("Be \"kind\"."));
  }

  @AfterEach
  void stop() throws Exception {
    rig.close();
  }

  @ParameterizedTest
  @CsvSource({
    "2025-03-26,2025-03-26",
    "2025-06-18,2025-06-18",
    "2025-11-25,2025-11-25",
    "2024-11-05,2024-11-05",
    "2024-10-07,2025-11-25",
    "2026-07-28,2025-11-25"
  })
  void initializeAgreesOnARevisionThatHasAHandshake(String asked, String agreed) throws Exception {
    JsonNode result = rig.initialize(asked);
    assertThat(result.path("protocolVersion").asText()).isEqualTo(agreed);
    assertThat(result.path("serverInfo")).isEqualTo(json("{'name':'shop','version':'2.1'}"));
    assertThat(result.path("capabilities")).isEqualTo(json("{'tools':{'listChanged':true}}"));
    assertThat(result.path("instructions").asText()).isEqualTo("Be \"kind\".");
  }

  @Test
  void discoverAndTheVersionErrorListEveryRevision() throws Exception {
    JsonNode all = json("['2026-07-28','2025-11-25','2025-06-18','2025-03-26','2024-11-05']");
    assertThat(rig.ask(request(1, "server/discover", META)).at("/result/supportedVersions"))
        .isEqualTo(all);
    JsonNode error =
        rig.ask(request(2, "tools/list", META.replace("2026-07-28", "2030-01-01"))).path("error");
    assertThat(error.path("code").asInt()).isEqualTo(-32022);
    assertThat(error.path("data"))
        .isEqualTo(json("{'supported':" + all + ",'requested':'2030-01-01'}"));
  }

  @Test
  void bothGenerationsShareOneStream() throws Exception {
    rig.initialize("2025-11-25");
    assertThat(rig.ask(call(1, "echo", "{}")).at("/result/resultType").asText())
        .isEqualTo("complete");
    assertThat(rig.ask(request(2, "tools/call", "'name':'echo'")).path("result"))
        .isEqualTo(
            json(
                "{'content':[{'type':'text','text':'{}'}],'structuredContent':{},'isError':false}"));
  }

  @Test
  void pagesHoldEveryToolOnceWhileToolsComeAndGo() throws Exception {
    Stream.of("B", "_c", "a", "d", "x")
        .forEach(
            name ->
                rig.rack.tools().register(Tool.builder(name).build(), call -> ToolResult.text("")));
    JsonNode page = rig.ask(request(1, "tools/list", META)).path("result");
    assertThat(page.path("ttlMs")).isEqualTo(json("0"));
    assertThat(page.path("cacheScope").asText()).isEqualTo("private");
    List<String> names = new ArrayList<>(page.path("tools").findValuesAsText("name"));
    assertThat(names).hasSize(3);
    rig.rack.tools().remove("a");
    rig.rack.tools().remove("B");
    while (page.has("nextCursor")) {
      page =
          rig.ask(request(1, "tools/list", META + ",'cursor':" + page.path("nextCursor")))
              .path("result");
      names.addAll(page.path("tools").findValuesAsText("name"));
    }
    assertThat(names).containsExactly("B", "_c", "a", "d", "echo", "wait", "x");
    assertThat(rig.ask(request(1, "tools/list", META + ",'cursor':'7'")).at("/error/code").asInt())
        .isEqualTo(-32602);
  }

  @ParameterizedTest
  @CsvSource({
    "NONE,true,false,true,false",
    "READ_ONLY,true,false,true,true",
    "IDEMPOTENT_WRITE,false,true,true,true",
    "NON_IDEMPOTENT_WRITE,false,true,false,true",
    "DESTRUCTIVE,false,true,false,true"
  })
  void annotationsFollowTheSideEffect(
      SideEffect effect, boolean readOnly, boolean destructive, boolean idempotent, boolean open)
      throws Exception {
    rig.rack
        .tools()
        .register(Tool.builder("a").sideEffect(effect).build(), call -> ToolResult.text(""));
    assertThat(rig.ask(request(1, "tools/list", META)).at("/result/tools/0/annotations"))
        .isEqualTo(
            Json.tree(
                Map.of(
                    "readOnlyHint",
                    readOnly,
                    "destructiveHint",
                    destructive,
                    "idempotentHint",
                    idempotent,
                    "openWorldHint",
                    open)));
  }

  @Test
  void schemasAreSpelledAsClientsDemand() throws Exception {
    InputSchema schema =
        InputSchema.fromJson(json("{'type':'object','properties':{'any':true,'none':false}}"));
    rig.rack
        .tools()
        .register(
            Tool.builder("a").inputSchema(schema).outputSchema(schema).build(),
            call -> ToolResult.json("{}"));
    JsonNode tool = rig.ask(request(1, "tools/list", META)).at("/result/tools/0");
    assertThat(tool.path("inputSchema"))
        .isEqualTo(tool.path("outputSchema"))
        .isEqualTo(json("{'type':'object','properties':{'any':{}}}"));
    rig.initialize("2025-03-26");
    assertThat(rig.ask(request(2, "tools/list", "")).at("/result/tools/0").has("outputSchema"))
        .isFalse();
    assertThat(
            rig.ask(request(3, "tools/call", "'name':'a'")).path("result").has("structuredContent"))
        .isFalse();
  }

  @Test
  void everyKindOfContentHasItsBlock() throws Exception {
    byte[] bytes = {1, 2, 3};
    rig.rack
        .tools()
        .register(
            Tool.builder("parts").build(),
            call ->
                ToolResult.parts(
                    List.of(
                        Content.text("t"),
                        Content.bytes(bytes, "image/png"),
                        Content.bytes(bytes, "Audio/wav"),
                        Content.text("a,b", "text/csv").withUri(URI.create("file:///a.csv")),
                        Content.bytes(bytes, "application/pdf"))));
    JsonNode content = rig.ask(call(1, "parts", "{}")).at("/result/content");
    String id = rig.rack.executions().list().get(0).id();
    assertThat(content)
        .isEqualTo(
            json(
                """
        [{'type':'text','text':'t'},
         {'type':'image','mimeType':'image/png','data':'AQID'},
         {'type':'audio','mimeType':'Audio/wav','data':'AQID'},
         {'type':'resource','resource':{'uri':'file:///a.csv','mimeType':'text/csv','text':'a,b'}},
         {'type':'resource','resource':{'uri':'urn:toolrack:%s:4','mimeType':'application/pdf','blob':'AQID'}}]
        """
                    .formatted(id)));
  }

  @Test
  void aListIsStructuredOnlyWhereTheRevisionAllowsAndStaysOnOneLine() throws Exception {
    rig.rack
        .tools()
        .register(Tool.builder("list").build(), call -> ToolResult.json("[\r\n 1,\n \"a\\nb\"\n]"));
    assertThat(rig.ask(call(1, "list", "{}")).at("/result/structuredContent"))
        .isEqualTo(json("[1,'a\\nb']"));
    rig.initialize("2025-11-25");
    assertThat(rig.ask(request(2, "tools/call", "'name':'list'")).path("result").fieldNames())
        .toIterable()
        .containsExactly("content", "isError");
  }

  @Test
  void numbersIdsAndTextComeBackExactly() throws Exception {
    String arguments =
        "{'n':12345678901234567890.123456789012345678,'s':'é€😀\\ud800\\u0000\\\\','long':'"
            + "é".repeat(70_000)
            + "'}";
    for (String id : List.of("123456789012345678901234567890", "-1", "''", "'a\\n😀'")) {
      JsonNode answer = rig.ask(call(id, "echo", arguments));
      assertThat(answer.path("id")).isEqualTo(json(id));
      assertThat(Json.parse(answer.at("/result/content/0/text").asText()))
          .isEqualTo(json(arguments));
      assertThat(answer.at("/result/structuredContent")).isEqualTo(json(arguments));
    }
  }

  @Test
  void badArgumentsAreAResultAndAnUnknownToolIsAnError() throws Exception {
    InputSchema schema =
        InputSchema.fromJson(
            json("{'type':'object','properties':{'city':{'type':'string'}},'required':['city']}"));
    rig.rack
        .tools()
        .register(
            Tool.builder("weather").inputSchema(schema).build(), call -> ToolResult.text("fine"));
    Map<String, String> faults =
        Map.of(
            "{}",
            "city",
            "{'city':'a','city':'b'}",
            "duplicate",
            "{'a':" + "[".repeat(99) + "]".repeat(99) + "}",
            "nesting");
    for (Map.Entry<String, String> fault : faults.entrySet()) {
      JsonNode result = rig.ask(call(1, "weather", fault.getKey())).path("result");
      assertThat(result.path("isError").asBoolean()).isTrue();
      assertThat(result.at("/content/0/text").asText()).contains(fault.getValue());
    }
    JsonNode error = rig.ask(call(2, "wether", "{}")).path("error");
    assertThat(error.path("code").asInt()).isEqualTo(-32602);
    assertThat(error.path("message").asText()).contains("weather");
  }

  @Test
  void progressRisesAndEndsWithTheCall() throws Exception {
    AtomicReference<ToolCall> kept = new AtomicReference<>();
    rig.rack
        .tools()
        .register(
            Tool.builder("steps").build(),
            call -> {
              kept.set(call);
              call.progress(Progress.of(1, 4).withMessage("one"));
              call.progress(Progress.of(1));
              call.progress(Progress.of(2.5));
              return ToolResult.text("done");
            });
    rig.send(call(1, "steps", "{}").replace("'_meta':{", "'_meta':{'progressToken':'p',"));
    assertThat(rig.next().path("params"))
        .isEqualTo(json("{'progressToken':'p','progress':1,'total':4,'message':'one'}"));
    assertThat(rig.next().path("params")).isEqualTo(json("{'progressToken':'p','progress':2.5}"));
    assertThat(rig.next().has("result")).isTrue();
    kept.get().progress(Progress.of(9));
    assertThat(rig.ask(call(2, "steps", "{}")).has("result")).isTrue();
  }

  @Test
  void aSubscriptionGetsWhatItAskedForUntilItIsCancelled() throws Exception {
    String meta = "'_meta':{'io.modelcontextprotocol/subscriptionId':7}";
    assertThat(
            rig.ask(
                    request(
                        7,
                        "subscriptions/listen",
                        META
                            + ",'notifications':{'toolsListChanged':true,'promptsListChanged':true}"))
                .path("params"))
        .isEqualTo(json("{" + meta + ",'notifications':{'toolsListChanged':true}}"));
    assertThat(
            rig.ask(request(8, "subscriptions/listen", META + ",'notifications':{}"))
                .at("/params/notifications"))
        .isEqualTo(json("{}"));
    rig.rack.tools().disable("echo");
    assertThat(rig.next())
        .isEqualTo(
            json(
                "{'jsonrpc':'2.0','method':'notifications/tools/list_changed','params':{"
                    + meta
                    + "}}"));
    rig.send(cancel(7));
    rig.assertQuiet();
    rig.rack.tools().enable("echo");
    rig.assertQuiet();
    rig.toServer.close();
    assertThat(rig.next().at("/result/_meta"))
        .isEqualTo(json("{'io.modelcontextprotocol/subscriptionId':8}"));
    assertThat(rig.next().path("method").asText()).isEqualTo("notifications/cancelled");
  }

  @Test
  void aDisabledConnectorReachesAClientThatShookHands() throws Exception {
    rig.rack
        .connectors()
        .register(
            Connector.of("Shop", List.of(Tool.builder("buy").build())),
            Map.of("buy", call -> ToolResult.text("bought")));
    rig.initialize("2025-06-18");
    rig.rack.connectors().setRegistrationStatus("shop", RegistrationStatus.DISABLED);
    assertThat(rig.next().path("method").asText()).isEqualTo("notifications/tools/list_changed");
    assertThat(rig.ask(request(1, "tools/list", "")).at("/result/tools").findValuesAsText("name"))
        .containsExactly("echo", "wait");
    assertThat(rig.ask(request(2, "tools/call", "'name':'buy'")).at("/result/isError").asBoolean())
        .isTrue();
  }

  @Test
  void onlyTheOldestRevisionTakesBatches() throws Exception {
    String batch =
        "["
            + request(1, "tools/call", "'name':'echo'")
            + ","
            + cancel(9)
            + ","
            + request(2, "ping", "")
            + ",5]";
    rig.initialize("2025-06-18");
    assertThat(rig.ask(batch).at("/error/code").asInt()).isEqualTo(-32600);
    rig.initialize("2025-03-26");
    JsonNode answers = rig.ask(batch);
    assertThat(
            answers.valueStream().map(answer -> answer.path("id").asText() + answer.has("result")))
        .containsExactlyInAnyOrder("1true", "2true", "false");
    rig.send("[" + cancel(9) + "]");
    rig.assertQuiet();
    assertThat(
            rig.ask("[" + (request(1, "ping", "") + ",").repeat(100) + cancel(9) + "]")
                .at("/error/message")
                .asText())
        .contains("1 to 100");
  }
}
