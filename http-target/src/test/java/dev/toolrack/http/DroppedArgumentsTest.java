package dev.toolrack.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolOverride;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolset;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A request carries the whole of its call, and no second value for what is fixed. */
class DroppedArgumentsTest {
  private final Rig rig = new Rig();

  @AfterEach
  void stop() throws IOException {
    rig.close();
  }

  private void tool(String http, String schema) {
    ObjectNode definition = rig.definition(http);
    definition.set("inputSchema", Json.parse(Rig.json("{'type':'object'," + schema + "}")));
    rig.register(definition);
  }

  private void assertRefused(String arguments, String mention) {
    rig.assertNothingSent(rig.call(arguments), Verdict.INVALID_ARGUMENTS, mention);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'Status':'cancelled'}|Did you mean status?",
        "{'order_status':'cancelled'}|Did you mean status?",
        "{'state':'cancelled','colour':1}|\"state\"",
        "{'colour':'red'}|\"colour\" is not one that this tool sends",
        "{'forgotten':1}|\"forgotten\" is not one that this tool sends",
        "{'filter':{'id':1,'owner':2}}|\"filter.owner\" is not one",
        "{'from':1}|\"from\" cannot be sent without the other arguments",
        "{'status':[]}|\"status\" is empty"
      })
  void aWriteIsRefusedIfAnyArgumentWouldBeDropped(String arguments, String mention) {
    rig.tool(
        "{'method':'DELETE','url':'$url/orders?status={{status}}&id={{filter.id}}&range={{from}}-{{to}}'}",
        "status",
        "filter",
        "from",
        "to",
        "forgotten");

    assertRefused(arguments, mention);
  }

  @Test
  void aReadIsRefusedOnlyForANearMissOrHalfOfAValue() {
    rig.get("$url/orders?status={{status}}&range={{from}}-{{to}}", "status", "from", "to");

    assertRefused("{'order_status':'open'}", "Did you mean status?");
    assertRefused("{'to':9}", "\"to\" cannot be sent");
    assertThat(rig.sent("{'colour':'red','status':[]}").target()).isEqualTo("/orders");
  }

  @Test
  void anUnusedDefaultAndANullThatMeansNothingAreNoDrop() {
    tool(
        "{'method':'DELETE','url':'$url/orders?id={{id}}&n={{n}}'}",
        "'properties':{'id':{},'n':{'type':'integer'},'why':{'default':'none'}}");

    assertThat(rig.sent("{'id':7,'n':null,'colour':null}").target()).isEqualTo("/orders?id=7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"PUT", "PATCH"})
  void aNullThatAnUpdateCannotSendIsRefused(String method) {
    tool(
        "{'method':'"
            + method
            + "','url':'$url?v={{v}}','body':{'assignee':'{{assignee}}','due':'{{due}}','more':'{{more}}'}}",
        "'properties':{'v':{'type':'integer'},'assignee':{'type':'string'},'due':{'type':['string','null']},'more':{'items':{'properties':{'a':{'type':'string'}}}}}");

    assertRefused("{'assignee':null}", "\"assignee\" is null");
    assertRefused("{'more':[{'a':null}]}", "\"more.a\" is null");
    assertThat(rig.sent("{'v':null,'due':null}").body()).isEqualTo("{\"due\":null}");

    rig.tool(
        "{'method':'"
            + method
            + "','url':'$url','headers':{'Content-Type':'application/x-www-form-urlencoded'},'body':'a={{a}}'}",
        "a");
    assertRefused("{'a':null}", "\"a\" is null");
  }

  @Test
  void aNullInAPostStillCountsAsAbsent() {
    tool(
        "{'method':'POST','url':'$url','body':{'a':'{{a}}'}}",
        "'properties':{'a':{'type':'string'}}");

    assertThat(rig.sent("{'a':null}").body()).isEqualTo("{}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'url':'$url/{{tenant}}','body':{'tenant':'{{x}}'}|{'x':'$'}",
        "'url':'$url?tenant_id={{tenant}}','body':{},'otherArgumentsInBody':true|{'tenantId':'$'}",
        "'url':'$url','body':{'org':'{{tenant}}'},'otherArgumentsInBody':true|{'Org':'$'}",
        "'url':'$url/{{tenant}}','body':'{{x}}'|{'x':{'Tenant':'$'}}",
        "'url':'$url/{{tenant}}','headers':{'Content-Type':'text/xml'},'body':'{{x}}','xml':{'name':'r'}|{'x':{'Tenant':'$'}}",
        "'url':'$url/{{tenant}}','headers':{'Content-Type':'text/xml'},'body':{'x':'{{x}}'},'xml':{'name':'r','properties':{'x':{'name':'Tenant'}}}|{'x':'$'}",
        "'url':'$url?org={{tenant}}','headers':{'Content-Type':'application/x-www-form-urlencoded'},'body':{},'otherArgumentsInBody':true|{'Org':'$'}",
        "'url':'$url/{{tenant}}','body':'{{x}}'|{'x':[{'tenant':'acme'},{'tenant':'$'}]}",
        "'url':'$url/{{tenant}}?{{x}}','encoding':{'x':{'style':'form'}}|{'x':{'tenant':'$'}}",
        "'url':'$url?tenant={{x}}','headers':{'Tenant':'{{tenant}}'}|{'x':'$'}",
        "'url':'$url/{{tenant}}','headers':{'Content-Type':'multipart/form-data'},'body':{'tenant':'{{x}}'}|{'x':'$'}"
      })
  void noOtherArgumentGivesAFixedNameAnotherValue(String http, String arguments) {
    rig.tool("{'method':'POST'," + http + "}", "tenant", "x");
    ToolOverride acme = ToolOverride.builder().fixedArgument("tenant", "acme").build();
    rig.rack
        .toolsets()
        .put(Toolset.builder("s").add(rig.name()).override(rig.name(), acme).build());
    Function<String, ToolResult> call =
        value -> rig.rack.view("s").call(rig.name(), Rig.json(arguments.replace("$", value)));

    rig.assertNothingSent(
        call.apply("other"), Verdict.INVALID_ARGUMENTS, "which the host has fixed");
    rig.sent(call.apply("acme"));
  }

  @Test
  void aGuessableSecretThatIsJoinedToOtherTextIsRedactedWithIt() {
    rig.rack.secrets().put("token", "hunter2");
    rig.server.replies(WireServer.Reply.of(404, "no /bothunter2/send", "Connection: close"));

    assertThat(rig.get("$url/bot{{secret:token}}/send").call().text())
        .endsWith("no /[REDACTED]/send");
  }

  @Test
  void aBasicPasswordMayBeNamedLikeASecretsValue() {
    rig.rack.secrets().put("db", "password");
    rig.tool("{'url':'$url','basicAuth':{'username':'ann','password':'{{secret:db}}'}}");

    assertThat(rig.sent("{}").header("Authorization")).containsExactly("Basic YW5uOnBhc3N3b3Jk");
  }
}
