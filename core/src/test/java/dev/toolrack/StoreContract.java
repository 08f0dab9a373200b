package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.names;
import static dev.toolrack.Samples.orders;
import static dev.toolrack.Samples.rackBuilder;
import static dev.toolrack.Samples.renamed;
import static dev.toolrack.Samples.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.json.Json;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/**
 * What every {@link Store} must do, directly and under racks. To run it, depend on the {@code
 * test-jar} of {@code toolrack-core}, extend this class and implement {@link #openStore()}.
 */
public abstract class StoreContract extends BareStoreContract {
  /** Creates the suite. */
  protected StoreContract() {}

  @Test
  void aReopenedRackHasEverythingButItsJavaTools() {
    Connector shop = Connector.of("shop", "Größe 商店", List.of(echo("off")));
    Toolset support =
        Toolset.builder("support")
            .add("lookup")
            .addConnector("shop")
            .override(
                "lookup",
                ToolOverride.builder()
                    .name("find")
                    .description("Finds 🧾")
                    .parameterDescription("order_id", "Id")
                    .fixedArgument("tenant", "acme")
                    .build())
            .build();
    ToolResult result;
    List<ToolDescriptor> offered;
    try (Toolrack rack = openRack()) {
      rack.tools().registerAll(List.of(orders("lookup"), echo("removed")));
      rack.tools().remove("removed");
      rack.connectors().register(shop);
      rack.connectors().setRegistrationStatus("shop", RegistrationStatus.DISABLED);
      rack.toolsets().put(support);
      rack.secrets().put("key", "sécret-value", AllowedHosts.of("shop.example"));
      rack.records("keys").put("ada", "hash");
      handledBy(rack, "java", call -> ToolResult.of(null));
      offered = rack.view("support").list();
      result = rack.view("support").call("find", Map.of("order_id", "a"));
    }

    Toolrack rack = openRack();
    assertThat(rack.tools().list()).containsExactly(orders("lookup"), echo("off"));
    assertThat(rack.connectors().list()).containsExactly(shop);
    assertThat(rack.connectors().registrationStatus("shop")).contains(RegistrationStatus.DISABLED);
    assertThat(rack.toolsets().list()).containsExactly(support);
    assertThat(rack.secrets().allowedHosts("key")).contains(AllowedHosts.of("shop.example"));
    assertThat(rack.records("keys").all()).isEqualTo(Map.of("ada", "hash"));
    assertThat(rack.executions().list())
        .extracting(Execution::id)
        .containsExactly(result.executionId());
    assertThat(rack.view("support").list()).isEqualTo(offered);
    assertThat(rack.view("support").call("find", Map.of("order_id", "a")).text())
        .isEqualTo(result.text());
    ToolHandler check =
        call -> ToolResult.of(call.secret("key", "shop.example").equals("sécret-value"));
    assertThat(handledBy(rack, "check", check).call("check", "{}").text()).isEqualTo("true");
    assertThat(rack.warnings()).isEmpty();
  }

  @Test
  void aStoredToolIsBoundOnFirstUseAndOnlyOnce() {
    Toolrack writer = openRack();
    writer.tools().registerAll(List.of(echo("a"), echo("b")));
    EchoTarget target = new EchoTarget();
    Toolrack rack = closedLater(Toolrack.builder().target(target).store(openStore()).build());
    assertThat(names(rack.view())).containsExactly("a", "b");
    assertThat(target.binds).hasValue(0);

    assertThat(reply(rack.view().call("a", "{}"))).isEqualTo("a");
    writer.tools().remove("b");
    eventually(() -> assertThat(names(rack.view())).containsExactly("a"));
    assertThat(reply(rack.view().call("a", "{}"))).isEqualTo("a");
    assertThat(target.binds).hasValue(1);
  }

  @Test
  void oneRacksChangesReachAnotherAndItsListeners() {
    Toolrack one = openRack();
    Toolrack other = openRack();
    ToolView support = other.view("support");
    AtomicReference<List<String>> heard = new AtomicReference<>();
    support.onChange(() -> heard.set(names(support)));

    one.secrets().put("key", "secret-value");
    one.records("keys").put("ada", "hash");
    one.connectors().register(Connector.of("Shop", List.of(echo("a"))));
    one.toolsets()
        .put(Toolset.builder("support").addConnector("shop").override("a", renamed("z")).build());
    eventually(() -> assertThat(heard).hasValue(List.of("z")));
    assertThat(reply(support.call("z", "{}"))).isEqualTo("a");
    assertThat(other.secrets().names()).containsExactly("key");
    assertThat(other.records("keys").get("ada")).contains("hash");

    one.secrets().remove("key");
    one.records("keys").remove("ada");
    one.connectors().remove("shop");
    eventually(() -> assertThat(heard).hasValue(List.of()));
    assertThat(other.tools().list()).isEmpty();
    assertThat(other.connectors().list()).isEmpty();
    assertThat(other.secrets().names()).isEmpty();
    assertThat(other.records("keys").all()).isEmpty();
  }

  @Test
  void aChangeIsCheckedAgainstWhatAnotherRackJustWrote() {
    Toolrack one = openRack();
    Toolrack other = openRack();

    one.tools().register(echo("a", "first"));
    assertThatThrownBy(() -> other.tools().register(echo("a", "second")))
        .isInstanceOf(DuplicateNameException.class);
    assertThat(reply(other.view().call("a", "{}"))).isEqualTo("first");
  }

  @Test
  void racksThatWriteAtOnceLoseNothingAndAgree() throws Exception {
    List<Toolrack> racks = List.of(openRack(), openRack(), openRack());
    AtomicInteger ids = new AtomicInteger();
    AtomicInteger claims = new AtomicInteger();
    Threads.runTogether(
        racks.stream()
            .<Runnable>map(
                rack ->
                    () -> {
                      for (int i = 0; i < 15; i++) {
                        String name = "t" + ids.incrementAndGet();
                        rack.tools().register(echo(name));
                        rack.toolsets().add("all", name);
                        claims.addAndGet(rack.records("claims").putIfAbsent("c" + i, name) ? 1 : 0);
                        assertThat(reply(rack.view("all").call(name, "{}"))).isEqualTo(name);
                      }
                    })
            .toList());

    assertThat(claims).hasValue(15);
    for (Toolrack rack : racks) {
      eventually(() -> assertThat(rack.view("all").list()).hasSize(45));
      eventually(() -> assertThat(rack.executions().list()).hasSize(45).doesNotHaveDuplicates());
    }
  }

  @Test
  void aJavaToolStaysInFrontOfAStoredOneAndKeepsItsPlaceInToolsets() {
    Toolrack one = openRack();
    Toolrack other = openRack();
    handledBy(one, "a", call -> ToolResult.text("java"));
    one.toolsets().add("support", "a");
    other.tools().register(echo("b"));
    other.toolsets().add("support", "b");
    assertThat(names(other.view("support"))).containsExactly("b");

    other.tools().register(echo("a"));
    eventually(
        () -> assertThat(one.warnings()).singleElement().asString().contains("\"a\"", "same name"));
    assertThat(one.view("support").call("a", "{}").text()).isEqualTo("java");
    assertThat(reply(other.view("support").call("a", "{}"))).isEqualTo("a");
  }

  @Test
  void aJavaToolThatIsDisabledIsSoOnEveryNodeAndAfterARestart() {
    Toolrack one = openRack();
    Toolrack other = openRack();
    List.of(one, other).forEach(rack -> handledBy(rack, "a", call -> ToolResult.text("ran")));
    one.tools().disable("a");

    eventually(
        () -> assertThat(other.view().call("a", "{}").verdict()).isEqualTo(Verdict.DISABLED));
    assertThat(handledBy(openRack(), "a", call -> ToolResult.text("ran")).call("a", "{}").verdict())
        .isEqualTo(Verdict.DISABLED);

    other.tools().enable("a");
    eventually(() -> assertThat(one.view().call("a", "{}").text()).isEqualTo("ran"));
  }

  @Test
  void aToolWithoutItsTargetIsKeptButNotOffered() {
    openRack().tools().register(echo("a"));
    Toolrack bare = closedLater(Toolrack.builder().store(openStore()).build());

    assertThat(bare.view().list()).isEmpty();
    assertThat(bare.view().call("a", "{}").verdict()).isEqualTo(Verdict.UNKNOWN_TOOL);
    assertThat(bare.warnings()).singleElement().asString().contains("no target of type echo");
    bare.toolsets().add("support", "a");
    assertThat(names(openRack().view("support"))).containsExactly("a");
  }

  @Test
  void whateverDepthIsAcceptedCanBeReadBack() {
    Toolrack rack = openRack();
    Tool deepest = withDefault(495);
    rack.tools().register(deepest);
    rack.toolsets().put(Toolset.builder("deep").add("t").override("t", fixing(496)).build());

    assertThatThrownBy(() -> rack.tools().replace(withDefault(496)))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContainingAll("tool \"t\"", "499 levels");
    assertThatThrownBy(() -> fixing(497))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContainingAll("\"a\"", "496 levels");
    assertThat(openRack().tools().list()).containsExactly(deepest);
  }

  private static Tool withDefault(int depth) {
    return echo("t").toBuilder()
        .inputSchema(
            InputSchema.fromJson(
                "{\"type\":\"object\",\"properties\":{\"a\":{\"default\":" + arrays(depth) + "}}}"))
        .build();
  }

  private static ToolOverride fixing(int depth) {
    return ToolOverride.builder().fixedArgument("a", Json.parse(arrays(depth))).build();
  }

  private static String arrays(int depth) {
    return "[".repeat(depth) + "]".repeat(depth);
  }

  private Toolrack openRack() {
    return closedLater(rackBuilder().store(openStore()).build());
  }
}
