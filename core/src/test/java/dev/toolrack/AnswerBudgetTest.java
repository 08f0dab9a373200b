package dev.toolrack;

import static dev.toolrack.Samples.handledBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class AnswerBudgetTest {
  private static final int MIB = 1 << 20;

  private final Toolrack rack =
      Toolrack.builder().limits(Limits.defaults().withMaxHeldResultBytes(8 * MIB)).build();

  /** Each call reserves its mebibytes, and makes the next call while it holds them. */
  private String nested(String... callersAndMebibytes) {
    Iterator<String> calls = List.of(callersAndMebibytes).iterator();
    Supplier<ToolResult> next =
        () -> {
          String[] call = calls.next().split(" ");
          return rack.view().as(Caller.of(call[0])).call("t", "{\"n\":" + call[1] + "}");
        };
    rack.tools().remove("t");
    handledBy(
        rack,
        "t",
        call -> {
          call.reserve((long) call.arguments().get("n").asInt() * MIB, Duration.ZERO);
          return calls.hasNext() ? next.get() : ToolResult.of(null);
        });
    return next.get().verdict().name();
  }

  @Test
  void oneCallMayGoOverTheBudgetAndTheNextFindsNoRoom() {
    assertThat(nested("a 7", "a 20")).isEqualTo("OK");
    assertThat(nested("a 7", "a 20", "a 1")).isEqualTo("LIMIT_EXCEEDED");
    assertThat(nested("a 7", "a 20", "a 0")).isEqualTo("OK");
  }

  @Test
  void whatOneCallerMustLeaveGoesToAnother() {
    assertThat(nested("a 7", "a 20", "b 1")).isEqualTo("OK");
  }
}
