package dev.toolrack.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Store;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LiteralTextTest {
  @AutoClose private final Rig rig = new Rig();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Hi \\{{name}}, {{a}}       | Hi {{name}}, 1
      \\{{secret:x}}{{a}}        | {{secret:x}}1
      C:\\\\{{a}}\\b             | C:\\1\\b
      \\\\\\{{{{a}}}}            | \\{{1}}
      """)
  void aBackslashEscapesBracesOrABackslashBeforeThem(String template, String sent) {
    rig.post("text/plain", template, "a");

    assertThat(rig.sent("{'a':1}").body()).isEqualTo(sent);
    assertThat(HttpTarget.secretsOf(rig.rack.tools().get(rig.name()).orElseThrow())).isEmpty();
  }

  @Test
  void escapedBracesStayInJsonText() {
    rig.post(null, "{\"\\{{k}}\": \"\\{{a}} {{a}}\", \"n\": {{a}}}", "a");

    assertThat(rig.sent("{'a':1}").body()).isEqualTo("{\"{{k}}\":\"{{a}} 1\",\"n\":1}");
  }

  @Test
  void aBackslashBeforeAPlaceholderInFormatOneIsStillABackslash() {
    ObjectNode old = rig.definition("{'method':'POST','url':'$url'}", "a");
    ObjectNode http = old.withObject("/configuration/http").put("body", "[\"C:\\\\{{a}}\"]");
    http.putObject("headers").put("X-User", "CORP\\{{a}}");
    Store store = Store.inMemory();
    String entry = "{\"connector\":null,\"definition\":" + old + "}";
    store.write(0, missed -> List.of(new Store.Entry("tool", rig.name(), entry)));

    try (Toolrack rack = Toolrack.builder().store(store).target(HttpTarget.create()).build()) {
      WireServer.Received sent = rig.sent(rack.view().call(rig.name(), "{\"a\":\"ann\"}"));

      assertThat(sent.header("X-User")).containsExactly("CORP\\ann");
      assertThat(sent.body()).isEqualTo("[\"C:\\\\ann\"]");
    }
  }

  @Test
  void thePathStyleKeepsSlashesAndEncodesEachSegment() {
    rig.tool("{'url':'$url/v1/{{name}}:get','encoding':{'name':{'style':'path'}}}", "name");

    assertThat(rig.sent("{'name':'shelves/a b?/books/%2F'}").target())
        .isEqualTo("/v1/shelves/a%20b%3F/books/%252F:get");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a/../b", "../a", "a/.", "a//b", "/a", "a/"})
  void thePathStyleRefusesToLeaveItsPlace(String name) {
    rig.tool("{'url':'$url/v1/{{name}}','encoding':{'name':{'style':'path'}}}", "name");

    rig.assertNothingSent(rig.callWith("name", name), Verdict.INVALID_ARGUMENTS, "segment");
  }

  @Test
  void thePercentStyleLetsAHeaderCarryAnyText() {
    rig.tool(
        "{'url':'$url','headers':{'X-Name':'{{n}}'},'encoding':{'n':{'style':'percent'}}}", "n");

    assertThat(rig.sent(rig.callWith("n", " café\r\n")).header("X-Name"))
        .containsExactly("%20caf%C3%A9%0D%0A");
  }
}
