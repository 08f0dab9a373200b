package dev.toolrack.rackfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.Tool;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest extends Checkout {
  private static final String CLEAN =
      """
      tools:
        - name: a
          description: "Größe\\nin two lines\\n"
          type: http
          configuration: {http: {method: GET, url: "https://shop.example"}}
      toolsets:
        all: {tools: [a]}
      """;

  private static final String UNTIDY =
      """
      # The shop's tools
      ---
      x-http: &http
        type: http
        description: overruled
        configuration:
          http: {method: GET, url: "https://shop.example"}  # ${NOT_A_VARIABLE}
      scripts:
      apis: []
      mcpServers:
        # - name: Docs
      tools:
      - <<: *http
        name: &first a
        description: |
          Größe
          in two lines

      toolsets:
        all:
          connectors:
          tools: [*first]
      ...
      """;

  static Stream<byte[]> sameFiles() {
    return Stream.of(
        UNTIDY.getBytes(UTF_8),
        ("\uFEFF" + UNTIDY.replace("\n", "\r\n")).getBytes(UTF_8),
        ("\uFEFF" + UNTIDY).getBytes(StandardCharsets.UTF_16LE));
  }

  @ParameterizedTest
  @MethodSource("sameFiles")
  void aFileAsPeopleSaveItIsTheCleanOne(byte[] bytes) throws IOException {
    assertThat(apply(CLEAN)).hasSize(2);
    Path file = Files.write(folder.resolve("rack.yaml"), bytes);

    assertThat(RackFile.at(file).prune(true).apply(rack)).hasToString("no changes");
  }

  @Test
  void anotherEncodingIsNamed() throws IOException {
    Path file =
        Files.write(folder.resolve("rack.yaml"), UNTIDY.getBytes(StandardCharsets.ISO_8859_1));
    assertThat(refusal(RackFile.at(file)))
        .isEqualTo("rack.yaml is not UTF-8 text. Save it as UTF-8.");
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        Arguments.of("# hi\ntoolset:\n  a: {}", "rack.yaml:2: ", "toolsets"),
        Arguments.of("# nothing", "rack.yaml:1: ", "the file is empty"),
        Arguments.of("id:\u00a0a\ntools:", "rack.yaml is not", "no-break space"),
        Arguments.of("- a", "rack.yaml:1: ", "a mapping of sections"),
        Arguments.of(SPEC, "rack.yaml:1: ", "describes an API"),
        Arguments.of("tools: a.json", "rack.yaml:1: ", "array"),
        Arguments.of("tools:\n  - gone.json", "rack.yaml:2: ", "there is no file gone.json"),
        Arguments.of("tools:\n" + tool("a") + "  -", "rack.yaml:3: ", "tools[1]"),
        Arguments.of("tools:\n\t- a", "rack.yaml is not", "line 2"),
        Arguments.of("tools:\ntools:", "rack.yaml is not", "\"tools\" is repeated at line 2"),
        Arguments.of("tools:\n" + tool("a") + tool("a"), "rack.yaml:3: ", "is also at rack.yaml:2"),
        Arguments.of("tools:\n  - name: a", "rack.yaml:2: ", "type is missing"),
        Arguments.of(
            "tools:\n  - name: a\n    descripton: b", "rack.yaml:3: ", "Did you mean description?"),
        Arguments.of(
            "tools:\n  - name: a\n    type: http\n    configuration:\n      http:\n        url: https://a.example\n        method: FETCH",
            "rack.yaml:7: ",
            "configuration.http.method"),
        Arguments.of(
            "toolsets:\n  a:\n    mode: list\n    approve: yes", "rack.yaml:4: ", "writes"),
        Arguments.of("toolsets:\n  a:\n    overrides: [b]", "rack.yaml:3: ", "object"),
        Arguments.of("toolsets:\n  a:\n    approve:", "rack.yaml:3: ", "approve"),
        Arguments.of("toolsets:\n  a:\n    name: b", "rack.yaml:3: ", "name differs"),
        Arguments.of("toolsets:\n  a:\n  b c:", "rack.yaml:3: ", "name"),
        Arguments.of(
            "apis:\n  - name: A", "rack.yaml:2: ", "exactly one of spec, url and document"),
        Arguments.of(
            "apis:\n  - name: A\n    spec: https://a.example", "rack.yaml:3: ", "write url"),
        Arguments.of("apis:\n  - name: A\n    spec: rack.yaml", "rack.yaml:2: ", "is not OpenAPI"),
        Arguments.of(
            "apis:\n  - name: A\n    spec: a\n    methods:\n    # - GET",
            "rack.yaml:4: ",
            "methods"),
        Arguments.of(
            "apis:\n  - name: A\n    spec: a\n    baseUrl: a b", "rack.yaml:4: ", "not a URL"),
        Arguments.of(
            "scripts:\n  - file: rack.yaml", "rack.yaml:2: ", "Pass it to RackFile.targets"),
        Arguments.of("id: a\nsecrets: {a: b}", "rack.yaml:2: ", "holds no secret"),
        Arguments.of("\nid: ${NAME}", "rack.yaml:2: ", "the variable NAME is not set"),
        Arguments.of("id: ${EMPTY}", "rack.yaml:1: ", "the variable EMPTY is empty"),
        Arguments.of("id: ${NAME:-x}", "rack.yaml:1: ", "takes no default"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeNamesItsFileAndLine(String text, String start, String cause) {
    environment.put("EMPTY", "");
    assertThat(refusal(text)).startsWith(start).contains(cause);
  }

  @Test
  void aMistakeInAToolFileNamesThatFilesLine() {
    write("a.yml", tool("a") + "  - name: b\n    tags: x");
    write("a.json", "[\n\t{\"name\": \"a\"},\n\t{\"name\": \"b\",\n\t\"tags\": 1}]");

    assertThat(refusal("tools: [a.yml]")).startsWith("a.yml:3: tool \"b\": tags must be");
    assertThatThrownBy(() -> ToolFile.read(folder.resolve("a.json")))
        .hasMessageContaining("a.json:4: tool \"b\": tags must be");
  }

  @Test
  void aToolFileIsYamlOrJsonAndIsTakenAsWritten() {
    Tool tool = definition("a", "NO ${PRICE}");
    Path yaml =
        write("a.yaml", tool("a").replace("name: a", "name: a, description: 'NO ${PRICE}'"));

    assertThat(ToolFile.read(yaml)).containsExactly(tool);
    assertThat(ToolFile.read(write("a.json", tool.toJson()))).containsExactly(tool);
    apply("tools: [a.yaml]");
    assertThat(rack.tools().list()).containsExactly(tool);
    assertThatThrownBy(() -> Tool.read(yaml)).hasMessageContaining("Read YAML with ToolFile.read");
    assertThatThrownBy(() -> ToolFile.read(write("b.yaml", "# none")))
        .hasMessageContaining("is empty");
  }

  @Test
  void variablesAreReplacedOnceAndOnlyAsText() {
    environment.put("TEXT", "a: $1 \\ ${OTHER}");
    apply(
        "tools:\n"
            + tool("a")
                .replace("name: a", "name: a, description: '${TEXT}; $${TEXT}; ${{amount}}; $5'"));

    assertThat(rack.tools().get("a").orElseThrow().description())
        .isEqualTo("a: $1 \\ ${OTHER}; ${TEXT}; ${{amount}}; $5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tools:\n  - {name: a, type: http, configuration: {http: {method: GET, url: 'https://a.example', headers: {Authorization: 'Bearer ${TOKEN}'}}}}",
        "apis:\n  - {name: A, spec: a.yaml, headers: {X-Api-Key: '${TOKEN}'}}",
        "apis:\n  - {name: A, spec: a.yaml, secrets: {key: '${TOKEN}'}}",
        "mcpServers:\n  - {name: A, command: [a], env: {API_TOKEN: hunter2hunter2}}"
      })
  void aCredentialIsRefusedAndNotQuoted(String text) {
    environment.put("TOKEN", "hunter2hunter2");
    assertThat(refusal(text))
        .startsWith("rack.yaml:2: ")
        .contains("secret")
        .doesNotContain("hunter2");
  }

  @Test
  void inputPastALimitIsRefused() {
    StringBuilder bomb = new StringBuilder("x-0: &a0 [a, a, a, a, a, a, a, a, a, a]\n");
    for (int i = 1; i < 10; i++) {
      bomb.append("x-%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(10)));
    }
    environment.put("BIG", "x".repeat(1 << 20));

    assertThat(refusal(bomb.toString())).contains("aliases that expand");
    assertThat(refusal("#".repeat((2 << 20) + 1)))
        .isEqualTo("rack.yaml is larger than 2 MiB. Split it.");
    assertThat(refusal("tools: " + "[".repeat(5000))).contains("nested over 200 levels");
    assertThat(refusal("scripts:\n" + "- file: a.js\n".repeat(1001)))
        .startsWith("rack.yaml:1: scripts")
        .contains("1000");
    assertThat(refusal("id: ${BIG}${BIG}${BIG}")).contains("the variables add over");
  }
}
