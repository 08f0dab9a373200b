package dev.toolrack;

import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.orders;
import static dev.toolrack.Samples.rack;
import static dev.toolrack.Samples.renamed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExecutionLogTest {
  @Test
  void aRecordDescribesTheCallAndKeepsNoPayload() {
    Toolrack rack = rack();
    rack.connectors().register(Connector.of("Shop", List.of(orders("lookup"))));
    rack.toolsets()
        .put(Toolset.builder("support").add("lookup").override("lookup", renamed("find")).build());
    Instant before = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    ToolResult result =
        rack.view("support").as(Caller.of("ada")).call("find", "{\"order_id\":\"é\"}");

    assertThat(rack.executions().list()).hasSize(1);
    Execution record = rack.executions().list().get(0);
    assertThat(record.time()).isBetween(before, Instant.now());
    assertThat(record.duration()).isPositive();
    assertThat(UUID.fromString(record.id()).version()).isEqualTo(7);
    assertThat(record)
        .isEqualTo(
            Execution.builder(result.executionId(), record.time())
                .tool("lookup")
                .toolset("support")
                .connector("shop")
                .caller("ada")
                .verdict(Verdict.OK)
                .duration(record.duration())
                .argumentBytes(17)
                .resultBytes(result.text().getBytes(UTF_8).length)
                .build());
  }

  @Test
  void payloadsAreKeptOnRequestAndBounded() {
    Toolrack rack =
        Toolrack.builder()
            .logPayloads(true)
            .limits(Limits.defaults().withMaxMessageChars(4).withMaxArgumentBytes(6))
            .build();
    ToolView view = handledBy(rack, "t", call -> ToolResult.text("abcdefgh"));

    assertThat(view.call("t", "{    }").text()).isEqualTo("abcdefgh");
    view.call("t", "{     }");
    assertThat(rack.executions().list())
        .extracting(e -> e.arguments().orElse(null))
        .containsExactly(null, "{   ...");
    assertThat(rack.executions().verdict(Verdict.OK).list().get(0).result()).contains("abcd...");
  }

  @Test
  void theLogInMemoryKeepsTheNewest() {
    Toolrack rack = Toolrack.builder().store(Store.inMemory(3)).build();
    IntStream.range(0, 8).forEach(i -> rack.view().call("t" + i, "{}"));

    assertThat(rack.executions().list())
        .extracting(Execution::tool)
        .containsExactly("t7", "t6", "t5");
  }

  @Test
  void aQueryIsImmutableAndListsAHundredByDefault() {
    Toolrack rack = rack();
    IntStream.range(0, 120).forEach(i -> rack.view().call("t", "{}"));
    Executions all = rack.executions();

    assertThat(all.tool("other").list()).isEmpty();
    assertThat(all.limit(500).list()).hasSize(120);
    assertThat(all.list()).hasSize(100);
    assertThatIllegalArgumentException().isThrownBy(() -> all.limit(0));
  }
}
