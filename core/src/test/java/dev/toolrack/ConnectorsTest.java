package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.javaTool;
import static dev.toolrack.Samples.names;
import static dev.toolrack.Samples.rack;
import static dev.toolrack.Samples.renamed;
import static dev.toolrack.Samples.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectorsTest {
  private final Toolrack rack = rack(echo("loose"));
  private final Connectors connectors = rack.connectors();
  private final ToolView support = rack.view("support");

  @BeforeEach
  void registerShop() {
    connectors.register(shop(echo("b"), echo("a")));
    rack.toolsets().addConnector("support", "shop");
  }

  @ParameterizedTest
  @CsvSource({"Shop API,shop-api", "'  Café (v2)! ',cafe-v2", "a__b,a-b"})
  void theSlugComesFromTheName(String name, String slug) {
    assertThat(Connector.of(name, List.of()).slug()).isEqualTo(slug);
  }

  @Test
  void aNameWithoutLatinLettersNeedsItsOwnSlug() {
    assertThatThrownBy(() -> Connector.of("商店", List.of())).hasMessageContaining("slug must be");
    assertThat(Connector.of("store", "商店", List.of()).name()).isEqualTo("商店");
  }

  @Test
  void readsBackWhatWasRegistered() {
    assertThat(connectors.list()).containsExactly(shop(echo("a"), echo("b")));
    assertThat(connectors.get("shop")).contains(shop(echo("a"), echo("b")));
    assertThat(connectors.registrationStatus("shop")).contains(RegistrationStatus.ENABLED);
    assertThat(connectors.registrationStatus("other")).isEmpty();
  }

  @Test
  void theSwitchReachesEveryViewAndLeavesEachToolsOwnAlone() {
    rack.tools().disable("b");
    connectors.setRegistrationStatus("shop", RegistrationStatus.DISABLED);

    assertThat(names(rack.view())).containsExactly("loose");
    assertThat(support.list()).isEmpty();
    assertThat(support.call("a", "{}").verdict()).isEqualTo(Verdict.DISABLED);

    connectors.setRegistrationStatus("shop", RegistrationStatus.ENABLED);
    assertThat(names(support)).containsExactly("a");
  }

  @Test
  void replacingKeepsOverridesAddsNewToolsAndDropsOldTools() {
    rack.toolsets().override("support", "a", renamed("first"));
    rack.toolsets().override("support", "b", renamed("second"));
    connectors.register(shop(echo("a", "new"), echo("c")), Risk.REMOVAL);

    assertThat(names(support)).containsExactly("c", "first");
    assertThat(reply(support.call("first", "{}"))).isEqualTo("new");
    assertThat(rack.tools().get("b")).isEmpty();
    assertThat(rack.toolsets().get("support").orElseThrow().overrides()).containsOnlyKeys("a", "b");
  }

  @Test
  void replacingSwitchesNothingBackOn() {
    rack.tools().disable("a");
    connectors.setRegistrationStatus("shop", RegistrationStatus.DISABLED);
    connectors.register(shop(echo("a"), echo("b")));

    assertThat(connectors.registrationStatus("shop")).contains(RegistrationStatus.DISABLED);
    assertThat(rack.tools().get("a").orElseThrow().isEnabled()).isFalse();
  }

  @Test
  void aClashInTheRackOrInAToolsetRefusesTheWholeConnector() {
    rack.toolsets().override("support", "a", renamed("c"));

    for (String taken : List.of("loose", "c")) {
      assertThatThrownBy(() -> connectors.register(shop(echo("a", "new"), echo(taken))))
          .isInstanceOf(DuplicateNameException.class);
    }
    assertThatThrownBy(() -> connectors.register(Connector.of("Other", List.of(echo("a")))))
        .hasMessageContaining("taken by the connector shop");
    assertThat(connectors.list()).containsExactly(shop(echo("a"), echo("b")));
  }

  @Test
  void aReplacedToolStaysInItsConnector() {
    rack.tools().replace(echo("a", "new"));

    assertThat(reply(support.call("a", "{}"))).isEqualTo("new");
  }

  @Test
  void javaToolsComeWithTheirHandlers() {
    ToolHandler handler = call -> ToolResult.text(call.connector().orElseThrow());
    assertThatThrownBy(() -> connectors.register(shop(javaTool("ping")), Map.of("pnig", handler)))
        .hasMessageContaining("Did you mean ping?");

    connectors.register(shop(javaTool("ping")), Map.of("ping", handler));
    assertThat(support.call("ping", "{}").text()).isEqualTo("shop");
  }

  @Test
  void removingTakesItsToolsAndItsPlaceInToolsets() {
    rack.toolsets().override("support", "a", renamed("first"));

    assertThat(connectors.remove("shop")).isTrue();
    assertThat(connectors.remove("shop")).isFalse();
    assertThat(names(rack.tools().list())).containsExactly("loose");
    assertThat(rack.toolsets().list()).containsExactly(Toolset.builder("support").build());
    assertThatThrownBy(() -> connectors.setRegistrationStatus("shop", RegistrationStatus.ENABLED))
        .isInstanceOf(UnknownNameException.class);
  }

  @Test
  void aToolsetGivesUpAConnectorWholeAndKeepsToolsAddedByName() {
    assertThatThrownBy(() -> rack.toolsets().removeTools("support", "a"))
        .hasMessageContaining("a is a member through the connector shop");

    rack.toolsets().add("support", "a");
    rack.toolsets().override("support", "b", renamed("second"));
    rack.toolsets().removeConnector("support", "shop");
    assertThat(rack.toolsets().list()).containsExactly(Toolset.builder("support").add("a").build());
  }

  private static Connector shop(Tool... tools) {
    return Connector.of("Shop", List.of(tools));
  }
}
