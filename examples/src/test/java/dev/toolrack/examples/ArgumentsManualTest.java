package dev.toolrack.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.toolrack.Finding;
import dev.toolrack.InputSchema;
import dev.toolrack.Parameter;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ArgumentsManualTest {
  private final Toolrack rack = Toolrack.builder().build();

  record Forecast(
      @JsonPropertyDescription("City name, such as Lyon") String city,
      @JsonProperty(defaultValue = "3") int days,
      Optional<LocalDate> from) {}

  @Test
  void builtSchemaRepairsFillsInAndGivesTheFaultsOnThePage() throws IOException {
    InputSchema schema =
        InputSchema.builder()
            .required("city", Parameter.string().description("City name, such as Lyon"))
            .optional("days", Parameter.integer().minimum(1).maximum(14).defaultValue(3))
            .optional("units", Parameter.string().choices("metric", "imperial"))
            .build();
    rack.tools()
        .register(
            Tool.builder("t").inputSchema(schema).build(), call -> ToolResult.of(call.arguments()));

    assertThat(rack.view().call("t", "{\"city\":\"007\",\"units\":null}").text())
        .isEqualTo("{\"city\":\"007\",\"days\":3}");
    ToolResult bad =
        rack.view().call("t", "{\"citty\": \"Lyon\", \"days\": 30, \"units\": \"si\"}");
    assertThat(bad.verdict()).isEqualTo(Verdict.INVALID_ARGUMENTS);
    assertThat(bad.text()).isSubstringOf(Files.readString(Path.of("../docs/arguments.md")));
  }

  @Test
  void recordToolGetsItsDefaultsAndRefusesAnImpossibleDate() {
    Tool tool = Tool.builder("forecast").description("Returns a city's weather by day.").build();
    rack.tools().register(tool, Forecast.class, in -> in.days() + " days of sun in " + in.city());

    assertThat(rack.view().call("forecast", "{\"city\":\"Lyon\"}").text())
        .isEqualTo("3 days of sun in Lyon");
    assertThat(
            rack.view().call("forecast", "{\"city\":\"Lyon\",\"from\":\"2030-02-31\"}").verdict())
        .isEqualTo(Verdict.INVALID_ARGUMENTS);
  }

  @Test
  void lintNamesTheRuleAndTheField() {
    List<String> report = new ArrayList<>();
    Tool weather = Tool.builder("weather").description("Weather").build();
    for (Finding finding : rack.tools().lint(weather)) {
      report.add(finding.rule() + " at " + finding.field()); // weak-description at description
    }
    assertThat(report).containsExactly("weak-description at description");
  }
}
