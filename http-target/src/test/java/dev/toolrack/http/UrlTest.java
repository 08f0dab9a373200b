package dev.toolrack.http;

import static dev.toolrack.Verdict.FAILED;
import static dev.toolrack.Verdict.INVALID_ARGUMENTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Caller;
import dev.toolrack.json.Json;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlTest {
  @AutoClose private final Rig rig = new Rig();

  @Test
  void pathValueIsEncodedWithinItsSegment() {
    rig.get("$url/notes/{{title}}", "title");

    assertThat(rig.sent("{'title':'a/b c?é#'}").line())
        .isEqualTo("GET /notes/a%2Fb%20c%3F%C3%A9%23 HTTP/1.1");
  }

  @Test
  void pathValueCannotClimb() {
    rig.get("$url/shelves/{{id}}/books", "id");

    assertThat(rig.sent("{'id':'../x'}").target()).isEqualTo("/shelves/..%2Fx/books");
    assertThat(rig.sent("{'id':'%2e%2e'}").target()).isEqualTo("/shelves/%252e%252e/books");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'id':'..'}", "{'id':'.'}", "{'id':''}", "{}", "{'id':null}"})
  void emptyOrDotSegmentIsInvalid(String arguments) {
    rig.get("$url/shelves/{{id}}/books", "id");

    rig.assertNothingSent(rig.call(arguments), INVALID_ARGUMENTS, "id");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{{id}}{{id}}", ".{{id}}", "%2E{{id}}", "{{id}}.;v=1"})
  void dotSegmentMadeOfSeveralPiecesIsInvalid(String segment) {
    rig.get("$url/shelves/" + segment + "/books", "id");

    rig.assertNothingSent(rig.call("{'id':'.'}"), INVALID_ARGUMENTS, "id");
  }

  @Test
  void absentOptionalQueryPairIsLeftOut() {
    rig.get("$url/?color={{color}}&size={{size}}", "color", "size");

    assertThat(rig.sent("{'size':0}").target()).isEqualTo("/?size=0");
    assertThat(rig.sent("{'size':0,'color':null}").target()).isEqualTo("/?size=0");
    assertThat(rig.sent("{'size':false,'color':''}").target()).isEqualTo("/?color=&size=false");
    assertThat(rig.sent("{}").target()).isEqualTo("/");
  }

  @Test
  void arrayRepeatsItsQueryKey() {
    rig.get("$url/?flag&sku={{ sku }}", "sku");

    assertThat(rig.sent("{'sku':['a','b,c',null,3]}").target())
        .isEqualTo("/?flag&sku=a&sku=b%2Cc&sku=3");
    assertThat(rig.sent("{'sku':[]}").target()).isEqualTo("/?flag");
    assertThat(rig.sent("{'sku':{'a':1}}").target()).isEqualTo("/?flag&sku=%7B%22a%22%3A1%7D");
  }

  @Test
  void pairWithSeveralValuesNeedsThemAll() {
    rig.get("$url/?q=by:{{who}}+in:{{where}}", "who", "where");

    assertThat(rig.sent("{'who':'a+b','where':'c&d'}").target()).isEqualTo("/?q=by:a%2Bb+in:c%26d");
    assertThat(rig.sent("{}").target()).isEqualTo("/");
    rig.assertNothingSent(rig.call("{'who':'a'}"), INVALID_ARGUMENTS, "who");
  }

  @Test
  void numbersKeepEveryDigit() {
    rig.get("$url/{{id}}?price={{price}}", "id", "price");

    assertThat(rig.sent("{'id':12345678901234567890123,'price':0.10000000000000000010}").target())
        .isEqualTo("/12345678901234567890123?price=0.10000000000000000010");
  }

  @Test
  void literalTextIsEncodedOnlyWhereAUrlCannotHoldIt() {
    rig.get("$url/a|b/caf%C3%A9/é 100%/x:run//?page[n]=1|2&p=%{{p}}", "p");

    assertThat(rig.sent("{'p':'41'}").target())
        .isEqualTo("/a%7Cb/caf%C3%A9/%C3%A9%20100%25/x:run//?page%5Bn%5D=1%7C2&p=%2541");
  }

  @Test
  void valueIsNeverExpandedAgain() {
    rig.rack.secrets().put("k", "top-secret-value");
    rig.tool(
        "{'method':'POST','url':'$url/{{v}}','headers':{'X-V':'{{v}}'},'body':{'v':'{{v}}'}}", "v");

    WireServer.Received request = rig.sent("{'v':'{{secret:k}}'}");

    assertThat(request.target()).isEqualTo("/%7B%7Bsecret%3Ak%7D%7D");
    assertThat(request.header("X-V")).containsExactly("{{secret:k}}");
    assertThat(request.body()).isEqualTo("{\"v\":\"{{secret:k}}\"}");
  }

  @Test
  void dottedNameIsAMemberUnlessAParameterHasIt() {
    ObjectNode tool =
        rig.definition("{'url':'$url/?city={{to.city}}&n={{page.size}}'}", "page.size");
    tool.withObject("/inputSchema/properties")
        .set("to", Json.parse(Rig.json("{'type':'object','properties':{'city':{}}}")));
    rig.register(tool);

    assertThat(rig.sent("{'to':{'city':'Oslo'},'page.size':5}").target())
        .isEqualTo("/?city=Oslo&n=5");
    assertThat(rig.sent("{}").target()).isEqualTo("/");
  }

  @Test
  void callerAttributeIsEncodedAndRequired() {
    rig.get("$url/?tenant={{caller:tenant}}");
    Caller caller = Caller.of("ann").with("tenant", "a&b");

    assertThat(rig.sent(rig.rack.view().as(caller).call(rig.name(), "{}")).target())
        .isEqualTo("/?tenant=a%26b");
    rig.assertNothingSent(rig.call(), FAILED, "tenant");
  }

  @ParameterizedTest
  @CsvSource({
    "/hook/T1?sig=a%2Fb, '', /hook/T1?sig=a%2Fb",
    "/v2, /orders/{{id}}, /v2/orders/7",
    "/v2/, /orders/{{id}}, /v2/orders/7",
    "'', /orders, /orders",
    "/v2?key=k, /orders?id={{id}}, /v2/orders?key=k&id=7"
  })
  void secretMayBeTheUrlOrItsStart(String secretPath, String rest, String expected) {
    rig.rack.secrets().put("base", rig.server.url() + secretPath);
    rig.get("{{secret:base}}" + rest, "id");

    assertThat(rig.sent("{'id':7}").target()).isEqualTo(expected);
  }

  @Test
  void toolWithoutParametersIsOfferedAsAnEmptyObject() {
    ObjectNode tool = rig.definition("{'url':'$url/ping'}");
    tool.remove("inputSchema");
    rig.register(tool);

    assertThat(rig.rack.view().list().get(0).inputSchema().toJson())
        .isEqualTo("{\"type\":\"object\",\"properties\":{}}");
    assertThat(rig.sent("{}").target()).isEqualTo("/ping");
  }
}
