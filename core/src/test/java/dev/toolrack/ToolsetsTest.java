package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.names;
import static dev.toolrack.Samples.orders;
import static dev.toolrack.Samples.rack;
import static dev.toolrack.Samples.renamed;
import static dev.toolrack.Samples.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ToolsetsTest {
  private static final String ORDER = "{\"order_id\":\"A-17\"}";
  private static final ToolOverride ACME =
      ToolOverride.builder().fixedArgument("tenant", "acme").build();

  private final Toolrack rack = rack(orders("lookup"), echo("refund"), echo("outside"));
  private final Toolsets toolsets = rack.toolsets();
  private final ToolView view = rack.view("support");

  @BeforeEach
  void addMembers() {
    toolsets.add("support", "refund", "lookup");
  }

  @Test
  void aViewOffersAndRevealsOnlyMembers() {
    assertThat(names(view)).containsExactly("lookup", "refund");
    assertThat(view.call("outside", "{}").verdict()).isEqualTo(Verdict.UNKNOWN_TOOL);
    assertThat(view.call("outsid", "{}").text()).doesNotContain("outside");
  }

  @Test
  void anOverrideIsLiveAndStaysInItsToolset() {
    toolsets.add("other", "lookup");
    toolsets.override(
        "support",
        "lookup",
        ToolOverride.builder()
            .name("find")
            .description("Finds it")
            .parameterDescription("order_id", "Such as A-17")
            .build());

    ToolDescriptor offered = view.get("find").orElseThrow();
    assertThat(offered.description()).isEqualTo("Finds it");
    assertThat(
            Json.parse(offered.inputSchema().toJson())
                .at("/properties/order_id/description")
                .asText())
        .isEqualTo("Such as A-17");
    assertThat(reply(view.call("find", ORDER))).isEqualTo("lookup");
    assertThat(view.call("lookup", ORDER).verdict()).isEqualTo(Verdict.UNKNOWN_TOOL);
    assertThat(rack.view("other").list()).containsExactly(rack.view().get("lookup").orElseThrow());
    assertThat(rack.tools().get("lookup")).contains(orders("lookup"));

    toolsets.removeOverride("support", "lookup");
    assertThat(view.get("lookup")).isEqualTo(rack.view().get("lookup"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ",\"tenant\":\"other\"", ",\"tenant\":null", ",\"tenant\":[1]"})
  void aFixedArgumentIsHiddenAndCannotBeSet(String sent) {
    toolsets.override("support", "lookup", ACME);

    assertThat(view.get("lookup").orElseThrow().inputSchema().toJson())
        .doesNotContain("tenant", "acme");
    ToolResult result = view.call("lookup", "{\"order_id\":\"A-17\"" + sent + "}");
    assertThat(result.json().orElseThrow().get("arguments"))
        .isEqualTo(Json.tree(Map.of("order_id", "A-17", "tenant", "acme")));
  }

  @Test
  void aFixedArgumentMeetsARequirement() {
    toolsets.override(
        "support", "lookup", ToolOverride.builder().fixedArgument("order_id", "A-1").build());

    assertThat(view.get("lookup").orElseThrow().inputSchema().validate("{}")).isEmpty();
    assertThat(reply(view.call("lookup", "{}"))).isEqualTo("lookup");
  }

  @Test
  void nobodyCanChangeAFixedValueThroughACopy() {
    InputSchema schema = InputSchema.fromJson("{\"type\":\"object\",\"properties\":{\"ids\":{}}}");
    rack.tools()
        .register(
            Tool.builder("grow").inputSchema(schema).build(),
            call -> ToolResult.of(((ArrayNode) call.arguments().get("ids")).add(2)));
    ToolOverride override = ToolOverride.builder().fixedArgument("ids", List.of(1)).build();
    toolsets.put(Toolset.builder("support").add("grow").override("grow", override).build());
    ((ArrayNode) override.fixedArguments().get("ids")).add(9);

    assertThat(view.call("grow", "{}").text()).isEqualTo("[1,2]");
    assertThat(view.call("grow", "{}").text()).isEqualTo("[1,2]");
  }

  @Test
  void anOverrideThatDoesNotSuitItsToolIsRefused() {
    assertRefused(
        () ->
            toolsets.override(
                "support", "lookup", ToolOverride.builder().fixedArgument("tenant", 1).build()),
        "lookup",
        "tenant");
    assertRefused(
        () ->
            toolsets.override(
                "support", "lookup", ToolOverride.builder().fixedArgument("tenent", "x").build()),
        "tenent",
        "Did you mean tenant?");
    assertRefused(
        () ->
            toolsets.override(
                "support",
                "lookup",
                ToolOverride.builder().parameterDescription("orderid", "x").build()),
        "Did you mean order_id?");
    assertRefused(
        () -> toolsets.override("support", "outside", renamed("x")), "outside is not a member");
  }

  @Test
  void anUnknownNameRefusesTheWholeChange() {
    assertRefused(() -> toolsets.add("support", "outside", "refnd"), "Did you mean refund?");
    assertRefused(() -> toolsets.add("fresh", "nothing"), "there is no tool");
    assertRefused(() -> toolsets.add("a b", "refund"), "name must be");
    assertRefused(() -> toolsets.addConnector("support", "shop"), "there is no connector");
    assertRefused(() -> toolsets.removeTools("support", "refund", "outside"), "there is no member");
    assertRefused(
        () -> toolsets.override("suport", "refund", renamed("x")), "Did you mean support?");
  }

  @Test
  void noChangeGivesAClientTwoToolsOfOneName() {
    assertRefused(
        () -> toolsets.override("support", "lookup", renamed("refund")),
        "would both be called refund");

    toolsets.override("support", "lookup", renamed("outside"));
    assertRefused(() -> toolsets.add("support", "outside"), "would both be called outside");

    toolsets.override("support", "refund", renamed("lookup"));
    assertRefused(
        () -> toolsets.removeOverride("support", "lookup"), "would both be called lookup");
  }

  @Test
  void aDisabledMemberKeepsItsName() {
    rack.tools().disable("refund");

    assertRefused(
        () -> toolsets.override("support", "lookup", renamed("refund")), "would both be called");
  }

  @Test
  void putSwapsTwoNamesAsOneChange() {
    toolsets.put(
        toolsets.get("support").orElseThrow().toBuilder()
            .override("lookup", renamed("refund"))
            .override("refund", renamed("lookup"))
            .build());

    assertThat(reply(view.call("lookup", "{}"))).isEqualTo("refund");
    assertThat(reply(view.call("refund", ORDER))).isEqualTo("lookup");
  }

  @Test
  void replacingAToolKeepsItsOverride() {
    toolsets.override("support", "refund", renamed("pay_back"));
    rack.tools().replace(echo("refund", "new"));

    assertThat(reply(view.call("pay_back", "{}"))).isEqualTo("new");
  }

  @Test
  void aReplacementThatLosesAFixedParameterIsRefused() {
    toolsets.override("support", "lookup", ACME);

    assertRefused(() -> rack.tools().replace(echo("lookup")), "toolset \"support\"", "tenant");
    assertThat(rack.tools().get("lookup")).contains(orders("lookup"));
  }

  @Test
  void aRemovedToolDoesNotReturnWithItsName() {
    toolsets.override("support", "refund", renamed("pay_back"));
    rack.tools().remove("refund");
    rack.tools().register(echo("refund"));

    assertThat(toolsets.list()).containsExactly(Toolset.builder("support").add("lookup").build());
    assertThat(names(view)).containsExactly("lookup");
  }

  @Test
  void theViewOfADeletedToolsetIsEmpty() {
    assertThat(toolsets.remove("support")).isTrue();
    assertThat(toolsets.remove("support")).isFalse();
    assertThat(view.list()).isEmpty();
    assertThat(view.call("refund", "{}").verdict()).isEqualTo(Verdict.UNKNOWN_TOOL);
  }

  private void assertRefused(Runnable change, String... message) {
    List<Toolset> before = toolsets.list();
    List<ToolDescriptor> offered = view.list();
    assertThatThrownBy(change::run)
        .isInstanceOf(DefinitionException.class)
        .hasMessageContainingAll(message);
    assertThat(toolsets.list()).isEqualTo(before);
    assertThat(view.list()).isEqualTo(offered);
  }
}
