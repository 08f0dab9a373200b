package dev.toolrack.providers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.InputSchema;
import dev.toolrack.Parameter;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.providers.schema.Subset;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.NullSource;

class RewriteOnceTest {
  @AutoClose final Toolrack rack = Toolrack.builder().build();

  private static Tool taking(String parameter) {
    return Tool.builder("t")
        .inputSchema(InputSchema.builder().required(parameter, Parameter.string()).build())
        .build();
  }

  private JsonNode offered(@Nullable Subset subset) {
    return new OfferedDefinitions(rack.view().list(), new AnthropicFormat(), subset)
        .definitions
        .get(0)
        .path("input_schema");
  }

  @ParameterizedTest
  @NullSource
  @EnumSource(Subset.class)
  void requestsShareOneRewriteUntilTheToolIsReplaced(@Nullable Subset subset) {
    rack.tools().register(taking("a"), call -> ToolResult.of(1));
    assertThat(offered(subset)).isSameAs(offered(subset));

    rack.tools().replace(taking("b"), call -> ToolResult.of(1));
    assertThat(offered(subset).at("/required/0").asText()).isEqualTo("b");
  }
}
