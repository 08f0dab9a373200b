package dev.toolrack.js;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Connector;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import dev.toolrack.script.ScriptSource;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.ThrowableAssertAlternative;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CodeConnectorTest {
  private static final String SHIPPING =
      """
      /**
       * Returns the postage of
       * one parcel, in €.
       *
       * @param {object} args
       * @param {number} args.kilograms - The parcel's weight
       * @param {'home'|'abroad'} [args.zone='home'] Where it goes
       * @returns {number}
       */
      function main(args) {
        return args.kilograms * (args.zone === 'home' ? 2 : 5);
      }
      """;

  private static final JavaScriptTarget TARGET =
      JavaScriptTarget.builder().maxWorkers(1).timeout(Duration.ofMinutes(1)).build();

  @AutoClose private static final Toolrack RACK = Toolrack.builder().target(TARGET).build();

  @TempDir private Path folder;

  @Test
  void fileGivesTheNamesTheDescriptionAndTheSchema() throws IOException {
    Path file = Files.writeString(folder.resolve("calculate-shipping.js"), SHIPPING);
    Connector connector = TARGET.connector(ScriptSource.read(file));
    RACK.connectors().register(connector);

    Tool tool = connector.tools().get(0);
    assertThat(connector.slug()).isEqualTo("calculate-shipping");
    assertThat(tool.description()).isEqualTo("Returns the postage of one parcel, in €.");
    assertThat(schemaOf(SHIPPING).get("properties"))
        .isEqualTo(
            Json.parse(
                """
                {"kilograms": {"type": "number", "description": "The parcel's weight"},
                 "zone": {"type": "string", "enum": ["home", "abroad"],
                          "description": "Where it goes", "default": "home"}}
                """));
    assertThat(RACK.view().call("calculate_shipping", "{\"kilograms\":3}").text()).isEqualTo("6");
    assertThat(RACK.view().call("calculate_shipping", "{}").verdict())
        .isEqualTo(Verdict.INVALID_ARGUMENTS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void textAndFileGiveTheSameConnectorHoweverTheyWereSaved(String lineEnd) throws IOException {
    String saved = "\uFEFF" + SHIPPING.replace("\n", lineEnd);
    Connector clean = TARGET.connector(ScriptSource.of("ship.js", SHIPPING));

    assertThat(TARGET.connector(ScriptSource.of("C:\\tools\\ship.JS", saved))).isEqualTo(clean);
    Path file = Files.writeString(folder.resolve("ship.js"), saved);
    assertThat(TARGET.connector(ScriptSource.read(file))).isEqualTo(clean);
  }

  @ParameterizedTest
  @CsvSource({
    "calculateShipping.mjs, calculate-shipping, calculate_shipping",
    "../Menu Café (2).js, menu-cafe-2, menu_cafe_2",
    "3d_price.v2.js, 3d-price-v2, _3d_price_v2"
  })
  void anyFileNameGivesLegalNames(String fileName, String slug, String tool) {
    Connector connector = TARGET.connector(ScriptSource.of(fileName, "return 1;"));
    assertThat(connector.slug()).isEqualTo(slug);
    assertThat(connector.tools().get(0).name()).isEqualTo(tool);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "return args.n * 2;",
        "function main(args) { return args.n * 2; }",
        "#!/usr/bin/env node\nexport default async function main({ n }) { return n * 2; }",
        "export const main = input => input.n * 2;",
        "export const two = 2;\nfunction main({ n }) { return n * two; }\nexport { main };",
        "function main({ n }) { return n * 2; }\nmodule.exports = { main };",
        "/** Adds. @param {number} a */\nfunction add(a) { return a + a; }\nreturn add(args.n);",
        "const main = async (input) => input.n * 2;\nreturn main(args);"
      })
  void bareFileRegistersAndRuns(String code) {
    RACK.connectors().register(TARGET.connector(ScriptSource.of("x.js", code).withName("Twice")));
    try {
      assertThat(RACK.view().call("twice", "{\"n\":21}").text()).isEqualTo("42");
    } finally {
      RACK.connectors().remove("twice");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/** Doubles. @param {number} n */\nreturn args.n * 2;",
        "/** Doubles. @param {number} n */\nfunction twice({ n }) {}\nreturn twice(args);",
        "/** Doubles. @param {number} n */\nfunction twice(n) {}\nreturn twice(args.n);",
        "/** Doubles.\n @param {number} params.n */\nreturn params.n * 2;",
        "/** Doubles.\n @param {{n: number}} input */\nfunction main(input) {}",
        "/** @license MIT */\n'use strict';\n/** Doubles. @param {number} n */\nreturn 1;",
        "/** Helps. @param {string} s */\nfunction help(s) {}\n"
            + "/** Doubles. @param {number} n */\nconst main = ({ n }) => n * 2;"
      })
  void everyUsualWayOfDocumentingGivesTheSameTool(String code) {
    assertThat(toolOf(code).description()).isEqualTo("Doubles.");
    assertThat(schemaOf(code).get("properties")).hasToString("{\"n\":{\"type\":\"number\"}}");
    assertThat(schemaOf(code).get("required")).hasToString("[\"n\"]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      value = {
        "{string[]} v; {'type':'array','items':{'type':'string'}}",
        "{Array.<int>} v; {'type':'array','items':{'type':'integer'}}",
        "{?boolean} v; {'type':['boolean','null']}",
        "{Object<string, number>} v; {'type':'object','additionalProperties':{'type':'number'}}",
        "{string} [v=007]; {'type':'string','default':'007'}",
        "{number} [v=7]; {'type':'number','default':7}",
        "{object[]} v @param {string=} v[].sku;"
            + " {'type':'array','items':{'type':'object','properties':{'sku':{'type':'string'}}}}",
        "{*} v; {}"
      })
  void typeBecomesASchema(String parameter, String schema) {
    assertThat(schemaOf("/** @param " + parameter + " */ return 1;").at("/properties/v"))
        .isEqualTo(Json.parse(schema.replace('\'', '"')));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "/** @param {Date} when */; the type {Date} has no JSON form",
        "/** @param {number n */; does not close",
        "/** @param {number} [n=many] */; the default many",
        "/** @param {number} n @param {string} n */; twice",
        "function main(a, b) {}; main gets one object",
        "/** Adds. */ function add({a, b}) {}; nothing calls add. Name it main."
      })
  void documentationThatCannotBeReadIsRefusedWithItsLine(String code, String reason) {
    refusalOf(() -> toolOf("\n" + code)).withMessageContainingAll("tool.js: line 2", reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"function", "export function", "export default async function"})
  void mainMayStandOnTheLineOfItsComment(String words) {
    Tool tool = toolOf("/** Says hello. */ " + words + " main() { return 'hello'; }");
    assertThat(tool.description()).isEqualTo("Says hello.");
    assertThat(tool.toJson()).doesNotContain("export");
  }

  @Test
  void anImportIsRefusedWithTheFix() {
    refusalOf(() -> RACK.tools().register(toolOf("import fs from 'fs';")))
        .withMessageContaining("line 1: a script is not a module");
  }

  @Test
  void anErrorInTheResultAndFormattedConsoleOutputKeepTheirText() {
    RACK.tools()
        .register(
            toolOf(
                "console.error('%s=%d', 'a', 3, '%s'); console.table([1]); console.log('5%d');"
                    + " return {error: new RangeError('far')};"));
    ToolResult result = RACK.view().call("tool", "{}");
    RACK.tools().remove("tool");
    assertThat(result.text()).isEqualTo("{\"error\":\"RangeError: far\"}");
    assertThat(result.diagnostics().lines()).containsExactly("a=3 %s", "[1]", "5%d");
  }

  @Test
  void schemaBesideTheFileReplacesItsParameters() throws IOException {
    String schema = "{\"type\":\"object\",\"properties\":{\"when\":{\"type\":\"string\"}}}";
    Files.writeString(folder.resolve("due.schema.json"), "\uFEFF" + schema);
    Path file = Files.writeString(folder.resolve("due.js"), "/** Due. @param {Date} when */");

    Tool tool = TARGET.connector(ScriptSource.read(file)).tools().get(0);
    assertThat(tool.inputSchema()).isEqualTo(InputSchema.fromJson(schema));
    assertThat(tool.description()).isEqualTo("Due.");
  }

  @Test
  void aSecondFileOfTheSameNameNeedsANameOfItsOwn() throws IOException {
    Path first = Files.createDirectory(folder.resolve("tax")).resolve("index.js");
    Path second = Files.createDirectory(folder.resolve("postage")).resolve("index.js");
    TARGET.connector(ScriptSource.read(Files.writeString(first, "return 1;")));
    ScriptSource other = ScriptSource.read(Files.writeString(second, "return 2;"));

    refusalOf(() -> TARGET.connector(other)).withMessageContainingAll(first.toString(), "withName");
    assertThat(TARGET.connector(other.withName("postage")).slug()).isEqualTo("postage");
    ScriptSource edited = ScriptSource.read(Files.writeString(first, "return 3;"));
    assertThat(TARGET.connector(edited).slug()).isEqualTo("index");
    Files.delete(first);
    assertThat(TARGET.connector(other).slug()).isEqualTo("index");
  }

  @Test
  void fileInAnotherEncodingIsRefusedByName() throws IOException {
    for (Charset charset : List.of(ISO_8859_1, UTF_16, UTF_16LE)) {
      Path file = Files.writeString(folder.resolve("old.js"), "return 'café';", charset);
      refusalOf(() -> ScriptSource.read(file)).withMessageContainingAll("old.js", "UTF-8");
    }
  }

  @Test
  void whatIsNoJavaScriptToolIsRefused() {
    refusalOf(() -> ScriptSource.of("a\u001b.ts", "1")).withMessageStartingWith("a?.ts: the name");
    refusalOf(() -> toolOf(" \n")).withMessageContaining("is empty");
    refusalOf(() -> toolOf("1".repeat(3 << 20))).withMessageContaining("2 MiB");
    refusalOf(() -> TARGET.connector(ScriptSource.of("a.py", "1")))
        .withMessageContaining("is a python file");
    refusalOf(() -> TARGET.connector(ScriptSource.of("運賃.js", "1")))
        .withMessageContaining("Give the tool a name");
  }

  private static Tool toolOf(String code) {
    return TARGET.connector(ScriptSource.of("tool.js", code)).tools().get(0);
  }

  private static JsonNode schemaOf(String code) {
    return Json.parse(toolOf(code).inputSchema().toJson());
  }

  private static ThrowableAssertAlternative<DefinitionException> refusalOf(Runnable action) {
    return assertThatExceptionOfType(DefinitionException.class).isThrownBy(action::run);
  }
}
