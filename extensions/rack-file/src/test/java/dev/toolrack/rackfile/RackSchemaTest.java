package dev.toolrack.rackfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Approve;
import dev.toolrack.InputSchema;
import dev.toolrack.Mode;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolset;
import dev.toolrack.Violation;
import dev.toolrack.json.Json;
import dev.toolrack.mcptarget.McpServer;
import dev.toolrack.openapi.OpenApiImporter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each reader lists its fields when it refuses an unknown one. The schema must have just those. */
class RackSchemaTest {
  private static final JsonNode SCHEMA = Json.parse(RackFile.schema());
  private static final JsonNode UNKNOWN = Json.parse("{\"name\": \"a\", \"zzzzzzzz\": 1}");

  private static Set<String> fieldsOf(String definition) {
    Set<String> fields = new TreeSet<>();
    SCHEMA.at("/$defs/" + definition + "/properties").fieldNames().forEachRemaining(fields::add);
    return fields;
  }

  private static Set<String> readBy(Consumer<JsonNode> reader, String... besides) {
    String message = catchThrowable(() -> reader.accept(UNKNOWN)).getMessage();
    Set<String> fields =
        new TreeSet<>(List.of(message.replaceAll(".*The fields are |\\.$", "").split(", ")));
    fields.addAll(List.of(besides));
    return fields;
  }

  @Test
  void hasTheFieldsThatTheReadersTake() {
    assertThat(fieldsOf("Tool")).isEqualTo(readBy(Tool::fromJson));
    assertThat(fieldsOf("Override")).isEqualTo(readBy(ToolOverride::fromJson));
    assertThat(fieldsOf("Api"))
        .isEqualTo(readBy(OpenApiImporter::fromJson, "spec", "url", "document"));
    assertThat(fieldsOf("Toolset")).isEqualTo(readBy(json -> Toolset.fromJson("a", json), "name"));
  }

  @Test
  void hasTheValuesOfTheEnums() {
    assertThat(SCHEMA.at("/$defs/SideEffect/enum"))
        .isEqualTo(Json.tree(Stream.of(SideEffect.values()).map(SideEffect::jsonName).toList()));
    assertThat(SCHEMA.at("/$defs/Toolset/properties/mode/enum"))
        .isEqualTo(Json.tree(Stream.of(Mode.values()).map(Mode::jsonName).toList()));
    assertThat(SCHEMA.at("/$defs/Toolset/properties/approve/enum"))
        .isEqualTo(Json.tree(Stream.of(Approve.values()).map(Approve::jsonName).toList()));
  }

  @Test
  void takesEveryFieldOfAServer() {
    List<McpServer> servers =
        List.of(
            McpServer.url("A", "https://a.example")
                .withHeader("X-A", "a")
                .withPrefix("a")
                .withTrustReadOnly(true)
                .withTimeout(Duration.ofSeconds(1)),
            McpServer.command("B", List.of("b"))
                .withEnv("B", "b")
                .withDirectory(Path.of("b"))
                .withSecretHost("b.example"));
    List<JsonNode> entries = servers.stream().map(server -> Json.parse(server.toJson())).toList();
    Set<String> fields = new TreeSet<>();
    entries.forEach(entry -> entry.fieldNames().forEachRemaining(fields::add));

    assertThat(fieldsOf("McpServer")).isEqualTo(fields);
    assertThat(InputSchema.fromJson(SCHEMA).validate(Map.of("mcpServers", entries))).isEmpty();
  }

  @Test
  void takesADefinitionAsItIsWrittenOutAndRefusesAnUnknownField() {
    InputSchema schema = InputSchema.fromJson(SCHEMA);
    JsonNode tool =
        Json.parse(
            Checkout.definition("a", "A.").toBuilder()
                .requireApproval(true)
                .title("A")
                .build()
                .toJson());

    assertThat(schema.validate(Map.of("tools", List.of(tool, "a.json")))).isEmpty();
    assertThat(schema.validate(Map.of("tools", List.of(UNKNOWN))))
        .extracting(Violation::path)
        .contains("tools[0].zzzzzzzz");
  }
}
