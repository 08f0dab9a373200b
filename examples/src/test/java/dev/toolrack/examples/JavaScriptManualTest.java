package dev.toolrack.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.script.ScriptSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class JavaScriptManualTest {
  @Test
  void defaultTargetRunsTheDefinitionOnThePage() throws IOException {
    String page = Files.readString(Path.of("../docs/javascript-tools.md"));
    String definition = page.split("```json", 2)[1].split("```", 2)[0];

    Toolrack rack = Toolrack.builder().target(JavaScriptTarget.create()).build();
    try (rack) {
      rack.tools().register(Tool.fromJson(definition));

      assertThat(rack.view().call("shipping_cost", "{\"kilograms\":2.5}").text())
          .isEqualTo("{\"cents\":859}");
    }
  }

  @Test
  void fileOnThePageBecomesAToolThatRunsInProcess(@TempDir Path folder) throws IOException {
    String page = Files.readString(Path.of("../docs/javascript-tools.md"));
    Path file = folder.resolve("calculate-shipping.js");
    Files.writeString(file, page.split("```js\\R", 2)[1].split("```", 2)[0]);

    JavaScriptTarget javascript = JavaScriptTarget.builder().inProcess().build();
    try (Toolrack rack = Toolrack.builder().target(javascript).build()) {
      rack.connectors().register(javascript.connector(ScriptSource.read(file)));
      ToolResult result = rack.view().call("calculate_shipping", "{\"kilograms\": 2.5}");
      assertThat(result.text()).isEqualTo("859");
    }
  }

  @Test
  void configuredTargetStopsAScriptAtItsTimeout() {
    JavaScriptTarget target =
        JavaScriptTarget.builder()
            .timeout(Duration.ofSeconds(2))
            .minWorkers(1)
            .maxWorkers(4)
            .build();
    try (Toolrack rack = Toolrack.builder().target(target).build()) {
      rack.tools()
          .register(
              Tool.builder("spin").target("javascript", Map.of("code", "for (;;) {}")).build());

      ToolResult result = rack.view().call("spin", "{}");

      assertThat(result.verdict()).isEqualTo(Verdict.TIMEOUT);
      assertThat(result.text()).containsPattern("2 s|2000 ms");
    }
  }
}
