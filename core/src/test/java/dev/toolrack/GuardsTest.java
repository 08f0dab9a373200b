package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.javaTool;
import static dev.toolrack.Samples.names;
import static dev.toolrack.Samples.orders;
import static dev.toolrack.Samples.rackBuilder;
import static dev.toolrack.Samples.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Fixed arguments and switches hold until someone lifts them. */
class GuardsTest {
  private static final ToolOverride ACME =
      ToolOverride.builder().fixedArgument("tenant", "acme").build();
  private static final ToolHandler JAVA = call -> ToolResult.text("java");

  private final Store store = Store.inMemory();
  private final Toolrack rack = node();

  private Toolrack node() {
    return rackBuilder().store(store).build();
  }

  private static Connector shop(Tool... tools) {
    return Connector.of("Shop", List.of(tools));
  }

  private void guardFindInSupport() {
    rack.connectors().register(shop(orders("find"), echo("other")));
    rack.toolsets()
        .put(Toolset.builder("support").addConnector("shop").override("find", ACME).build());
  }

  private static String tenantIn(Toolrack rack, String tool) {
    ToolResult result = rack.view("support").call(tool, Map.of("order_id", "1", "tenant", "other"));
    return result.json().orElseThrow().at("/arguments/tenant").asText();
  }

  private static Verdict verdictOf(Toolrack rack, String tool) {
    return rack.view().call(tool, "{}").verdict();
  }

  private void assertRefused(Connector connector, Risk risk, String... mentions) {
    List<Tool> before = rack.tools().list();
    assertThatThrownBy(() -> rack.connectors().register(connector))
        .hasMessageContainingAll(mentions)
        .isInstanceOfSatisfying(RiskException.class, e -> assertThat(e.risks()).contains(risk));
    assertThat(rack.tools().list()).isEqualTo(before);
  }

  @Test
  void aFixedArgumentIsBackWithItsTool() {
    guardFindInSupport();
    assertRefused(shop(echo("other")), Risk.REMOVAL, "find", "tenant fixed in the toolset support");
    rack.connectors().register(shop(echo("other")), Risk.REMOVAL);
    assertThat(names(rack.view("support"))).containsExactly("other");

    Toolrack restarted = node();
    restarted.connectors().register(shop(orders("find"), echo("other")));

    assertThat(tenantIn(restarted, "find")).isEqualTo("acme");
    assertThat(tenantIn(rack, "find")).isEqualTo("acme");
  }

  @Test
  void guardsOutliveTheRemovalOfTheirToolAndOfItsConnector() {
    guardFindInSupport();
    rack.tools().disable("other");
    rack.tools().remove("find");
    rack.connectors().register(shop(orders("find"), echo("other")));
    assertThat(tenantIn(rack, "find")).isEqualTo("acme");

    rack.connectors().setRegistrationStatus("shop", RegistrationStatus.DISABLED);
    rack.connectors().remove("shop");
    rack.connectors().register(shop(orders("find"), echo("other")));
    assertThat(rack.view().list()).isEmpty();
    rack.connectors().setRegistrationStatus("shop", RegistrationStatus.ENABLED);
    rack.toolsets().addConnector("support", "shop");

    assertThat(tenantIn(rack, "find")).isEqualTo("acme");
    assertThat(verdictOf(rack, "other")).isEqualTo(Verdict.DISABLED);
  }

  @Test
  void theGuardsOfAToolThatIsAwayCanBeLifted() {
    guardFindInSupport();
    rack.tools().disable("find");
    rack.tools().remove("find");

    rack.tools().enable("find");
    rack.toolsets().removeTools("support", "find");
    rack.connectors().register(shop(orders("find"), orders("more")));

    assertThat(tenantIn(rack, "find")).isEqualTo("other");
  }

  @Test
  void aRenameThatWouldLoseAGuardIsRefusedAndNamesIt() {
    guardFindInSupport();
    assertRefused(
        shop(orders("fetch"), echo("other")),
        Risk.LOST_GUARD,
        "find has tenant fixed in the toolset support, and may come back as fetch",
        "Risk.REMOVAL and Risk.LOST_GUARD");

    rack.tools().disable("other");
    assertRefused(shop(orders("find"), echo("renamed")), Risk.LOST_GUARD, "other is disabled");

    rack.connectors().register(shop(orders("find"), echo("renamed")), Risk.LOST_GUARD);
    rack.connectors().register(shop(orders("find"), echo("renamed"), echo("new")));
    assertThat(names(rack.view())).containsExactly("find", "new", "renamed");
  }

  @Test
  void aRenameInTwoStepsOrBySwappingNamesIsRefusedToo() {
    rack.connectors().register(shop(echo("a"), echo("b"), echo("c")));
    rack.tools().disable("a");
    assertRefused(
        shop(echo("a", "b"), echo("b", "a"), echo("c")), Risk.LOST_GUARD, "come back as b");

    rack.connectors().register(shop(echo("b"), echo("c")));
    assertRefused(shop(echo("b"), echo("c"), echo("z")), Risk.LOST_GUARD, "a is disabled");
  }

  @Test
  void aRedeployThatRenamesADisabledJavaToolIsRefused() {
    rack.connectors().register(shop(javaTool("refund")), Map.of("refund", JAVA));
    rack.tools().disable("refund");

    assertThatThrownBy(
            () -> node().connectors().register(shop(javaTool("repay")), Map.of("repay", JAVA)))
        .hasMessageContaining("refund is disabled, and may come back as repay");
  }

  @Test
  void noRiskLetsAReplacementEmptyAConnectorOrChangeItsKind() {
    rack.connectors().register(shop(echo("a")));
    Target other =
        new Target() {
          @Override
          public String type() {
            return "other";
          }

          @Override
          public ToolHandler bind(Tool tool) {
            return JAVA;
          }
        };
    Connectors connectors = rackBuilder().target(other).store(store).build().connectors();
    Connector unrelated = shop(Tool.builder("b").target("other", "{}").build());

    assertThatThrownBy(() -> connectors.register(shop(), Risk.values()))
        .hasMessageContaining("no tools");
    assertThatThrownBy(() -> connectors.register(unrelated, Risk.values()))
        .hasMessageContaining("of type other");
    assertThat(names(rack.view())).containsExactly("a");
  }

  @Test
  void aConnectorFromAnotherSourceReplacesOnlyItsEqual() {
    rack.connectors().register(shop(echo("a")).withSource("one"));
    rack.connectors().register(shop(echo("a", "edited")).withSource("one"));
    assertRefused(shop(echo("a", "unrelated")).withSource("two"), Risk.REMOVAL, "another source");

    rack.connectors().register(shop(echo("a", "edited")).withSource("moved"));
    rack.connectors().register(shop(echo("a", "again")).withSource("moved"));
    assertThat(reply(rack.view().call("a", "{}"))).isEqualTo("again");
  }

  @Test
  void registerIfAbsentSeesAnotherNodesConnector() {
    assertThat(node().connectors().registerIfAbsent(shop(echo("a")))).isTrue();
    assertThat(rack.connectors().registerIfAbsent(shop(echo("b")))).isFalse();
    assertThat(names(rack.view())).containsExactly("a");
  }

  @Test
  void anOperatorsSwitchOutranksTheDefinition() {
    Tool off = echo("b").toBuilder().enabled(false).build();
    rack.tools().putAll(List.of(echo("a"), off));
    rack.tools().disable("a");
    rack.tools().enable("b");

    Toolrack restarted = node();
    restarted.tools().putAll(List.of(echo("a", "new"), off));
    restarted.tools().replace(echo("a", "newer"));

    assertThat(verdictOf(restarted, "a")).isEqualTo(Verdict.DISABLED);
    assertThat(names(restarted.view())).containsExactly("b");
  }

  @Test
  void withoutASwitchTheDefinitionDecides() {
    Tool off = echo("a").toBuilder().enabled(false).build();
    rack.connectors().register(shop(off));
    rack.connectors().register(shop(echo("a")));
    assertThat(verdictOf(rack, "a")).isEqualTo(Verdict.OK);

    rack.tools().disable("a");
    rack.tools().enable("a");
    rack.connectors().register(shop(off));
    assertThat(verdictOf(rack, "a")).isEqualTo(Verdict.DISABLED);
  }

  @Test
  void aStoredToolBehindAJavaToolIsUntouched() {
    rack.connectors().register(shop(orders("find")));
    Toolset support = Toolset.builder("support").add("find").override("find", ACME).build();
    rack.toolsets().put(support);
    Tool java = javaTool("find").toBuilder().inputSchema(orders("find").inputSchema()).build();

    Toolrack hiding = node();
    hiding.tools().register(java, JAVA);
    hiding.tools().replace(java, JAVA);
    hiding.connectors().register(shop(orders("find")));
    assertThatThrownBy(() -> hiding.tools().replace(orders("find"))).hasMessageContaining("hides");
    assertThat(hiding.view("support").call("find", Map.of("order_id", "1")).text())
        .isEqualTo("java");
    assertThat(hiding.tools().remove("find")).isTrue();
    node().tools().replace(java, JAVA);

    for (Toolrack any : List.of(rack, hiding, node())) {
      assertThat(any.tools().inConnector("shop")).containsExactly(orders("find"));
      assertThat(any.toolsets().list()).containsExactly(support);
      assertThat(tenantIn(any, "find")).isEqualTo("acme");
    }
  }

  @Test
  void aNodeThatLacksAJavaToolCannotTakeItOutOfToolsetsByRemovingIt() {
    rack.tools().register(javaTool("a"), JAVA);
    rack.toolsets().add("support", "a");

    assertThat(node().tools().remove("a")).isFalse();
    assertThat(names(rack.view("support"))).containsExactly("a");
  }

  @Test
  void aToolsetKeepsItsIdUntilItIsRemoved() {
    guardFindInSupport();
    String id = rack.toolsets().idOf("support").orElseThrow();
    rack.toolsets().put(Toolset.builder("support").add("other").build());
    assertThat(node().toolsets().idOf("support")).contains(id);

    rack.toolsets().remove("support");
    rack.toolsets().add("support", "other");
    assertThat(rack.toolsets().idOf("support")).get().isNotEqualTo(id);
  }
}
