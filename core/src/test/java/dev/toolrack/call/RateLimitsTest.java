package dev.toolrack.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Caller;
import dev.toolrack.Mode;
import dev.toolrack.Rate;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Toolset;
import dev.toolrack.Verdict;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RateLimitsTest {
  @Test
  void aCallerHasItsWholeRateAtOnceAndEarnsItBackEvenly() {
    AtomicLong now = new AtomicLong(Long.MAX_VALUE - 5);
    RateLimits limits = new RateLimits(now::get);
    Supplier<Long> call = () -> limits.take("ann", "support", Rate.parse("3/min")).toSeconds();

    assertThat(Stream.generate(call).limit(5)).containsExactly(0L, 0L, 0L, 20L, 20L);
    now.addAndGet(Duration.ofSeconds(20).toNanos());
    assertThat(Stream.generate(call).limit(2)).containsExactly(0L, 20L);
    now.addAndGet(Duration.ofHours(1).toNanos());
    assertThat(Stream.generate(call).limit(4)).containsExactly(0L, 0L, 0L, 20L);
  }

  @Test
  void theRefusalSaysWhenToRetryAndTouchesNoOtherCaller() {
    try (Toolrack rack = Toolrack.builder().build()) {
      rack.tools().register(Tool.builder("ping").build(), call -> ToolResult.text("pong"));
      rack.toolsets().put(Toolset.builder("set").add("ping").rate(Rate.parse("1/h")).build());
      ToolView ann = rack.view("set").as(Caller.of("ann"));
      ann.call("ping", "{}");

      ToolResult refused =
          ann.withMode(Mode.SEARCH).call("call_write_tool", Map.of("name", "ping"));

      assertThat(refused.verdict()).isEqualTo(Verdict.LIMIT_EXCEEDED);
      assertThat(refused.text())
          .contains("1/h", "Try again in " + refused.metadata().path("retryAfterSeconds") + " s");
      assertThat(ann.as(Caller.of("bob")).call("ping", "{}").text()).isEqualTo("pong");
      assertThat(rack.tenant("acme").view("set").as(Caller.of("ann")).call("ping", "{}").text())
          .isEqualTo("pong");
    }
  }
}
