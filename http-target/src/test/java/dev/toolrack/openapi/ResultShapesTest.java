package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Tool;
import dev.toolrack.http.WireServer.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultShapesTest {
  @AutoClose final Api api = new Api();

  private static String answering(String schema) {
    return "{get: {summary: S, responses: {200: {content: {application/json: {schema: %s}}}}}}"
        .formatted(schema.replaceAll("@(\\w+)", "{\\$ref: '#/components/schemas/$1'}"));
  }

  private String shape(String schema, String schemas) {
    String components = schemas.replaceAll("@(\\w+)", "{\\$ref: '#/components/schemas/$1'}");
    api.load("3.1.0", "/x: " + answering(schema), "components: {schemas: {" + components + "}}");
    assertThat(api.notes()).isEmpty();
    return api.tool().resultShape().orElse("none");
  }

  private static String repeated(int count, String format) {
    return IntStream.range(0, count)
        .mapToObj(i -> format.formatted(i, i + 1))
        .collect(Collectors.joining(", "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          {type: array, items: {required: [id], properties: {id: {type: integer, description: D}, user: @User}}} => {id: number; user?: {login: string}}[]
          {properties: {a-b: {}, '1': {type: boolean}, 'q"': {type: object}}} => {"a-b"?: unknown; "1"?: boolean; "q\\""?: object}
          {type: array, items: {type: [string, 'null']}} => (string | null)[]
          {allOf: [@User], nullable: true} => {login: string} | null
          {type: string, enum: [open, closed]} => "open" | "closed"
          {type: integer, enum: [1, 2, 3, 4, 5, 6, 7, 8, 9]} => number
          {additionalProperties: @User} => {[key: string]: {login: string}}
          {allOf: [@User, {properties: {id: {const: 1}, login: {description: D}}}]} => {login: string; id?: 1}
          {oneOf: [@User, {type: array, items: @User}, {type: 'null'}]} => {login: string} | {login: string}[] | null
          {properties: {id: {type: number}}, anyOf: [@User, {required: [id]}]} => {id?: number; login?: string}
          {properties: {id: {type: string, readOnly: true}, pin: {writeOnly: true}}} => {id?: string}
          {properties: {a: @Gone}} => {a?: unknown}
          @Tree => {children?: object[]; parent?: object}
          @Nest => unknown[]
          @Loop => none
          {} => none
          """)
  void schemaIsWrittenAsATypeScriptType(String schema, String type) {
    String schemas =
        """
        User: {required: [login], properties: {login: {type: string}}}, Loop: @Loop,
          Tree: {properties: {children: {type: array, items: @Tree}, parent: {allOf: [@Tree]}}},
          Nest: {type: array, items: @Nest}""";
    assertThat(shape(schema, schemas)).isEqualTo(type);
  }

  @Test
  void firstSuccessWithAJsonSchemaIsDescribedAndNeverEnforced() {
    api.load(
        """
        /x: {get: {responses: {400: {content: {application/json: {schema: {type: string}}}}, 204: {},
          200: {content: {text/csv: {schema: {type: string}}}},
          201: {content: {'*/*': {schema: {type: integer}}}}}}}""");
    assertThat(api.tool().resultShape()).contains("number");
    api.server.replies(Reply.of(200, "[true]", "Content-Type: application/json"));
    assertThat(api.call("{}").text()).isEqualTo("[true]");
  }

  @Test
  void topLevelFieldsSurviveTheCut() {
    String shape =
        shape(
            "{properties: {" + repeated(30, "top%d: @Wide") + "}}",
            "Wide: {properties: {" + repeated(20, "inner%d: @Wide") + "}}");
    assertThat(shape).startsWith("{top0?: {inner0?: object;").endsWith("top29?: object}");
    assertThat(shape.length()).isBetween(1_200, 1_500);
  }

  @Test
  void objectThatIsTooWideShowsWhatFitsAndLinksLast() {
    String fields = repeated(200, "a%d_url: {type: string}") + ", stars: {type: integer}";
    assertThat(shape("{properties: {items: {items: {properties: {" + fields + "}}}}}", ""))
        .startsWith("{items?: {a0_url?: string;")
        .endsWith("stars?: number; [key: string]: unknown}[]}")
        .hasSizeLessThanOrEqualTo(1_500);
  }

  @Test
  void linksGiveWayToTheObjectsBesideThem() {
    String user = "User: {properties: {login: {}, " + repeated(60, "a%d_url: {}") + "}}";
    assertThat(shape("{properties: {user: @User, owner: @User}}", user))
        .isEqualTo(
            "{user?: {login?: unknown; [key: string]: unknown};"
                + " owner?: {login?: unknown; [key: string]: unknown}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "S%d: {properties: {a: @S%2$d, b: @S%2$d}}",
        "S%d: {oneOf: [{items: @S%2$d}, {items: {items: @S%2$d}}, {properties: {a: @S%2$d}}]}",
        "S%d: {allOf: [@S%2$d, @S%2$d], properties: {p%2$d: @S0}}",
        "S%d: @S%2$d"
      })
  void endlessSchemaIsBounded(String link) {
    assertThat(shape("@S0", repeated(2_000, link))).hasSizeLessThanOrEqualTo(1_500);
  }

  @Test
  void equalShapesShareOneString() {
    String item = answering("{properties: {id: {type: integer}}}");
    List<Tool> tools = api.load("/a: " + item + ", /b: " + item).imported.connector().tools();
    assertThat(tools.get(0).resultShape().orElseThrow())
        .isSameAs(tools.get(1).resultShape().orElseThrow());
  }

  @Test
  void brokenFileThatOnlyAResponseNeedsCostsOnlyTheShape(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("broken.json"), "{");
    String document = Api.document("3.1.0", "/x: " + answering("{$ref: broken.json}"), "");
    api.register(api.importer().read(Files.writeString(folder.resolve("api.yaml"), document)));
    assertThat(api.tool().resultShape()).isEmpty();
  }
}
