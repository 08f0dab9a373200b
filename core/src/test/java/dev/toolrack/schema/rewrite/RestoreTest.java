package dev.toolrack.schema.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestoreTest {
  private static final String SCHEMA = "{\"type\":\"object\",\"properties\":{\"$filter\":{}}}";

  @ParameterizedTest
  @ValueSource(strings = {"{\"filter\":1,}", "\"{'filter':1}\""})
  void aNameIsMappedBackInSpiteOfASlipWhichIsStillTheRacksToRepair(String sent) {
    for (boolean repair : List.of(true, false)) {
      try (Toolrack rack = Toolrack.builder().repair(repair).build()) {
        rack.tools()
            .register(
                Tool.builder("echo").inputSchema(InputSchema.fromJson(SCHEMA)).build(),
                call -> ToolResult.of(call.arguments()));

        ToolResult result = rack.view().call("echo", new PortableSchema(SCHEMA).restore(sent));

        assertThat(result.isError() ? "refused" : result.text())
            .isEqualTo(repair ? "{\"$filter\":1}" : "refused");
      }
    }
  }
}
