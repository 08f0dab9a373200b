package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Tool;
import dev.toolrack.http.WireServer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentsTest {
  @AutoClose final Api api = new Api();

  private static String body(String properties) {
    return "requestBody: {content: {application/json: {schema: {type: object, properties: {"
        + properties
        + "}}}}}";
  }

  @Test
  void bodyFieldStepsAsideForParameterOfTheSameName() {
    api.load(
        "'/tags/{name}': {put: {parameters: [{name: name, in: path, schema: {type: string}}], "
            + body("name: {type: string}")
            + "}}");
    WireServer.Received request = api.sent("{'name':'old','body_name':'new'}");
    assertThat(request.line()).isEqualTo("PUT /tags/old HTTP/1.1");
    assertThat(request.body()).isEqualTo("{\"name\":\"new\"}");
  }

  @Test
  void parameterStaysOutOfTheBody() {
    api.load(
        "'/rooms/{room}/lights': {post: {parameters: [{name: room, in: path, schema: {type: string}}], "
            + body("on: {type: boolean}")
            + "}}");
    WireServer.Received request = api.sent("{'room':'r1','on':false}");
    assertThat(request.target()).isEqualTo("/rooms/r1/lights");
    assertThat(request.body()).isEqualTo("{\"on\":false}");
  }

  @Test
  void illegalNamesAreMappedAndTheOriginalsAreSent() {
    api.load(
        "/x: {get: {parameters: [{name: 'Age<', in: query}, {name: 'Age>', in: query}, {name: 'page[no]', in: query}, {name: X-Trace, in: header}]}}");
    assertThat(api.tool().inputSchema().parameters())
        .containsExactly("Age_lt", "Age_gt", "page_no", "X_Trace");
    WireServer.Received request = api.sent("{'Age_lt':1,'Age_gt':2,'page_no':3,'X_Trace':'t'}");
    assertThat(request.target()).isEqualTo("/x?Age%3C=1&Age%3E=2&page%5Bno%5D=3");
    assertThat(request.header("X-Trace")).containsExactly("t");
  }

  @Test
  void oneNameInFourPlacesGivesFourArguments() {
    api.load(
        "'/{id}': {get: {parameters: [{name: id, in: cookie}, {name: id, in: header}, {name: id, in: query}, {name: id, in: path}]}}");
    WireServer.Received request = api.sent("{'id':1,'query_id':2,'header_id':3,'cookie_id':4}");
    assertThat(request.target()).isEqualTo("/1?id=2");
    assertThat(request.headerLines()).contains("id: 3", "Cookie: id=4");
  }

  @Test
  void operationOverridesTheParameterOfItsPath() {
    api.load(
        """
        /x: {parameters: [{name: n, in: query, required: true, schema: {type: string}}, {name: m, in: query}],
          get: {parameters: [{name: n, in: query, schema: {type: integer}}]}}""");
    assertThat(api.sent("{'m':1}").target()).isEqualTo("/x?m=1");
    api.assertRefused("{'n':'a'}", "integer");
  }

  @Test
  void undeclaredPathVariableIsStringWithNote() {
    api.load("'/a/{id}.json': {get: {summary: S}}");
    assertThat(api.sent("{'id':'x/y'}").target()).isEqualTo("/a/x%2Fy.json");
    assertThat(api.notes()).singleElement().asString().contains("\"id\" is not declared");
  }

  @Test
  void headersOfTheClientAreNotArguments() {
    api.load(
        "/x: {get: {summary: S, parameters: [{name: Authorization, in: header}, {name: host, in: header}]}}");
    assertThat(api.schema())
        .isEqualTo(Api.json("{'type':'object','properties':{},'additionalProperties':false}"));
    assertThat(api.notes()).hasSize(2);
  }

  @Test
  void defaultIsDescribedAndNotSent() {
    api.load(
        "/x: {get: {parameters: [{name: n, in: query, description: Page size, schema: {type: integer, default: 20}}]}}");
    assertThat(api.sent("{}").target()).isEqualTo("/x");
    assertThat(api.schema().at("/properties/n/description").asText())
        .isEqualTo("Page size. Default: 20.");
  }

  @Test
  void misspeltArgumentIsRefusedRatherThanDropped() {
    api.load("/x: {get: {parameters: [{name: limit, in: query}]}}");
    api.assertRefused("{'limt':1}", "limit");
  }

  @Test
  void textOfTheDocumentNeverBecomesPlaceholder() {
    api.rack.secrets().put("k", "a-secret-value");
    api.load(
        """
        '/a/{{secret:k}}': {get: {operationId: path}},
        /b: {get: {operationId: query, parameters: [{name: '{{secret:k}}', in: query}]}},
        /c: {post: {operationId: type, requestBody: {content: {'application/json; a={{secret:k}}': {}}}}},
        /d: {get: {operationId: accept, responses: {'200': {content: {'application/json; a={{secret:k}}': {}}}}}},
        /e: {post: {operationId: field,"""
            + " "
            + body("'{{secret:k}}': {}")
            + "}}");
    for (Tool tool : api.imported.connector().tools()) {
      api.rack
          .view()
          .call(
              tool.name(),
              tool.inputSchema().parameters().stream()
                  .collect(Collectors.toMap(name -> name, name -> "v")));
    }
    assertThat(api.server.take())
        .hasSize(5 - api.imported.skipped().size())
        .hasSizeGreaterThan(2)
        .noneMatch(request -> (request + request.body()).contains("a-secret-value"));
  }

  @Test
  void bracesAndBackslashesOfTheDocumentAreSentAsTheyAre() {
    api.load(
        """
        '/a\\{id}': {post: {parameters: [{name: id, in: path},
            {name: X-A, in: header, required: true, schema: {enum: ['{{secret:k}} \\{{id}} {{{{ \\']}}],
          requestBody: {content: {'application/json; a="{{id}}"': {schema: {properties: {'{{b}}': {}, 'c\\{{': {}}}}}}}}""");
    WireServer.Received request = api.sent("{'id':7,'b':1,'c':2}");
    assertThat(request.target()).isEqualTo("/a%5C7");
    assertThat(request.header("X-A")).containsExactly("{{secret:k}} \\{{id}} {{{{ \\");
    assertThat(request.header("Content-Type")).containsExactly("application/json; a=\"{{id}}\"");
    assertThat(request.body()).isEqualTo("{\"{{b}}\":1,\"c\\\\{{\":2}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      X-Version | {type: string, enum: ['2024-01-02']} | 2024-01-02
      X-Version | {const: 2} | 2
      X-City | {const: Köln} | K%C3%B6ln
      Accept | {enum: [application/vnd.a.v2+json]} | application/vnd.a.v2+json
      Content-Type | {enum: [application/vnd.api+json]} | application/vnd.api+json
      """)
  void requiredHeaderWithOneValueIsSentAndNotOffered(String name, String schema, String sent) {
    api.load(
        "/x: {post: {parameters: [{name: %s, in: header, required: true, schema: %s}], %s, responses: {'200': {content: {application/json: {}}}}}}"
            .formatted(name, schema, body("a: {}")));
    assertThat(api.tool().inputSchema().parameters()).containsExactly("a");
    assertThat(api.sent("{'a':1}").header(name)).containsExactly(sent);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Version", "Accept"})
  void requiredHeaderWithDefaultIsSentUnlessTheModelGivesAnother(String name) {
    api.load(
        "/x: {get: {parameters: [{name: %s, in: header, required: true, schema: {type: string, default: a/b}}]}}"
            .formatted(name));
    assertThat(api.sent("{}").header(name)).containsExactly("a/b");
    assertThat(api.sent("{'" + name + "':'c/d'}").header(name)).containsExactly("c/d");
  }

  @Test
  void requiredQueryParameterIsFilledOnlyIfItsValueIsNoSample() {
    api.load(
        """
        /x: {delete: {parameters: [{name: api-version, in: query, required: true, schema: {default: v2}},
          {name: Action, in: query, required: true, schema: {enum: [Drop]}},
          {name: id, in: query, required: true, schema: {default: 1}}]}}""");
    api.assertRefused("{}", "id");
    assertThat(api.sent("{'id':5}").target()).isEqualTo("/x?api-version=v2&Action=Drop&id=5");
  }

  @Test
  void jsonIsAskedForWhereTheServerHasChoice() {
    api.load(
        "/x: {get: {responses: {'200': {content: {application/xml: {}, application/vnd.a+json: {}}}}}}");
    assertThat(api.sent("{}").header("Accept")).containsExactly("application/vnd.a+json");
  }
}
