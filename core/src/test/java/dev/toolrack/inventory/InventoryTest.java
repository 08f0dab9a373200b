package dev.toolrack.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.groups.Tuple.tuple;

import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.Parameter;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.Toolrack;
import dev.toolrack.inventory.InventoryChange.Kind;
import dev.toolrack.json.Json;
import dev.toolrack.text.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InventoryTest {
  private static final String DIGEST = "sha256:" + "0".repeat(64);

  static Inventory of(Tool... tools) {
    try (Toolrack rack = Toolrack.builder().build()) {
      for (Tool tool : tools) {
        rack.tools()
            .register(
                tool,
                call -> {
                  throw new AssertionError("an inventory runs no tool");
                });
      }
      return Inventory.of(rack.view(), "shop.example");
    }
  }

  private static Tool.Builder tool(String name) {
    return Tool.builder(name);
  }

  private static String record(String name, String version) {
    return "{\"capability_class\":\"capability:a.b/c\",\"schema_digest\":\"%s\",\"side_effect_class\":\"none\",\"tool_id\":\"tool:a.b/%s\",\"version\":\"%s\"}"
        .formatted(DIGEST, name, version);
  }

  private static String text(String... records) {
    return "{\"schema_version\":\"openmed.agent.tool_inventory.v1\",\"tools\":["
        + String.join(",", records)
        + "]}";
  }

  @Test
  void writesCanonicalJsonAndATable() {
    Inventory inventory = of(tool("lookup_order").sideEffect(SideEffect.READ_ONLY).build());
    // sha256sum of {"input":{"properties":{},"type":"object"},"output":null}
    String digest = "sha256:93c97dcbc49a46a59947907c54efe71d43900bbee809ce22844bc36166038ded";

    assertThat(inventory.toJson())
        .isEqualTo(
            text(
                "{\"capability_class\":\"capability:shop.example/java\",\"schema_digest\":\""
                    + digest
                    + "\",\"side_effect_class\":\"read-only\",\"tool_id\":\"tool:shop.example/lookup-order\",\"version\":\"1.0.0\"}"));
    assertThat(inventory.toMarkdown().lines())
        .containsExactly(
            "| Tool | Version | Capability | Side effect | Schema digest |",
            "|---|---|---|---|---|",
            "| `tool:shop.example/lookup-order` | `1.0.0` | `capability:shop.example/java` | `read-only` | `"
                + digest
                + "` |");
    assertThat(inventory.records().get(0).sideEffect()).isEqualTo(SideEffect.READ_ONLY);
    assertThat(Inventory.fromJson(inventory.toJson())).isEqualTo(inventory);
    assertThat(of().toJson()).isEqualTo(text());
  }

  @Test
  void canonicalTextSortsByCodePointAndEscapesWhatIsNotPrintableAscii() {
    assertThat(
            CanonicalJson.write(
                Json.parse("{\"😀\":1.50,\"\uFF5E\":1e2,\"b\":[\"é\\n\\u007f\\\"\",true,null]}")))
        .isEqualTo(
            "{\"b\":[\"\\u00e9\\n\\u007f\\\"\",true,null],\"\\uff5e\":100,\"\\ud83d\\ude00\":1.5}");
  }

  @Test
  void orderOfASchemasKeysDoesNotChangeItsDigest() {
    assertThat(
            of(
                tool("a")
                    .inputSchema(InputSchema.fromJson("{\"properties\":{},\"type\":\"object\"}"))
                    .build()))
        .isEqualTo(of(tool("a").build()));
  }

  @Test
  void namesThatMapAlikeAreToldApart() {
    String long63 = "_" + "a".repeat(62);
    Inventory inventory =
        of(
            Stream.of("get-x", "get_x", "Get_X", "_y", long63 + "1", long63 + "2")
                .map(name -> tool(name).build())
                .toArray(Tool[]::new));

    assertThat(inventory.records())
        .map(
            record ->
                record
                    .toolId()
                    .replace("tool:shop.example/", "")
                    .replaceAll("-[0-9a-f]{8}$", "-HASH"))
        .containsExactly(
            "get-x",
            "get-x-HASH",
            "get-x-HASH",
            "tool-" + "a".repeat(50) + "-HASH",
            "tool-" + "a".repeat(50) + "-HASH",
            "tool-y");
    assertThat(Inventory.fromJson(inventory.toJson())).isEqualTo(inventory);
  }

  @Test
  void aNameThatEqualsAnothersHashedNameStaysDistinct() {
    String taken = "a-b-" + Hashes.sha256("a_b").substring(0, 8);
    assertThat(of(tool("a-b").build(), tool("a_b").build(), tool(taken).build()).records())
        .map(InventoryRecord::toolId)
        .hasSize(3)
        .doesNotHaveDuplicates()
        .contains("tool:shop.example/" + taken);
  }

  @ParameterizedTest
  @CsvSource({
    "order_lookup, capability:shop.example/order-lookup",
    "read@2.0.1, capability:shop.example/read@2.0.1",
    "capability:other.example/read, capability:other.example/read"
  })
  void aStatedCapabilityIsQualified(String stated, String expected) {
    assertThat(of(tool("a").capability(stated).build()).records().get(0).capabilityClass())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "shop", "Shop.example", "shop.example/a", "-a.b", "a..b", "a.b\n"})
  void aWrongNamespaceIsRefused(String namespace) {
    try (Toolrack rack = Toolrack.builder().build()) {
      assertThatThrownBy(() -> Inventory.of(rack.view(), namespace))
          .hasMessageContaining("the namespace must be two or more");
    }
  }

  @Test
  void recordsAreOrderedByIdAndThenNumerically() {
    String huge = "1" + "0".repeat(40) + ".0.0";
    assertThat(
            Inventory.fromJson(
                    text(
                        record("b", "1.0.0"),
                        record("a", huge),
                        record("a", "1.10.0"),
                        record("a", "1.9.0")))
                .toJson())
        .isEqualTo(
            text(
                record("a", "1.9.0"),
                record("a", "1.10.0"),
                record("a", huge),
                record("b", "1.0.0")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "tool:a.b/x | tool:a.b/MARKER | tools[0].tool_id must be",
        "tool:a.b/x | tool:a.b/x@1.0.0 | tools[0].tool_id must be",
        "tool:a.b/x | tool:a.b/x\\n | tools[0].tool_id must be",
        "1.0.0 | 01.0.0 | tools[0].version must be",
        "\"1.0.0\" | 1 | tools[0].version must be",
        "capability:a.b/c | capability:MARKER/c | tools[0].capability_class must be",
        "none | MARKER | tools[0].side_effect_class must be one of none, read-only",
        "sha256:0 | sha256:A | tools[0].schema_digest must be",
        "\"version\" | \"MARKER\" | tools[0] lacks the field version",
        "\"version\" | \"MARKER\":1,\"version\" | tools[0] must have no field but tool_id",
        "\"tools\" | \"MARKER\":1,\"tools\" | the text must have no field but schema_version, tools",
        "\"tools\" | \"MARKER\":1,\"MARKER\":1,\"tools\" | the text is not valid JSON",
        "v1 | MARKER | schema_version must be",
        "\"none\" | MARKER | the text is not valid JSON"
      })
  void aFaultIsRefusedByItsFieldAndNeverItsValue(String right, String wrong, String message) {
    String json = text(record("x", "1.0.0")).replace(right, wrong);
    assertThatThrownBy(() -> Inventory.fromJson(json))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("MARKER")
        .hasNoCause();
  }

  @Test
  void repeatedAndTooManyRecordsAreRefused() {
    assertThatThrownBy(
            () ->
                Inventory.fromJson(
                    text(
                        record("x", "1.0.0"), record("x", "1.0.0").replace("none", "destructive"))))
        .hasMessageContaining("repeats a pair");
    String[] many =
        IntStream.rangeClosed(0, 10_000)
            .mapToObj(i -> record("x" + i, "1.0.0"))
            .toArray(String[]::new);
    assertThatThrownBy(() -> Inventory.fromJson(text(many))).hasMessageContaining("at most 10000");
    assertThat(Inventory.fromJson(text(Arrays.copyOf(many, 10_000))).records()).hasSize(10_000);
  }

  @Test
  void aFileAsAnEditorSavesItReadsTheSame(@TempDir Path folder) throws IOException {
    Inventory inventory = of(tool("a").build());
    String saved = "\uFEFF" + inventory.toJson().replace(",", ",\r\n  ") + "\r\n";
    assertThat(Inventory.read(Files.writeString(folder.resolve("i.json"), saved)))
        .isEqualTo(inventory);
  }

  @Test
  void changesNameEachToolAndWhatDiffers() {
    InputSchema other = InputSchema.builder().optional("n", Parameter.integer()).build();
    Inventory before =
        of(
            tool("gone").build(),
            tool("in").build(),
            tool("out").build(),
            tool("risk").build(),
            tool("same").description("Old").build());
    Inventory after =
        of(
            tool("fresh").build(),
            tool("in").inputSchema(other).build(),
            tool("out").outputSchema(other).version("2.0.0").build(),
            tool("risk").sideEffect(SideEffect.DESTRUCTIVE).capability("wipe").build(),
            tool("same").description("New").build());

    assertThat(after.changesSince(before))
        .map(change -> change.toolId().replace("tool:shop.example/", ""), InventoryChange::kind)
        .containsExactly(
            tuple("fresh", Kind.ADDED),
            tuple("gone", Kind.REMOVED),
            tuple("in", Kind.SCHEMA),
            tuple("out", Kind.VERSION),
            tuple("out", Kind.SCHEMA),
            tuple("risk", Kind.CAPABILITY),
            tuple("risk", Kind.SIDE_EFFECT));
    assertThat(after.changesSince(before))
        .last()
        .hasToString(
            "tool:shop.example/risk: side_effect_class changed from non-idempotent-write to destructive");
    assertThat(after.changesSince(after)).isEmpty();
  }

  @Test
  void aSecondVersionOfAToolIsAnAddition() {
    assertThat(
            Inventory.fromJson(text(record("a", "1.0.0"), record("a", "2.0.0")))
                .changesSince(Inventory.fromJson(text(record("a", "1.0.0")))))
        .singleElement()
        .satisfies(
            change -> {
              assertThat(change.before()).isEmpty();
              assertThat(change.after()).map(InventoryRecord::version).contains("2.0.0");
            });
  }
}
