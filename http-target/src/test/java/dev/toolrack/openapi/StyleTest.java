package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.http.WireServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The "Style Examples" table of OpenAPI 3.2.0, as the bytes that are sent. */
class StyleTest {
  @AutoClose final Api api = new Api();

  private String send(String in, String style, boolean explode, String type, String value) {
    String parameter =
        "{name: color, in: %s, style: %s, explode: %s, schema: {type: %s}}"
            .formatted(in, style, explode, type);
    api.load(
        "3.2.0",
        "'%s': {get: {summary: S, parameters: [%s]}}"
            .formatted(in.equals("path") ? "/{color}" : "/", parameter),
        "");
    assertThat(api.notes()).isEmpty();
    WireServer.Received request = api.sent("{'color':" + value + "}");
    return switch (in) {
      case "path" -> request.target().substring("/".length());
      case "query" -> request.target().substring("/?".length());
      default -> String.join("\n", request.header(in.equals("header") ? "color" : "Cookie"));
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      nullValues = "n/a",
      textBlock =
          """
          path | matrix | false | ;color | ;color=blue | ;color=blue,black,brown | ;color=R,100,G,200,B,150
          path | matrix | true | ;color | ;color=blue | ;color=blue;color=black;color=brown | ;R=100;G=200;B=150
          path | label | false | n/a | .blue | .blue,black,brown | .R,100,G,200,B,150
          path | label | true | n/a | .blue | .blue.black.brown | .R=100.G=200.B=150
          path | simple | false | n/a | blue | blue,black,brown | R,100,G,200,B,150
          path | simple | true | n/a | blue | blue,black,brown | R=100,G=200,B=150
          header | simple | false | '' | blue | blue,black,brown | R,100,G,200,B,150
          header | simple | true | '' | blue | blue,black,brown | R=100,G=200,B=150
          query | form | false | color= | color=blue | color=blue,black,brown | color=R,100,G,200,B,150
          query | form | true | color= | color=blue | color=blue&color=black&color=brown | R=100&G=200&B=150
          query | spaceDelimited | false | n/a | n/a | color=blue%20black%20brown | color=R%20100%20G%20200%20B%20150
          query | pipeDelimited | false | n/a | n/a | color=blue%7Cblack%7Cbrown | color=R%7C100%7CG%7C200%7CB%7C150
          query | deepObject | true | n/a | n/a | n/a | color%5BR%5D=100&color%5BG%5D=200&color%5BB%5D=150
          query | deepObject | false | n/a | n/a | n/a | color%5BR%5D=100&color%5BG%5D=200&color%5BB%5D=150
          cookie | form | false | color= | color=blue | color=blue,black,brown | color=R,100,G,200,B,150
          cookie | cookie | false | color= | color=blue | color=blue,black,brown | color=R,100,G,200,B,150
          cookie | cookie | true | color= | color=blue | color=blue; color=black; color=brown | R=100; G=200; B=150
          """)
  void eachStyleIsSentAsTheSpecificationShows(
      String in,
      String style,
      boolean explode,
      String empty,
      String string,
      String array,
      String object) {
    if (empty != null) {
      assertThat(send(in, style, explode, "string", "''")).isEqualTo(empty);
    }
    if (string != null) {
      assertThat(send(in, style, explode, "string", "'blue'")).isEqualTo(string);
    }
    if (array != null) {
      assertThat(send(in, style, explode, "array", "['blue','black','brown']")).isEqualTo(array);
    }
    assertThat(send(in, style, explode, "object", "{'R':100,'G':200,'B':150}")).isEqualTo(object);
  }

  /** The table has "." and nothing here, which a server would read as another path. */
  @ParameterizedTest
  @ValueSource(strings = {"label", "simple"})
  void emptyValueThatWouldChangeThePathIsRefused(String style) {
    api.load(
        "'/a/{v}/b': {get: {parameters: [{name: v, in: path, style: "
            + style
            + ", schema: {type: string}}]}}");
    api.assertRefused("{'v':''}", "v");
  }

  @Test
  void commaInAnItemIsNotTheDelimiter() {
    assertThat(send("query", "form", false, "array", "['a','b,c']")).isEqualTo("color=a,b%2Cc");
    api.load("/x: {get: {parameters: [{name: sku, in: query, schema: {type: array}}]}}");
    assertThat(api.sent("{'sku':['a','b,c']}").target()).isEqualTo("/x?sku=a&sku=b%2Cc");
  }

  @ParameterizedTest
  @CsvSource({"query, spaceDelimited, a b", "query, pipeDelimited, a|b", "header, simple, 'a,b'"})
  void itemThatCannotBeToldFromTheDelimiterIsRefused(String in, String style, String item) {
    api.load(
        "/x: {get: {parameters: [{name: v, in: %s, style: %s, schema: {type: array}}]}}"
            .formatted(in, style));
    api.assertRefused("{'v':['" + item + "']}", "separates its items");
  }

  @Test
  void deepObjectGoesDownAnyNumberOfLevels() {
    api.load(
        "/x: {get: {parameters: [{name: price, in: query, style: deepObject, schema: {type: object}}]}}");
    assertThat(api.sent("{'price':{'min':1,'max':9}}").target())
        .isEqualTo("/x?price%5Bmin%5D=1&price%5Bmax%5D=9");
    assertThat(api.sent("{'price':{'in':[{'a':'&'}]}}").target())
        .isEqualTo("/x?price%5Bin%5D%5B0%5D%5Ba%5D=%26");
    api.assertRefused("{'price':{'a][b':1}}", "[ or ]");
  }

  @Test
  void explodedObjectCannotSetAnotherParameter() {
    api.load("'/x?mode=safe': {get: {parameters: [{name: f, in: query, schema: {type: object}}]}}");
    assertThat(api.sent("{'f':{'a b':'&'}}").target()).isEqualTo("/x?mode=safe&a%20b=%26");
    api.assertRefused("{'f':{'Mode':'wild'}}", "uses for something else");
  }

  @Test
  void contentParameterIsSentAsJson() {
    api.load(
        """
        /x: {get: {parameters: [{name: q, in: query, content: {application/json: {schema: {type: object}}}},
          {name: H, in: header, content: {application/json: {schema: {type: string}}}}]}}""");
    WireServer.Received request = api.sent("{'q':{'a':[1]},'H':'b'}");
    assertThat(request.target()).isEqualTo("/x?q=%7B%22a%22%3A%5B1%5D%7D");
    assertThat(request.header("H")).containsExactly("\"b\"");
  }

  @Test
  void queryStringParameterIsTheWholeQuery() {
    api.load(
        "3.2.0",
        """
        /x: {get: {parameters: [{name: q, in: querystring,
          content: {application/x-www-form-urlencoded: {schema: {type: object}}}}]}}""",
        "");
    assertThat(api.sent("{'q':{'a':'1&2','b':true}}").target()).isEqualTo("/x?a=1%262&b=true");
  }

  @Test
  void allowReservedKeepsWhatCannotChangeTheStructure() {
    api.load(
        "/x: {get: {parameters: [{name: v, in: query, allowReserved: true, schema: {type: string}}]}}");
    assertThat(api.sent("{'v':'a/b:c&d#e'}").target()).isEqualTo("/x?v=a/b:c%26d%23e");
  }

  @Test
  void eachCookieIsEncodedOrLeftOutByItself() {
    api.load(
        "/x: {get: {parameters: [{name: a, in: cookie, schema: {type: string}}, {name: b, in: cookie, schema: {type: string}}]}}");
    assertThat(api.sent("{'a':'1; admin=1','b':'2'}").header("Cookie"))
        .containsExactly("a=1%3B%20admin%3D1; b=2");
    assertThat(api.sent("{'b':'2'}").header("Cookie")).containsExactly("b=2");
    assertThat(api.sent("{}").header("Cookie")).isEmpty();
  }
}
