package dev.toolrack;

import static dev.toolrack.Samples.javaTool;
import static dev.toolrack.Samples.names;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DefinitionTest {
  private static final String FULL =
      """
      {
        "name": "lookup_order",
        "description": "Größe, 注文 and 🧾",
        "type": "http",
        "inputSchema": {"type": "object", "properties": {"n": {"maximum": 9007199254740993}}},
        "outputSchema": {"type": "object"},
        "configuration": {"http": {"url": "https://shop.example/orders", "ratio": 0.10}},
        "isEnabled": false,
        "tags": ["orders", "billing"],
        "version": "2.10.0",
        "capability": "order-lookup",
        "sideEffect": "destructive"
      }
      """;

  @TempDir Path folder;

  @Test
  void everyFieldIsReadAndWrittenBack() {
    Tool tool = Tool.fromJson(FULL);

    assertThat(tool.name()).isEqualTo("lookup_order");
    assertThat(tool.description()).isEqualTo("Größe, 注文 and 🧾");
    assertThat(tool.type()).contains("http");
    assertThat(tool.isEnabled()).isFalse();
    assertThat(tool.tags()).containsExactly("orders", "billing");
    assertThat(tool.version()).isEqualTo("2.10.0");
    assertThat(tool.capability()).contains("order-lookup");
    assertThat(tool.sideEffect()).isEqualTo(SideEffect.DESTRUCTIVE);
    assertThat(tool.toJson())
        .isEqualTo(Json.write(Json.parse(FULL)))
        .contains("0.10", "9007199254740993");
    assertThat(Tool.fromJson(tool.toJson())).isEqualTo(tool).hasSameHashCodeAs(tool);
    assertThat(tool.toBuilder().build()).isEqualTo(tool);
    assertThat(tool.toBuilder().version("2.10.1").build()).isNotEqualTo(tool);
  }

  @Test
  void aNameAloneIsAJavaToolWithoutParameters() {
    Tool tool = Tool.fromJson(Map.of("name", "ping"));

    assertThat(tool.type()).isEmpty();
    assertThat(tool.isEnabled()).isTrue();
    assertThat(tool.version()).isEqualTo("1.0.0");
    assertThat(tool.inputSchema().toJson()).isEqualTo("{\"type\":\"object\",\"properties\":{}}");
  }

  @Test
  void aTreeIsCopied() {
    JsonNode tree = Json.parse(FULL);
    Tool tool = Tool.fromJson(tree);
    ((ObjectNode) tree.at("/configuration/http")).removeAll();
    ((ObjectNode) tree.get("inputSchema")).removeAll();

    assertThat(tool).isEqualTo(Tool.fromJson(FULL));
  }

  @Test
  void snakeCaseInputSchemaIsAnAlias() {
    assertThat(Tool.fromJson(FULL.replace("inputSchema", "input_schema")))
        .isEqualTo(Tool.fromJson(FULL));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      "descripton":"x"                   | descripton is not a known field. Did you mean description?
      "enabled":true                     | enabled is not a known field. Did you mean isEnabled?
      "zzz":1                            | zzz is not a known field. The fields are name, title,
      "description":1                    | description must be a string.
      "isEnabled":"yes"                  | isEnabled must be true or false.
      "tags":["a",1]                     | tags must be an array of strings.
      "version":"01.0.0"                 | version must be three numbers without leading zeros
      "capability":"Order Lookup"        | capability must be a lower-case name
      "sideEffect":"readonly"            | sideEffect must be none, read-only, idempotent-write,
      "type":"HTTP"                      | type must be the lower-case name of a target
      "configuration":{"http":{}}        | type is missing. Add "type": "http"
      "type":"http","configuration":{"url":"x"} | configuration.url is not a known field. A tool of type http
      "type":"http","configuration":{"http":1}  | configuration.http must be an object.
      "inputSchema":{},"input_schema":{} | input_schema means the same as inputSchema. Keep one
      "inputSchema":{"type":"objct"}     | inputSchema
      "outputSchema":{"required":1}      | outputSchema
      """)
  void aBrokenFieldIsRefusedWithToolFieldAndFix(String field, String message) {
    assertThatThrownBy(() -> Tool.fromJson("{\"name\":\"t\"," + field + "}"))
        .isInstanceOf(DefinitionException.class)
        .hasMessageStartingWith("tool \"t\": " + message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1st", "-a", "a b", "a.b", "café", "a\n"})
  void aNameThatSomeModelApiRefusesIsRefused(String name) {
    assertThatThrownBy(() -> Tool.fromJson(Map.of("name", name)))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining("name must be 1 to 64 ASCII letters")
        .hasMessageNotContaining("\n");
  }

  @Test
  void aNameMayHave64Characters() {
    assertThat(javaTool("a".repeat(64)).name()).hasSize(64);
    assertThatThrownBy(() -> javaTool("a".repeat(65))).isInstanceOf(DefinitionException.class);
  }

  @Test
  void aDuplicateKeyIsRefusedAtItsOwnLine() {
    assertThatThrownBy(() -> Tool.fromJson("{\"name\":\"t\",\"tags\":[],\n\"tags\":[\n\"a\"\n]}"))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining("duplicate key \"tags\" at line 2, column 1");
  }

  @Test
  void aTargetGivesTheSideEffectThatADefinitionLeavesOut() {
    Target reader =
        new Target() {
          @Override
          public String type() {
            return "sql";
          }

          @Override
          public ToolHandler bind(Tool tool) {
            return call -> ToolResult.text(call.tool().sideEffect().name());
          }

          @Override
          public SideEffect defaultSideEffect(Tool tool) {
            return SideEffect.READ_ONLY;
          }
        };
    Store store = Store.inMemory();
    Tool silent = Tool.builder("silent").target("sql", "{}").build();
    Tool stated =
        silent.toBuilder().name("stated").sideEffect(SideEffect.NON_IDEMPOTENT_WRITE).build();
    Toolrack.Builder racks = Toolrack.builder().target(reader).store(store);
    Toolrack first = racks.build();
    first.tools().registerAll(List.of(silent, stated));

    assertThat(silent.sideEffect()).isEqualTo(SideEffect.NON_IDEMPOTENT_WRITE);
    for (Toolrack rack : List.of(first, racks.build())) {
      assertThat(rack.view().list())
          .extracting(ToolDescriptor::sideEffect)
          .containsExactly(SideEffect.READ_ONLY, SideEffect.NON_IDEMPOTENT_WRITE);
      assertThat(rack.view().call("silent", "{}").text()).isEqualTo("READ_ONLY");
      assertThat(rack.tools().list()).containsExactly(silent, stated);
    }
  }

  @ParameterizedTest
  @EnumSource(SideEffect.class)
  void aStatedSideEffectSurvivesJson(SideEffect stated) {
    Tool tool = Tool.builder("t").sideEffect(stated).build();

    assertThat(Tool.fromJson(tool.toJson()).sideEffect()).isEqualTo(stated);
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-16LE,false"})
  void aFileWithCrlfReadsLikeACleanOneInAnyUnicodeEncoding(String charset, boolean bom)
      throws IOException {
    Path file = folder.resolve("tool.json");
    Files.writeString(
        file, (bom ? "\uFEFF" : "") + FULL.replace("\n", "\r\n"), Charset.forName(charset));

    assertThat(Tool.read(file)).containsExactly(Tool.fromJson(FULL));
  }

  @Test
  void textThatKeptItsByteOrderMarkReadsLikeCleanText() {
    assertThat(Tool.fromJson("\uFEFF" + FULL)).isEqualTo(Tool.fromJson(FULL));
  }

  @Test
  void aLatin1FileIsRefusedWithItsCause() throws IOException {
    Path file = folder.resolve("latin.json");
    Files.writeString(file, "{\"name\":\"t\",\"description\":\"café au lait\"}", ISO_8859_1);

    assertThatThrownBy(() -> Tool.read(file))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContainingAll("latin.json", "UTF-8", "line 1");
  }

  @Test
  void aFileMayHoldManyAndABrokenOneIsNamed() throws IOException {
    Path file =
        Files.writeString(folder.resolve("many.json"), "[{\"name\":\"b\"},{\"name\":\"a\"}]");
    assertThat(names(Tool.read(file))).containsExactly("b", "a");

    Files.writeString(file, "[{\"name\":\"b\"},{\"description\":\"a\"}]");
    assertThatThrownBy(() -> Tool.read(file))
        .hasMessage(file + ": definition 2: name is missing. Add it as a string.");
  }

  @Test
  void anEmptyMissingOrHugeFileIsNamed() throws IOException {
    Path file = folder.resolve("odd.json");
    assertThatThrownBy(() -> Tool.read(file))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("odd.json");

    Files.createFile(file);
    assertThatThrownBy(() -> Tool.read(file)).hasMessageContainingAll("odd.json", "empty");

    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength((64 << 20) + 1);
    }
    assertThatThrownBy(() -> Tool.read(file)).hasMessageContainingAll("odd.json", "64 MiB");
  }

  @Test
  void anArrayWhereOneIsExpectedPointsToTheListReader() {
    assertThatThrownBy(() -> Tool.fromJson("[" + FULL + "]"))
        .hasMessageContaining("Tool.listFromJson");
    assertThat(Tool.listFromJson("[" + FULL + "]")).isEqualTo(Tool.listFromJson(FULL)).hasSize(1);
  }
}
