package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.javaTool;
import static dev.toolrack.Samples.names;
import static dev.toolrack.Samples.rack;
import static dev.toolrack.Samples.rackBuilder;
import static dev.toolrack.Samples.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ToolsTest {
  private final Toolrack rack = rack(echo("b"), echo("a"));
  private final Tools tools = rack.tools();

  @Test
  void listsByNameWithDisabledToolsIncluded() {
    tools.disable("a");

    assertThat(names(tools.list())).containsExactly("a", "b");
    assertThat(tools.get("a").orElseThrow().isEnabled()).isFalse();
    assertThat(tools.get("c")).isEmpty();
    assertThat(names(rack.view())).containsExactly("b");
    assertThat(rack.view().get("a")).isEmpty();

    tools.enable("a");
    assertThat(reply(rack.view().call("a", "{}"))).isEqualTo("a");
  }

  @Test
  void filtersByConnectorAndTag() {
    Tool tagged = echo("c").toBuilder().tags("x", "y").build();
    rack.connectors().register(Connector.of("Shop", List.of(echo("d"), tagged)));

    assertThat(names(tools.inConnector("shop"))).containsExactly("c", "d");
    assertThat(tools.inConnector("other")).isEmpty();
    assertThat(tools.withTag("y")).containsExactly(tagged);
    assertThat(tools.connectorOf("c")).contains("shop");
    assertThat(tools.connectorOf("a")).isEmpty();
  }

  @Test
  void theNextCallSeesAReplacement() {
    ToolView view = rack.view();
    tools.replace(echo("a", "new"));
    assertThat(reply(view.call("a", "{}"))).isEqualTo("new");

    tools.replace(javaTool("a"), call -> ToolResult.text("java"));
    assertThat(view.call("a", "{}").text()).isEqualTo("java");
  }

  @Test
  void putAllRegistersAndReplaces() {
    tools.putAll(List.of(echo("a", "new"), echo("c")));

    assertThat(tools.list()).containsExactly(echo("a", "new"), echo("b"), echo("c"));
  }

  @Test
  void removeSaysWhetherTheToolWasThere() {
    assertThat(tools.remove("a")).isTrue();
    assertThat(tools.remove("a")).isFalse();
    assertThat(names(rack.view())).containsExactly("b");
  }

  @Test
  void changingAnUnknownToolNamesTheNearest() {
    tools.register(echo("lookup_order"));

    assertRefused(
        () -> tools.disable("lookup_ordr"),
        "there is no tool \"lookup_ordr\". Did you mean lookup_order?");
    assertRefused(() -> tools.replace(echo("zzz")), "there is no tool \"zzz\".");
  }

  @Test
  void aTakenNameRefusesTheWholeBatch() {
    assertRefused(
        () -> tools.registerAll(List.of(echo("c"), echo("a", "new"))),
        "tool \"a\": name is already taken");
    assertRefused(
        () -> tools.putAll(List.of(echo("c"), echo("c"))), "tool \"c\": name is used by two");
    assertThatThrownBy(() -> handledBy(rack, "a", call -> ToolResult.of(1)))
        .isInstanceOf(DuplicateNameException.class);
  }

  @Test
  void aBrokenConfigurationRefusesTheWholeBatch() {
    Tool broken = Tool.builder("a").target("echo", Map.of("replay", "x")).build();
    String message =
        "tool \"a\": configuration.echo.replay is not a known field. Did you mean reply?";

    assertRefused(() -> tools.putAll(List.of(echo("c"), broken)), message);
    assertRefused(() -> tools.replace(broken), message);
  }

  @Test
  void aToolNeedsEitherAnInstalledTargetOrAHandler() {
    assertRefused(() -> tools.register(javaTool("c")), "tool \"c\": type is missing.");
    assertRefused(
        () -> tools.register(echo("c"), call -> ToolResult.of(1)), "takes no Java handler");
    assertRefused(
        () -> tools.register(Tool.builder("c").target("ecoh", "{}").build()),
        "no such target is installed. Add it with Toolrack.builder().target(...). Did you mean echo?");
  }

  @Test
  void aDefinitionIsLimitedInBytes() {
    Tool large = echo("c").toBuilder().description("é".repeat(1 << 20)).build();
    assertRefused(
        () -> tools.register(large),
        "tool \"c\": the definition is over the limit of 2097152 bytes.");

    int size = large.toJson().getBytes(UTF_8).length;
    Toolrack roomy = rackBuilder().limits(Limits.defaults().withMaxDefinitionBytes(size)).build();
    roomy.tools().register(large);
    assertThat(names(roomy.view())).containsExactly("c");
  }

  private void assertRefused(Runnable change, String message) {
    List<Tool> before = tools.list();
    assertThatThrownBy(change::run)
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining(message);
    assertThat(tools.list()).isEqualTo(before);
  }
}
