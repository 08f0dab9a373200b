package dev.toolrack;

import static dev.toolrack.Samples.rackBuilder;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Applies random changes on several nodes, and after each tries every tool in every view. The model
 * follows operations and not names, so it sees a guard that a rename has lost.
 */
@Tag("slow")
class GuardsPropertyTest {
  private static final InputSchema REGION =
      InputSchema.builder().optional("region", Parameter.string()).build();
  private static final ToolOverride EU =
      ToolOverride.builder().fixedArgument("region", "eu").build();
  private static final List<String> IMPORTED = List.of("a", "b", "c", "javaInConnector");
  private static final List<String> ALL =
      List.of("a", "b", "c", "javaInConnector", "stored", "java");

  private final Store store = Store.inMemory();
  private final List<Toolrack> nodes = new ArrayList<>();
  private final Map<String, String> names = new HashMap<>();
  private final Set<String> disabled = new HashSet<>();
  private final Set<String> fixed = new HashSet<>();
  private final Set<String> seen = new HashSet<>();
  private Random random;
  private boolean connectorOff;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void noGuardIsOpenUnlessItWasLifted(long seed) {
    random = new Random(seed);
    ALL.forEach(operation -> names.put(operation, operation));
    nodes.add(start());
    nodes
        .get(0)
        .toolsets()
        .put(Toolset.builder("support").addConnector("api").add("stored", "java").build());
    for (int step = 0; step < 500; step++) {
      act(step, nodes.get(random.nextInt(nodes.size())), ALL.get(random.nextInt(ALL.size())));
      nodes.forEach(this::assertGuardsHold);
    }
    assertThat(seen).contains("refused", "fixed", "open", "disabled");
  }

  private void act(int step, Toolrack rack, String operation) {
    String name = names.get(operation);
    boolean present = rack.tools().get(name).isPresent();
    switch (random.nextInt(12)) {
      case 0 -> {
        if (present) {
          disabled.add(operation);
          rack.tools().disable(name);
        }
      }
      case 1 -> {
        if (present) {
          disabled.remove(operation);
          rack.tools().enable(name);
        }
      }
      case 2, 3 -> {
        if (present) {
          rack.toolsets().add("support", name);
          rack.toolsets().override("support", name, EU);
          fixed.add(operation);
        }
      }
      case 4 -> {
        fixed.remove(operation);
        rack.toolsets().removeOverride("support", name);
      }
      case 5 -> rack.tools().remove(name);
      case 6 -> {
        connectorOff = random.nextInt(4) == 0;
        rack.connectors()
            .setRegistrationStatus(
                "api", connectorOff ? RegistrationStatus.DISABLED : RegistrationStatus.ENABLED);
      }
      case 7 -> {
        if (nodes.size() == 3 || random.nextBoolean()) {
          nodes.remove(rack);
          rack.close();
        }
        nodes.add(start());
      }
      case 8 -> {
        if (present && !IMPORTED.contains(operation)) {
          rack.toolsets().add("support", name);
        }
      }
      case 9 -> reimport(rack, null, name);
      default -> reimport(rack, IMPORTED.contains(operation) ? operation : null, operation + step);
    }
  }

  private Toolrack start() {
    Toolrack rack = rackBuilder().store(store).build();
    // The listener runs within each change, so no moment between two steps is missed.
    rack.view().onChange(() -> assertGuardsHold(rack));
    rack.view("support").onChange(() -> assertGuardsHold(rack));
    rack.tools().register(tool("java", "java"), handler("java"));
    rack.tools().putAll(List.of(tool("stored", "stored")));
    reimport(rack, null, "");
    return rack;
  }

  /** Leaves some operations out, and may rename one. A lost guard is accepted now and then. */
  private void reimport(Toolrack rack, String renamed, String newName) {
    List<Tool> tools = new ArrayList<>(List.of(tool("constant", "constant")));
    Map<String, ToolHandler> handlers = new HashMap<>();
    for (String operation : IMPORTED) {
      String name = operation.equals(renamed) ? newName : names.get(operation);
      if (operation.equals(renamed) || nodes.isEmpty() || random.nextInt(5) > 0) {
        tools.add(tool(name, operation));
        if (operation.startsWith("java")) {
          handlers.put(name, handler(operation));
        }
      }
    }
    Connector connector = Connector.of("api", tools);
    try {
      rack.connectors().register(connector, handlers, Risk.REMOVAL);
    } catch (RiskException refusal) {
      seen.add("refused");
      if (random.nextBoolean()) {
        return;
      }
      // Whoever accepts has lifted the guards that the refusal named, and no others.
      disabled.removeIf(
          operation -> refusal.reasons().contains(" " + names.get(operation) + " is disabled"));
      fixed.removeIf(
          operation ->
              refusal.reasons().contains(" " + names.get(operation) + " has region fixed"));
      rack.connectors().register(connector, handlers, Risk.REMOVAL, Risk.LOST_GUARD);
    }
    if (renamed != null) {
      names.put(renamed, newName);
      // Other nodes would go on running the Java tool under its old name, until they are
      // redeployed.
      List<Toolrack> outdated = renamed.startsWith("java") ? new ArrayList<>(nodes) : List.of();
      outdated.forEach(Toolrack::close);
      nodes.removeAll(outdated);
      if (nodes.isEmpty()) {
        nodes.add(start());
      }
    }
  }

  private static Tool tool(String name, String operation) {
    Tool.Builder tool = Tool.builder(name).inputSchema(REGION);
    return (operation.startsWith("java") ? tool : tool.target("echo", Map.of("reply", operation)))
        .build();
  }

  private static ToolHandler handler(String operation) {
    return call -> ToolResult.of(Map.of("reply", operation, "arguments", call.arguments()));
  }

  private void assertGuardsHold(Toolrack rack) {
    for (Tool tool : rack.tools().list()) {
      for (boolean inToolset : List.of(false, true)) {
        ToolResult result =
            (inToolset ? rack.view("support") : rack.view())
                .call(tool.name(), "{\"region\":\"us\"}");
        if (result.verdict() == Verdict.DISABLED) {
          seen.add("disabled");
        } else if (result.verdict() != Verdict.UNKNOWN_TOOL) {
          JsonNode ran = result.json().orElseThrow();
          String operation = ran.get("reply").asText();
          String region = ran.at("/arguments/region").asText();
          assertThat(disabled).as("%s ran", tool.name()).doesNotContain(operation);
          assertThat(connectorOff && IMPORTED.contains(operation))
              .as("%s ran", tool.name())
              .isFalse();
          if (inToolset && fixed.contains(operation)) {
            assertThat(region).as(tool.name()).isEqualTo("eu");
          }
          seen.add(region.equals("eu") ? "fixed" : "open");
        }
      }
    }
  }
}
