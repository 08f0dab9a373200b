package dev.toolrack.mcp;

import static dev.toolrack.mcp.StdioRig.META;
import static dev.toolrack.mcp.StdioRig.call;
import static dev.toolrack.mcp.StdioRig.request;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
  private static final int LIMIT = 100_000;
  private StdioRig rig;

  @BeforeEach
  void start() throws Exception {
    rig = new StdioRig(McpSettings.builder().maxMessageBytes(LIMIT));
  }

  @AfterEach
  void stop() throws Exception {
    rig.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      hello                                                          | -32700 |
      {'jsonrpc':'2.0','id':1,'method':'ping'                        | -32700 | 1
      {'jsonrpc':'2.0','id':1,'method':'ping'} {}                    | -32700 | 1
      [{'jsonrpc':'2.0','id':1,'method':'ping'}                      | -32700 |
      42                                                             | -32600 |
      []                                                             | -32600 |
      {}                                                             | -32600 |
      {'id':1,'method':'ping'}                                       | -32600 | 1
      {'jsonrpc':'2.0','id':1}                                       | -32600 | 1
      {'jsonrpc':'2.0','id':null,'method':'ping'}                    | -32600 |
      {'jsonrpc':'2.0','id':1.5,'method':'ping'}                     | -32600 |
      {'jsonrpc':'2.0','id':1,'method':'ping','params':[]}           | -32600 | 1
      {'jsonrpc':'2.0','id':1,'method':'ping','method':'tools/list'} | -32600 | 1
      {'jsonrpc':'2.0','id':1,'method':'tools/list'}                 | -32602 | 1
      {'jsonrpc':'2.0','id':1,'method':'initialize'}                 | -32602 | 1
      {'jsonrpc':'2.0','id':1,'method':'ping','params':{META}}       | -32601 | 1
      {'jsonrpc':'2.0','id':1,'method':'tools/call','params':{META}} | -32602 | 1
      {'jsonrpc':'2.0','id':1,'method':'tools/call','params':{META,'name':'echo','arguments':[]}} | -32602 | 1
      {'jsonrpc':'2.0','id':1,'method':'subscriptions/listen','params':{META}} | -32602 | 1
      """)
  void aMalformedMessageGetsItsErrorAndTheServerGoesOn(String line, int code, String id)
      throws Exception {
    JsonNode answer = rig.ask(line.replace("META", META));
    assertThat(answer.at("/error/code").asInt()).isEqualTo(code);
    assertThat(answer.has("id") ? answer.get("id").asText() : null).isEqualTo(id);
    rig.assertQuiet();
  }

  @Test
  void notificationsResponsesAndBlankLinesGetNoAnswer() throws Exception {
    rig.send(
        "{'jsonrpc':'2.0','method':'notifications/other'}\n\n \r\n{'jsonrpc':'2.0','id':1,'result':{}}");
    rig.send("{'jsonrpc':'2.0','method':'notifications/cancelled','params':[]}");
    rig.send("{'jsonrpc':'2.0','method':'tools/call','params':{'name':'echo'}}");
    rig.assertQuiet();
    assertThat(rig.rack.executions().list()).isEmpty();
  }

  @Test
  void aByteOrderMarkCrLfAndAMissingLastNewlineChangeNothing() throws Exception {
    assertThat(
            rig.ask("\uFEFF" + call(1, "echo", "{'a':1}") + "\r")
                .at("/result/structuredContent/a")
                .asInt())
        .isEqualTo(1);
    rig.toServer.write(call(2, "echo", "{'a':2}").replace('\'', '"').getBytes(UTF_8));
    rig.toServer.close();
    assertThat(rig.next().at("/result/structuredContent/a").asInt()).isEqualTo(2);
  }

  @Test
  void textThatIsNotUtf8IsRefusedAndNotGuessedAt() throws Exception {
    rig.toServer.write(
        (call(1, "echo", "{'a':'café'}").replace('\'', '"') + "\n").getBytes(ISO_8859_1));
    assertThat(rig.next().at("/error/message").asText()).contains("UTF-8");
  }

  @Test
  void theLimitIsExactAndALongerLineIsRefusedBeforeItEnds() throws Exception {
    String ping = request(1, "ping", "");
    String longest = ping + " ".repeat(LIMIT - ping.length());
    assertThat(rig.ask(longest).has("result")).isTrue();
    assertThat(rig.ask(longest + "\r").has("result")).isTrue();
    assertThat(rig.ask(longest + " ").at("/error/message").asText()).contains("100000 bytes");
    rig.toServer.write(("{\"id\":5,\"x\":\"" + "é".repeat(20 * LIMIT)).getBytes(UTF_8));
    JsonNode refusal = rig.next();
    assertThat(refusal.path("id").asInt()).isEqualTo(5);
    assertThat(refusal.at("/error/code").asInt()).isEqualTo(-32600);
    rig.send("'}");
    rig.assertQuiet();
  }

  @Test
  void deepNestingAndLongIdsAreRefused() throws Exception {
    assertThat(rig.ask(call(1, "echo", "{'a':" + "[".repeat(50_000))).at("/error/message").asText())
        .contains("too deeply");
    assertThat(rig.ask(request("'" + "i".repeat(1025) + "'", "ping", "")).at("/error/code").asInt())
        .isEqualTo(-32600);
  }

  @Test
  void everyTruncationIsAParseError() throws Exception {
    byte[] whole =
        call(1, "echo", "{'a':[1.5,true,null,'é\\u0041']}").replace('\'', '"').getBytes(UTF_8);
    for (int length = 1; length < whole.length; length++) {
      rig.toServer.write(whole, 0, length);
      assertThat(rig.ask("").at("/error/code").asInt()).as("cut at %d", length).isEqualTo(-32700);
    }
  }

  @Test
  void seededMutationsGetOnlyWellFormedAnswers() throws Exception {
    rig.initialize("2025-03-26");
    List<String> seeds =
        List.of(
            call(1, "echo", "{'a':[1,{'b':null}]}"),
            request("'x'", "tools/list", META + ",'cursor':'after:a'"),
            "[" + request(2, "ping", "") + "," + request(3, "tools/call", "'name':'echo'") + "]",
            StdioRig.cancel(77));
    List<String> pieces =
        List.of(
            "{",
            "}",
            "[",
            "]",
            "\"",
            ",",
            ":",
            "null",
            "1e999999",
            "\\",
            "\u0000",
            "ÿ",
            "-",
            "\"id\":",
            "");
    FutureTask<List<String>> answers = new FutureTask<>(() -> rig.fromServer.lines().toList());
    new Thread(answers).start();
    Random random = new Random(7);
    for (int i = 0; i < 10_000; i++) {
      StringBuilder line =
          new StringBuilder(seeds.get(random.nextInt(seeds.size())).replace('\'', '"'));
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        int at = random.nextInt(line.length());
        line.replace(at, at + random.nextInt(4), pieces.get(random.nextInt(pieces.size())));
      }
      rig.toServer.write((line + "\n").getBytes(ISO_8859_1));
    }
    rig.send(call("'last'", "echo", "{}"));
    rig.toServer.close();
    Set<Integer> codes = new TreeSet<>();
    for (String line : answers.get()) {
      JsonNode parsed = Json.parse(line);
      for (JsonNode answer : parsed.isArray() ? parsed : List.of(parsed)) {
        assertThat(answer.path("jsonrpc").asText()).isEqualTo("2.0");
        assertThat(answer.has("result")).isNotEqualTo(answer.has("error"));
        codes.add(answer.at("/error/code").asInt());
      }
    }
    assertThat(codes).containsExactly(-32700, -32602, -32601, -32600, -32022, 0);
    assertThat(answers.get()).anyMatch(line -> line.contains("\"id\":\"last\",\"result\""));
  }
}
