package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.rackBuilder;
import static dev.toolrack.Samples.renamed;
import static dev.toolrack.Samples.reply;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ConcurrencyTest {
  private static final int CALLERS = 4;
  private static final int ROUNDS = 300;
  private static final int CALLS_PER_ROUND = 10;
  private static final int CALLS = CALLERS * ROUNDS * CALLS_PER_ROUND;

  private final Toolrack rack = rackBuilder().store(Store.inMemory(2 * CALLS)).build();
  private final ToolView view = rack.view("support");
  private final Map<String, Verdict> results = new ConcurrentHashMap<>();

  @Test
  void noCallSeesHalfAChangeAndEachHasOneRecord() throws Exception {
    rack.connectors().register(shop(0));
    rack.toolsets().put(support(0));
    List<IntConsumer> work = new ArrayList<>(Collections.nCopies(CALLERS, this::callAndList));
    work.add(round -> rack.connectors().register(shop(round)));
    work.add(round -> rack.toolsets().put(support(round)));
    work.add(
        round ->
            rack.connectors()
                .setRegistrationStatus(
                    "shop",
                    round % 3 == 0 ? RegistrationStatus.DISABLED : RegistrationStatus.ENABLED));
    work.add(
        round -> {
          rack.tools().register(echo("extra" + round));
          assertThat(reply(rack.view().call("extra" + round, "{}"))).isEqualTo("extra" + round);
          rack.tools().disable("extra" + round);
        });

    // Rounds keep the callers and the writers overlapping from first to last.
    Phaser rounds = new Phaser(work.size());
    Threads.runTogether(
        work.stream()
            .<Runnable>map(
                step ->
                    () -> {
                      try {
                        for (int round = 0; round < ROUNDS; round++) {
                          rounds.arriveAndAwaitAdvance();
                          step.accept(round);
                        }
                      } finally {
                        rounds.arriveAndDeregister();
                      }
                    })
            .toList());

    List<Execution> log = rack.executions().limit(2 * CALLS).list();
    assertThat(log.size()).isEqualTo(CALLS + ROUNDS);
    assertThat(
            log.stream()
                .filter(e -> e.toolset().isPresent())
                .collect(Collectors.toMap(Execution::id, Execution::verdict)))
        .isEqualTo(results);
    assertThat(Set.copyOf(results.values()))
        .containsExactlyInAnyOrder(Verdict.OK, Verdict.DISABLED, Verdict.UNKNOWN_TOOL);
    assertThat(rack.tools().list()).filteredOn(tool -> !tool.isEnabled()).hasSize(ROUNDS);
  }

  @Test
  void aRunningCallBlocksNoChangeAndFinishesOnItsSnapshot() {
    rack.secrets().put("key", "the-old-value");
    ToolView all =
        handledBy(
            rack,
            "t",
            call -> {
              CompletableFuture.runAsync(
                      () -> {
                        rack.tools().remove("t");
                        rack.secrets().put("key", "a-new-value");
                      })
                  .get(30, TimeUnit.SECONDS);
              return ToolResult.text(call.secret("key").equals("the-old-value") + " the-old-value");
            });

    assertThat(all.call("t", "{}").text()).isEqualTo("true [REDACTED]");
    assertThat(all.call("t", "{}").verdict()).isEqualTo(Verdict.UNKNOWN_TOOL);
  }

  private void callAndList(int round) {
    for (int i = 0; i < CALLS_PER_ROUND; i++) {
      String name = "find" + i % 2;
      ToolResult result = view.call(name, "{}");
      results.put(result.executionId(), result.verdict());
      if (!result.isError()) {
        JsonNode arguments = result.json().orElseThrow().get("arguments");
        assertThat(arguments.path("tenant").asText()).as("fixed with the name").isEqualTo(name);
        assertThat(arguments.path("version").asText())
            .as("schema of the handler")
            .isEqualTo(reply(result));
      }
      List<ToolDescriptor> offered = view.list();
      assertThat(offered.size()).isIn(0, 2);
      assertThat(offered.stream().map(ToolDescriptor::description).distinct().count())
          .isLessThan(2);
    }
  }

  private static Connector shop(int round) {
    String version = "v" + round;
    Tool lookup =
        echo("lookup", version).toBuilder()
            .description(version)
            .inputSchema(
                InputSchema.fromJson(
                    """
        {"type":"object","properties":{"tenant":{},"version":{"default":"%s"}}}"""
                        .formatted(version)))
            .build();
    return Connector.of("Shop", List.of(lookup, lookup.toBuilder().name("other" + round).build()));
  }

  private static Toolset support(int round) {
    String name = "find" + round % 2;
    return Toolset.builder("support")
        .addConnector("shop")
        .override("lookup", renamed(name).toBuilder().fixedArgument("tenant", name).build())
        .build();
  }
}
