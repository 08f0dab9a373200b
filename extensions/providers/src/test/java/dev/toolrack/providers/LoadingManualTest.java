package dev.toolrack.providers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.anthropic.core.ObjectMappers;
import com.anthropic.models.messages.ToolUnion;
import dev.toolrack.Mode;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Deferred and cached definitions, as the vendors' own SDKs read them. */
class LoadingManualTest {
  @AutoClose final Toolrack rack = Toolrack.builder().build();

  @BeforeEach
  void register() {
    for (String name : List.of("cancel", "lookup", "refund")) {
      rack.tools()
          .register(
              Tool.builder(name).description("Does it.").build(), call -> ToolResult.text(name));
      rack.toolsets().add("support", name);
    }
    rack.toolsets().configure("support", set -> set.mode(Mode.SEARCH).pin("lookup"));
  }

  @Test
  void anthropicCachesUpToTheLastToolThatIsLoaded() throws Exception {
    ProviderTools tools =
        ProviderTools.of(rack.view("support"), Provider.ANTHROPIC).deferred().cached();

    List<ToolUnion> read = new ArrayList<>();
    for (String definition : tools.definitions()) {
      read.add(ObjectMappers.jsonMapper().readValue(definition, ToolUnion.class).validate());
    }
    assertThat(read.get(0).isSearchToolBm25_20251119()).isTrue();
    assertThat(read.subList(1, read.size()))
        .map(ToolUnion::asTool)
        .map(
            tool ->
                tool.name()
                    + " "
                    + tool.deferLoading().orElse(false)
                    + " "
                    + tool.cacheControl().isPresent())
        .containsExactly(
            "lookup false false",
            "read_result false true",
            "cancel true false",
            "refund true false");
    assertThat(tools.call("refund", "{}").text()).isEqualTo("refund");
  }

  @Test
  void anthropicsOwnSearchIsHandedBackAndNotRun() {
    Turn turn =
        ProviderTools.of(rack.view("support"), Provider.ANTHROPIC)
            .deferred()
            .run(
                """
        {"stop_reason": "tool_use", "content": [
          {"type": "server_tool_use", "id": "s", "name": "tool_search_tool_bm25", "input": {"query": "money"}},
          {"type": "tool_search_tool_result", "tool_use_id": "s", "content": {"type": "tool_search_tool_search_result",
            "tool_references": [{"type": "tool_reference", "tool_name": "refund"}]}},
          {"type": "tool_use", "id": "c", "name": "refund", "input": {}}]}""");

    assertThat(turn.results()).map(ToolResult::text).containsExactly("refund");
    assertThat(turn.messages().get(0)).contains("server_tool_use", "tool_reference");
  }

  @Test
  void openAiGetsItsSearchTool() throws Exception {
    List<com.openai.models.responses.Tool> read = new ArrayList<>();
    for (String definition :
        ProviderTools.of(rack.view("support"), Provider.OPENAI_RESPONSES)
            .deferred()
            .definitions()) {
      read.add(
          com.openai.core.ObjectMappers.jsonMapper()
              .readValue(definition, com.openai.models.responses.Tool.class)
              .validate());
    }

    assertThat(read.get(0).isSearch()).isTrue();
    assertThat(read.subList(1, read.size()))
        .map(tool -> tool.asFunction().deferLoading().orElse(false))
        .containsExactly(false, false, true, true);
  }

  @Test
  void otherApisAreRefused() {
    ProviderTools tools = ProviderTools.of(rack.view(), Provider.OPENAI_CHAT);

    assertThatThrownBy(tools::deferred).hasMessageContaining("search mode");
    assertThatThrownBy(tools::cached).hasMessageContaining("Anthropic");
  }
}
