package dev.toolrack;

import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.rack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class CallerTest {
  private static final Caller ADA = Caller.of("ada").with("tenant", "acme");

  private final Toolrack rack = rack();
  private final ToolView view =
      handledBy(
          rack,
          "who",
          call -> {
            call.progress(Progress.of(1, 2).withMessage("half"));
            return ToolResult.of(
                List.of(call.caller().attribute("id"), call.caller().attribute("tenant")));
          });

  @Test
  void theHostNamesTheCallerOnADerivedView() {
    assertThat(view.as(ADA).call("who", "{}").text()).isEqualTo("[\"ada\",\"acme\"]");
    assertThat(view.call("who", "{}").text()).isEqualTo("[null,null]");
    assertThat(rack.executions().list())
        .extracting(Execution::caller)
        .containsExactly("anonymous", "ada");
  }

  @Test
  void derivedViewsKeepEachOthersSettings() {
    List<Progress> seen = new ArrayList<>();
    ToolView derived = view.withProgress(seen::add).as(ADA).withTimeout(Duration.ofHours(1));
    derived.call("who", "{}");

    assertThat(derived.caller()).isEqualTo(ADA);
    assertThat(seen)
        .extracting(Progress::done, Progress::total, Progress::message)
        .containsExactly(tuple(1.0, OptionalDouble.of(2), "half"));
  }

  @Test
  void aCallerIsAValueThatPrintsNoAttribute() {
    assertThat(ADA.with("tenant", "other")).isNotEqualTo(ADA);
    assertThat(ADA).isEqualTo(Caller.of("ada").with("tenant", "acme")).hasToString("Caller[ada]");
    assertThatIllegalArgumentException().isThrownBy(() -> ADA.with("id", "root"));
    assertThatIllegalArgumentException().isThrownBy(() -> Caller.of(" "));
  }
}
