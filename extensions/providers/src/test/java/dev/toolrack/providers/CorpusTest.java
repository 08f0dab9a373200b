package dev.toolrack.providers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Toolset;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Public OpenAPI documents and the JSON Schema test suite, rendered for every API. */
class CorpusTest {
  @AutoClose final Toolrack rack = Toolrack.builder().build();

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
    for (Tool tool : Corpus.importedTools()) {
      add(count++, tool.description(), tool.inputSchema());
    }
    assertThat(count).isEqualTo(396);
    assertThat(renderAll()).isEqualTo(288);
  }

  @Test
  void everySuiteSchemaMeetsEveryApisRules() throws IOException {
    int count = 0;
    for (InputSchema schema : Corpus.suiteSchemas()) {
      add(count++, "", schema);
    }
    assertThat(count).isGreaterThan(1_000);
    assertThat(renderAll()).isPositive();
  }
}
