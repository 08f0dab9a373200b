package dev.toolrack;

import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.orders;
import static dev.toolrack.Samples.rack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.toolrack.json.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class VerdictTest {
  private final Toolrack rack = rack(orders("lookup_order"));
  private final ToolView view = rack.view();

  @AfterEach
  void clearInterrupt() {
    Thread.interrupted();
  }

  @Test
  void argumentsMayBeTextATreeOrAMap() {
    Map<String, String> arguments = Map.of("order_id", "Ä-17");

    for (ToolResult result :
        List.of(
            view.call("lookup_order", Json.write(arguments)),
            view.call("lookup_order", Json.tree(arguments)),
            view.call("lookup_order", arguments))) {
      assertThat(result.isError()).isFalse();
      assertThat(result.json().orElseThrow().get("arguments")).isEqualTo(Json.tree(arguments));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {"order_id":                    | the text ends early
      {"order_id"="a"}                | not valid JSON at line 1, column 12
      {"order_id":"a"} x              | not valid JSON
      {"order_id":"a","order_id":"b"} | duplicate key "order_id"
      {}                              | order_id
      {"order_id":"a","tenant":[]}    | tenant
      [1]                             | object
      7                               | object
      """)
  void invalidArgumentsSayWhereAndWhat(String arguments, String text) {
    assertEnds(view.call("lookup_order", arguments), Verdict.INVALID_ARGUMENTS, text);
  }

  @Test
  void anUnknownToolGetsTheNearestNamesOrTheList() {
    assertEnds(view.call("lookupOrders", "{}"), Verdict.UNKNOWN_TOOL, "Did you mean lookup_order?");
    assertEnds(view.call("", "{}"), Verdict.UNKNOWN_TOOL, "The tools are: lookup_order.");
  }

  @Test
  void anUnknownNameIsBoundedAndPrintable() {
    ToolResult result = view.call("x\n\u001b[2J" + "y".repeat(100_000), "{}");

    assertThat(result.text()).hasSizeLessThan(200).doesNotContain("\n", "\u001b");
    assertThat(rack.executions().list().get(0).tool())
        .hasSizeLessThan(100)
        .doesNotContain("\n", "\u001b");
  }

  @Test
  void aDisabledToolIsUnavailableAndNotSuggested() {
    rack.tools().disable("lookup_order");

    assertEnds(view.call("lookup_order", "not json"), Verdict.DISABLED, "unavailable");
    assertThat(view.call("lookup_ordr", "{}").text()).doesNotContain("lookup_order");
  }

  @ParameterizedTest
  @EnumSource(value = Verdict.class, names = "OK", mode = EnumSource.Mode.EXCLUDE)
  void aHandlerMayReturnOrThrowAnyErrorVerdict(Verdict verdict) {
    handledBy(rack, "returns", call -> ToolResult.error(verdict, "the reason"));
    handledBy(
        rack,
        "throws",
        call -> {
          throw new ToolException(verdict, "the reason");
        });

    assertEnds(view.call("returns", "{}"), verdict, "the reason");
    assertEnds(view.call("throws", "{}"), verdict, "the reason");
  }

  @Test
  void okIsNoVerdictForAnError() {
    assertThatIllegalArgumentException().isThrownBy(() -> ToolResult.error(Verdict.OK, "x"));
    assertThatIllegalArgumentException().isThrownBy(() -> new ToolException(Verdict.OK, "x"));
  }

  @Test
  void anyOtherFailureGoesToTheHostAndTheModelGetsTheId() {
    handledBy(
        rack,
        "checked",
        call -> {
          throw new IOException("inner checked");
        });
    handledBy(
        rack,
        "error",
        call -> {
          throw new StackOverflowError("inner error");
        });
    handledBy(rack, "nothing", call -> null);

    try (HostLog log = new HostLog()) {
      for (String tool : List.of("checked", "error", "nothing")) {
        ToolResult result = view.call(tool, "{}");
        assertEnds(result, Verdict.FAILED, result.executionId());
        assertThat(result.text()).doesNotContain("inner", "null");
        assertThat(log.text()).contains(result.executionId());
      }
      assertThat(log.text()).contains("inner checked", "inner error", "the handler returned null");
    }
  }

  @Test
  void aCallWhoseTimeIsUpDoesNotRun() {
    ToolResult result =
        view.withTimeout(Duration.ofNanos(1)).call("lookup_order", Map.of("order_id", "a"));

    assertEnds(result, Verdict.TIMEOUT, "time limit");
    assertThatIllegalArgumentException().isThrownBy(() -> view.withTimeout(Duration.ZERO));
  }

  @Test
  void aCallersTimeoutShortensButNeverLengthensAToolsOwn() {
    AtomicReference<ToolCall> seen = new AtomicReference<>();
    handledBy(
        rack,
        "t",
        call -> {
          seen.set(call);
          return ToolResult.of(null);
        });

    view.call("t", "{}");
    assertThat(seen.get().deadline()).isEmpty();
    assertThat(seen.get().timeout(Duration.ofDays(1))).hasDays(1);

    view.withTimeout(Duration.ofHours(1)).call("t", "{}");
    assertThat(seen.get().deadline())
        .contains(rack.executions().list().get(0).time().plusSeconds(3600));
    assertThat(seen.get().timeout(Duration.ofDays(1)))
        .isBetween(Duration.ofMinutes(50), Duration.ofHours(1));
    assertThat(seen.get().timeout(Duration.ofSeconds(1))).hasSeconds(1);
  }

  @Test
  void aTimeoutOfForeverHasADeadline() {
    handledBy(
        rack, "t", call -> ToolResult.of(call.deadline().orElseThrow().isAfter(Instant.now())));

    assertThat(view.withTimeout(ChronoUnit.FOREVER.getDuration()).call("t", "{}").text())
        .isEqualTo("true");
  }

  @Test
  void interruptionCancelsARunningCallAndKeepsTheFlag() {
    Thread caller = Thread.currentThread();
    handledBy(
        rack,
        "waits",
        call -> {
          new Thread(caller::interrupt).start();
          return ToolResult.of(new CountDownLatch(1).await(30, TimeUnit.SECONDS));
        });

    assertEnds(view.call("waits", "{}"), Verdict.CANCELLED, "cancelled");
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aWrappedInterruptionCancelsToo() {
    handledBy(
        rack,
        "wraps",
        call -> {
          throw new IllegalStateException(new InterruptedException());
        });

    assertEnds(view.call("wraps", "{}"), Verdict.CANCELLED, "cancelled");
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void anInterruptedThreadRunsNoTool() {
    Thread.currentThread().interrupt();

    assertEnds(view.call("lookup_order", Map.of("order_id", "a")), Verdict.CANCELLED, "cancelled");
  }

  @Test
  void aSuccessfulResultMustMeetTheOutputSchema() {
    AtomicReference<ToolResult> next = new AtomicReference<>();
    InputSchema output =
        InputSchema.fromJson(
            """
        {"type":"object","required":["total"],"properties":{"total":{"type":"integer"}}}""");
    rack.tools().register(Tool.builder("sum").outputSchema(output).build(), call -> next.get());
    assertThat(view.get("sum").orElseThrow().outputSchema()).contains(output);

    next.set(ToolResult.of(Map.of("total", 3)));
    assertThat(view.call("sum", "{}").text()).isEqualTo("{\"total\":3}");
    next.set(ToolResult.of(Map.of("total", "3")));
    assertEnds(view.call("sum", "{}"), Verdict.FAILED, "does not match its output schema: total");
    next.set(ToolResult.text("three"));
    assertEnds(view.call("sum", "{}"), Verdict.FAILED, "output schema");
    next.set(ToolResult.error(Verdict.UPSTREAM_ERROR, "503"));
    assertEnds(view.call("sum", "{}"), Verdict.UPSTREAM_ERROR, "503");
  }

  private void assertEnds(ToolResult result, Verdict verdict, String text) {
    assertThat(result.verdict()).as(result.text()).isEqualTo(verdict);
    assertThat(result.isError()).isTrue();
    assertThat(result.text()).contains(text);
    assertThat(rack.executions().list())
        .filteredOn(e -> e.id().equals(result.executionId()))
        .extracting(Execution::verdict)
        .containsExactly(verdict);
  }

  @Test
  void anotherThreadsInterruptionIsAFailureAndLeavesTheFlagAlone() {
    FutureTask<String> other =
        new FutureTask<>(
            () -> {
              throw new InterruptedException();
            });
    new Thread(other).start();
    Toolrack own = Toolrack.builder().build();
    handledBy(own, "waits", call -> ToolResult.text(other.get()));
    handledBy(
        own,
        "unwraps",
        call -> {
          try {
            return ToolResult.text(other.get());
          } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
          }
        });
    try (HostLog log = new HostLog()) {
      for (String tool : List.of("waits", "unwraps")) {
        assertThat(own.view().call(tool, "{}").verdict()).isEqualTo(Verdict.FAILED);
        assertThat(Thread.interrupted()).isFalse();
      }
    }
  }
}
