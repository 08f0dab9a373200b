package dev.toolrack.http;

import static dev.toolrack.Verdict.INVALID_ARGUMENTS;
import static dev.toolrack.http.Rig.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BodyTest {
  private static final String FORM = "application/x-www-form-urlencoded";

  @AutoClose private final Rig rig = new Rig();

  @Test
  void quotedValueIsEscapedText() {
    rig.post(null, "{\"msg\":\"{{m}}\"}", "m");

    WireServer.Received request = rig.sent(rig.callWith("m", "say \"hi\" \\ é\n"));

    assertThat(request.body()).isEqualTo("{\"msg\":\"say \\\"hi\\\" \\\\ é\\n\"}");
    assertThat(request.header("Content-Type")).containsExactly("application/json");
  }

  @Test
  void inTextABareValueKeepsItsTypeAndAQuotedOneIsAString() {
    rig.post(
        null, json("{'a\\'': 'x\\\\', 'bare': {{v}}, 'quoted': '{{v}}', 'in':{'b':{{v}}}}"), "v");

    assertThat(rig.sent("{'v':1.10}").body())
        .isEqualTo(json("{'a\\'':'x\\\\','bare':1.10,'quoted':'1.10','in':{'b':1.10}}"));
    assertThat(rig.sent("{'v':['s']}").body())
        .isEqualTo(json("{'a\\'':'x\\\\','bare':['s'],'quoted':'[\\'s\\']','in':{'b':['s']}}"));
  }

  @Test
  void inAValueASolePlaceholderKeepsItsType() {
    rig.tool(
        "{'method':'put','url':'$url','body':{'n':'{{n}}','t':'no. {{n}}','k':[1.0,true,null]}}",
        "n");

    WireServer.Received request = rig.sent("{'n':12345678901234567890}");

    assertThat(request.line()).isEqualTo("PUT / HTTP/1.1");
    assertThat(request.body())
        .isEqualTo(
            json("{'n':12345678901234567890,'t':'no. 12345678901234567890','k':[1.0,true,null]}"));
  }

  @Test
  void explicitNullStaysAndAbsentMemberIsLeftOut() {
    for (String body :
        new String[] {
          "{'due':'{{due}}'}", "'{\\'due\\':{{due}}}'", "'{\\'due\\':\\'{{due}}\\'}'"
        }) {
      ObjectNode tool = rig.definition("{'method':'PATCH','url':'$url','body':" + body + "}");
      tool.withObject("/inputSchema/properties")
          .set("due", Json.parse(json("{'type':['string','null']}")));
      rig.register(tool);

      assertThat(rig.sent("{'due':null}").body()).isEqualTo("{\"due\":null}");
      assertThat(rig.sent("{}").body()).isEqualTo("{}");
    }
  }

  @Test
  void leavingOutAnyEntryKeepsTheCommasRight() {
    rig.post(null, json("{'a':{{a}},'list':[{{a}},{{b}},{{a}}],'text':'is {{b}}'}"), "a", "b");

    assertThat(rig.sent("{'a':1}").body()).isEqualTo(json("{'a':1,'list':[1,1]}"));
    assertThat(rig.sent("{'b':2}").body()).isEqualTo(json("{'list':[2],'text':'is 2'}"));
    assertThat(rig.sent("{'b':null}").body()).isEqualTo(json("{'list':[null]}"));
  }

  @Test
  void argumentMayBeTheWholeBody() {
    rig.post("application/merge-patch+json", "{{body}}", "body");

    WireServer.Received given = rig.sent("{'body':[3,4]}");
    WireServer.Received absent = rig.sent("{}");

    assertThat(given.body()).isEqualTo("[3,4]");
    assertThat(given.header("Content-Type")).containsExactly("application/merge-patch+json");
    assertThat(absent.body()).isEmpty();
    assertThat(absent.header("Content-Type")).isEmpty();
  }

  @Test
  void formTextIsEncodedLikeAQuery() {
    rig.post(FORM, "kind=a%20b&note={{note}}&tag={{tags}}", "note", "tags");

    WireServer.Received request = rig.sent("{'note':'a&b c+%20','tags':['x','y']}");

    assertThat(request.body()).isEqualTo("kind=a%20b&note=a%26b+c%2B%2520&tag=x&tag=y");
    assertThat(request.header("Content-Type")).containsExactly(FORM);
    assertThat(rig.sent("{'note':null}").body()).isEqualTo("kind=a%20b");
  }

  @Test
  void formObjectHoldsPlainText() {
    rig.tool(
        "{'method':'POST','url':'$url','headers':{'content-type':'"
            + FORM
            + "'},'body':{'a b':'1&2','n':[1,true],'note':'re: {{note}}'}}",
        "note");

    assertThat(rig.sent("{'note':'é'}").body()).isEqualTo("a+b=1%262&n=1&n=true&note=re%3A+%C3%A9");
  }

  @Test
  void xmlValueIsEscaped() {
    rig.post(
        "text/xml; charset=utf-8",
        "<?xml version=\"1.0\"?><!-- it's --><a b='>{{v}}'>{{v}}</a>",
        "v");

    assertThat(rig.sent(rig.callWith("v", "<'&\">\n")).body())
        .isEqualTo(
            "<?xml version=\"1.0\"?><!-- it's --><a b='>&lt;&apos;&amp;&quot;&gt;&#10;'>"
                + "&lt;&apos;&amp;&quot;&gt;&#10;</a>");
    rig.assertNothingSent(rig.callWith("v", "\1"), INVALID_ARGUMENTS, "XML");
  }

  @Test
  void plainTextIsSentAsItIs() {
    rig.post("text/plain", "{{v}}{{more}}", "v", "more");

    assertThat(rig.sent(rig.callWith("v", "buy \"tea\"")).body()).isEqualTo("buy \"tea\"");
  }

  @Test
  void halfASurrogatePairIsInvalidAtAnyDepth() {
    rig.post(null, "{{v}}", "v");

    rig.assertNothingSent(rig.call("{'v':{'a':['\\ud800']}}"), INVALID_ARGUMENTS, "surrogate");
  }
}
