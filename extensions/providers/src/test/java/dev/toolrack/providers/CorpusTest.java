package dev.toolrack.providers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Toolset;
import dev.toolrack.json.Json;
import dev.toolrack.openapi.OpenApiImporter;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Public OpenAPI documents and the JSON Schema test suite, rendered for every API. */
class CorpusTest {
  @AutoClose final Toolrack rack = Toolrack.builder().build();

  private static List<Path> files(String folder) throws IOException {
    Path path = Path.of(System.getProperty("toolrack.corpus", "no-corpus"), folder);
    assumeTrue(
        Files.isDirectory(path) || "true".equals(System.getenv("CI")),
        "set -Dtoolrack.corpus to render the public schemas");
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> file.toString().matches(".*\\.(json|yaml)")).sorted().toList();
    }
  }

  /** Adds a tool to one of several toolsets, each small enough for every API. */
  private void add(int number, String description, InputSchema schema) {
    rack.tools()
        .register(
            Tool.builder("t" + number).description(description).inputSchema(schema).build(),
            call -> ToolResult.of(null));
    rack.toolsets().add("set" + number / 100, "t" + number);
  }

  /** Returns how many tools go out in OpenAI's strict mode. */
  private int renderAll() {
    int strict = 0;
    for (Toolset toolset : rack.toolsets().list()) {
      ToolView view = rack.view(toolset.name());
      for (Provider provider : Provider.values()) {
        ProviderTools tools = ProviderTools.of(view, provider);
        assertThat(Rules.check(provider, tools.definitions())).hasSameSizeAs(view.list());
        if (provider.hasStrictMode()) {
          List<JsonNode> all = Rules.check(provider, tools.strict().definitions());
          Set<String> reported = tools.strict().notStrict().keySet();
          assertThat(all)
              .hasSameSizeAs(view.list())
              .allMatch(
                  tool ->
                      tool.path("strict").asBoolean()
                          != reported.contains(tool.path("name").asText()));
          strict += provider == Provider.OPENAI_CHAT ? all.size() - reported.size() : 0;
        }
      }
    }
    return strict;
  }

  @Test
  void everyImportedToolMeetsEveryApisRules() throws IOException {
    int count = 0;
    for (Path document : files("openapi")) {
      for (Tool tool :
          OpenApiImporter.named("Api")
              .baseUrl(URI.create("http://localhost"))
              .read(document)
              .connector()
              .tools()) {
        add(count++, tool.description(), tool.inputSchema());
      }
    }
    assertThat(count).isEqualTo(396);
    assertThat(renderAll()).isEqualTo(288);
  }

  @Test
  void everySuiteSchemaMeetsEveryApisRules() throws IOException {
    int count = 0;
    for (String draft : List.of("draft2020-12", "draft7")) {
      for (Path file : files("json-schema-suite/" + draft)) {
        for (JsonNode group : Json.parse(Files.readAllBytes(file))) {
          for (InputSchema schema : forms(group.path("schema"), draft)) {
            add(count++, "", schema);
          }
        }
      }
    }
    assertThat(count).isGreaterThan(1_000);
    assertThat(renderAll()).isPositive();
  }

  /** Returns the schema as a root and as a parameter, where a tool can have it so. */
  private static List<InputSchema> forms(JsonNode schema, String draft) {
    ObjectNode root = ApiFormat.object();
    ObjectNode parameter = ApiFormat.object().put("type", "object");
    if (schema instanceof ObjectNode object) {
      root.setAll(object);
    }
    parameter
        .putObject("properties")
        .set(
            "v",
            schema instanceof ObjectNode object ? object.deepCopy().without("$schema") : schema);
    List<InputSchema> forms = new ArrayList<>();
    for (ObjectNode form : List.of(root.put("type", "object"), parameter)) {
      try {
        forms.add(
            InputSchema.fromJson(
                draft.equals("draft7")
                    ? form.put("$schema", "http://json-schema.org/draft-07/schema#")
                    : form));
      } catch (DefinitionException refusedAtRegistration) {
        continue;
      }
    }
    return forms;
  }
}
