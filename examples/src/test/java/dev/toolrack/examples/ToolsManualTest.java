package dev.toolrack.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.Connector;
import dev.toolrack.InputSchema;
import dev.toolrack.Parameter;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.SideEffect;
import dev.toolrack.Subscription;
import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolOverride;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ToolsManualTest {
  private final Toolrack rack = Toolrack.builder().target(new TableTarget()).build();

  @AfterEach
  void close() {
    rack.close();
  }

  @Test
  void javaToolGetsItsArguments() {
    String schema = "{\"type\":\"object\",\"properties\":{\"name\":{\"type\":\"string\"}}}";

    Tool greet =
        Tool.builder("greet")
            .description("Greets a person by name.")
            .inputSchema(InputSchema.fromJson(schema))
            .sideEffect(SideEffect.NONE)
            .build();
    rack.tools()
        .register(
            greet, call -> ToolResult.text("Hello, " + call.arguments().path("name").asText()));

    assertThat(rack.view().call("greet", Map.of("name", "Ann")).text()).isEqualTo("Hello, Ann");
  }

  @Test
  void overrideRenamesAToolAndFixesAnArgument() {
    rack.tools().register(lookupOrder());

    ToolOverride inEurope =
        ToolOverride.builder().name("find_order").fixedArgument("region", "eu").build();
    rack.toolsets().add("support", "lookup_order", inEurope);

    ToolView support = rack.view("support");
    assertThat(support.get("find_order").orElseThrow().inputSchema().parameters()).isEmpty();
    assertThat(support.call("find_order", Map.of("region", "us")).text()).isEqualTo("\"Lyon\"");
    assertThat(support.call("lookup_order", "{}").verdict()).isEqualTo(Verdict.UNKNOWN_TOOL);
  }

  @Test
  void disabledConnectorTakesItsToolsOutOfTheToolset() {
    List<Tool> shopTools = List.of(lookupOrder());

    rack.connectors().register(Connector.of("Shop API", shopTools));
    rack.toolsets().addConnector("support", "shop-api");
    rack.connectors().setRegistrationStatus("shop-api", RegistrationStatus.DISABLED);

    assertThat(rack.view("support").list()).isEmpty();
    assertThat(rack.view("support").call("lookup_order", "{}").verdict())
        .isEqualTo(Verdict.DISABLED);
  }

  @Test
  void viewOfAnUnknownToolsetIsEmptyUntilItIsCreated() {
    List<Integer> sizes = new ArrayList<>();
    Consumer<List<ToolDescriptor>> client = tools -> sizes.add(tools.size());

    ToolView support = rack.view("support");
    Subscription subscription = support.onChange(() -> client.accept(support.list()));

    assertThat(support.list()).isEmpty();
    rack.tools().register(lookupOrder());
    rack.toolsets().add("support", "lookup_order");
    subscription.close();
    rack.toolsets().remove("support");
    assertThat(sizes).containsExactly(1);
  }

  @Test
  void replacingAToolKeepsItsSwitch() {
    rack.tools().register(lookupOrder());
    rack.tools().disable("lookup_order");

    rack.tools().replace(lookupOrder());

    assertThat(rack.view().get("lookup_order")).isEmpty();
  }

  @Test
  void closedRackRefusesCallsAndChanges() {
    rack.close();

    assertThatThrownBy(() -> rack.view().call("greet", "{}"))
        .isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> rack.tools().register(lookupOrder()))
        .isInstanceOf(IllegalStateException.class);
  }

  private static Tool lookupOrder() {
    return Tool.builder("lookup_order")
        .inputSchema(InputSchema.fromJson("{\"type\":\"object\",\"properties\":{\"region\":{}}}"))
        .target("table", Map.of("key", "region", "rows", Map.of("eu", "Lyon", "us", "Reno")))
        .build();
  }

  @Test
  void aToolAndItsOverrideChangeAsOne() {
    Function<String, Tool> keyedBy =
        key ->
            Tool.builder("lookup_order")
                .inputSchema(InputSchema.builder().required(key, Parameter.string()).build())
                .target("table", Map.of("key", key, "rows", Map.of()))
                .build();
    rack.tools().register(keyedBy.apply("country"));
    rack.toolsets()
        .add(
            "support",
            "lookup_order",
            ToolOverride.builder().fixedArgument("country", "NO").build());
    Tool lookupV2 = keyedBy.apply("region");
    ToolOverride fixedRegion = ToolOverride.builder().fixedArgument("region", "EU").build();

    rack.change(
        batch -> {
          batch.tools().replace(lookupV2);
          batch.toolsets().override("support", "lookup_order", fixedRegion);
        });

    assertThat(rack.tools().get("lookup_order")).contains(lookupV2);
    assertThat(rack.view("support").list().get(0).inputSchema().parameters()).isEmpty();
  }
}
