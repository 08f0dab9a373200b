package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchTest {
  private final Store store = Store.inMemory();
  private final Toolrack rack = open();

  private Toolrack open() {
    Target echo =
        new Target() {
          @Override
          public String type() {
            return "echo";
          }

          @Override
          public boolean isSafeForTenants() {
            return true;
          }

          @Override
          public ToolHandler bind(Tool tool) {
            return call -> ToolResult.of(call.arguments());
          }
        };
    return Toolrack.builder().store(store).target(echo).build();
  }

  @AfterEach
  void close() {
    rack.close();
  }

  private static Tool tool(String name, String parameter) {
    return Tool.builder(name)
        .inputSchema(InputSchema.builder().optional(parameter, Parameter.string()).build())
        .target("echo", "{}")
        .build();
  }

  private static ToolOverride fixing(String parameter) {
    return ToolOverride.builder().fixedArgument(parameter, "x").build();
  }

  private long revision() {
    return store.read(0).revision();
  }

  @Test
  void stepsSeeEachOtherAndAreStoredOnceAtTheEnd() {
    AtomicInteger runs = new AtomicInteger();
    long before = revision();

    rack.change(
        batch -> {
          runs.incrementAndGet();
          batch.tools().register(tool("a", "p"));
          batch.toolsets().add("set", "a");
          batch.records("notes").put("k", "v");
          assertThat(batch.tools().list()).hasSize(1);
          assertThat(rack.tools().list()).isEmpty();
        });

    assertThat(runs).hasValue(1);
    assertThat(revision()).isEqualTo(before + 1);
    try (Toolrack other = open()) {
      assertThat(other.view("set").list()).hasSize(1);
      assertThat(other.records("notes").get("k")).contains("v");
    }
  }

  @Test
  void aFailedStepUndoesAllUnlessItIsCaught() {
    assertThatThrownBy(
            () ->
                rack.change(
                    batch -> {
                      batch.tools().register(tool("a", "p"));
                      batch.toolsets().add("set", "missing");
                    }))
        .isInstanceOf(UnknownNameException.class);
    assertThat(rack.tools().list()).isEmpty();

    rack.change(
        batch -> {
          batch.tools().register(tool("b", "p"));
          assertThatThrownBy(
                  () -> batch.tools().registerAll(List.of(tool("a", "p"), tool("b", "p"))))
              .isInstanceOf(DuplicateNameException.class);
        });
    assertThat(rack.tools().list()).extracting(Tool::name).containsExactly("b");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void toolsetsAreCheckedAfterTheLastStep(boolean inTenant) {
    Rack where = inTenant ? rack.tenant("acme") : rack;
    where.tools().register(tool("a", "p"));
    where.toolsets().add("set", "a", fixing("p"));
    Consumer<Batch> half = batch -> batch.tools().replace(tool("a", "q"));
    Consumer<Batch> whole =
        half.andThen(batch -> batch.toolsets().override("set", "a", fixing("q")));

    assertThatThrownBy(() -> where.dryRun(half)).hasMessageContaining("the override of a");
    assertThatThrownBy(() -> where.change(half)).hasMessageContaining("the override of a");
    where.dryRun(whole);
    assertThat(where.view("set").call("a", "{}").text()).isEqualTo("{\"p\":\"x\"}");
    where.change(whole);
    assertThat(where.view("set").call("a", "{}").text()).isEqualTo("{\"q\":\"x\"}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void stepsRunAgainIfAnotherNodeWroteMeanwhile(boolean inTenant) {
    try (Toolrack other = open()) {
      Rack here = inTenant ? rack.tenant("acme") : rack;
      Rack there = inTenant ? other.tenant("acme") : other;
      AtomicInteger runs = new AtomicInteger();

      here.change(
          batch -> {
            batch.records("count").put("tools", String.valueOf(batch.tools().list().size()));
            if (runs.incrementAndGet() == 1) {
              there.tools().register(tool("theirs", "p"));
            }
          });

      assertThat(runs).hasValue(2);
      assertThat(there.records("count").get("tools")).contains("1");
      assertThat(here.tools().list()).hasSize(1);
    }
  }

  @Test
  void whatIsStoredHasNoSwitchAndNothingShared() {
    Connector connector = Connector.of("Shop", List.of(tool("a", "p")));
    rack.connectors().register(connector);
    rack.toolsets().add("set", "a");
    rack.tools().disable("a");
    long before = revision();

    rack.change(
        batch -> {
          assertThat(batch.storedTool("a")).contains(tool("a", "p"));
          assertThat(batch.storedConnector("shop")).contains(connector);
          batch.toolsets().put(batch.storedToolset("set").orElseThrow());
        });
    rack.tenant("acme")
        .dryRun(
            batch -> {
              assertThat(batch.tools().get("a")).isPresent();
              assertThat(batch.storedTool("a")).isEmpty();
              assertThat(batch.storedConnector("shop")).isEmpty();
              assertThat(batch.storedToolset("set")).isEmpty();
            });

    assertThat(revision()).isEqualTo(before);
  }

  @Test
  void aBatchThatHasEndedTakesNoChange() {
    List<Batch> kept = new ArrayList<>();
    rack.change(kept::add);

    assertThatThrownBy(() -> kept.get(0).tools().remove("a")).hasMessage("the batch has ended");
  }
}
