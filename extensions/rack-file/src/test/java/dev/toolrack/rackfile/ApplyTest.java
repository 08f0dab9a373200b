package dev.toolrack.rackfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Approve;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.Risk;
import dev.toolrack.Tenant;
import dev.toolrack.TenantLimits;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ApplyTest extends Checkout {
  private static final String FILE =
      """
      tools:
        - tools/ping.yaml
      apis:
        - name: Shop
          spec: shop.yaml
      toolsets:
        support:
          connectors: [shop]
          tools: [ping]
          overrides:
            shop_list_orders:
              fixedArguments: {region: NO}
      """;

  @BeforeEach
  void writeFiles() {
    write("shop.yaml", SPEC);
    write("tools/ping.yaml", tool("ping"));
  }

  @Test
  void aPlanShowsWhatApplyingThenDoesInOneChange() {
    AtomicInteger told = new AtomicInteger();
    rack.view().onChange(told::incrementAndGet);
    long before = revision();

    RackChanges plan = file(FILE).plan(rack);
    assertThat(toolNames()).isEmpty();
    assertThat(revision()).isEqualTo(before);

    assertThat(file(FILE).apply(rack)).isEqualTo(plan);
    assertThat(plan)
        .hasToString(
            """
        add connector shop
        add tool shop_list_orders
        add tool shop_wipe
        add tool ping
        add toolset support
        secret to set: shop_key""");
    assertThat(revision()).isEqualTo(before + 1);
    assertThat(told).hasValue(1);
    assertThat(rack.view("support").list()).hasSize(3);
    assertThat(
            rack.toolsets()
                .get("support")
                .orElseThrow()
                .overrides()
                .get("shop_list_orders")
                .fixedArguments())
        .containsEntry("region", TextNode.valueOf("NO"));
  }

  @Test
  void applyingAgainWritesNothingOnAnyNode() {
    apply(FILE);
    long before = revision();

    assertThat(apply(FILE)).isEmpty();
    try (Toolrack other = open()) {
      assertThat(file(FILE).prune(true).accept(Risk.values()).apply(other).changes()).isEmpty();
    }
    assertThat(revision()).isEqualTo(before);
  }

  @Test
  void anOperatorsSwitchesStayAndAreNoDifference() {
    apply(FILE);
    rack.tools().disable("ping");
    rack.tools().disable("shop_wipe");
    rack.connectors().setRegistrationStatus("shop", RegistrationStatus.DISABLED);
    long before = revision();
    assertThat(apply(FILE)).isEmpty();
    assertThat(revision()).isEqualTo(before);

    write("tools/ping.yaml", tool("ping").replace("/ping", "/pong"));
    write("shop.yaml", SPEC.replace("Deletes all", "Wipes"));
    assertThat(apply(FILE))
        .containsExactly(
            "update connector shop",
            "update tool shop_wipe: description",
            "update tool ping: configuration.http.url");
    assertThat(rack.view().list()).isEmpty();
    assertThat(rack.tools().get("shop_wipe").orElseThrow().isEnabled()).isFalse();
  }

  @Test
  void aFileWithOneBadEntryChangesNothing() {
    apply(FILE);
    write("tools/ping.yaml", tool("ping") + tool("fresh"));

    assertThat(refusal(FILE + "  sales:\n    tools: [fersh]\n"))
        .isEqualTo("rack.yaml:13: there is no tool \"fersh\". Did you mean fresh?");
  }

  @Test
  void aToolAndItsOverrideChangeTogether() {
    apply(FILE);
    write("shop.yaml", SPEC.replace("region", "country"));

    assertThat(refusal(FILE))
        .startsWith("rack.yaml:7: toolset \"support\": the override of shop_list_orders");
    assertThat(apply(FILE.replace("region", "country")))
        .contains("update toolset support: overrides.shop_list_orders.fixedArguments");
  }

  @Test
  void aRenamedOperationIsRefusedUntilTheFileMovesItsGuard() {
    apply(FILE);
    write("shop.yaml", SPEC.replace("listOrders", "findOrders"));

    assertThat(refusal(FILE))
        .startsWith("rack.yaml:4: ")
        .contains("may come back as shop_find_orders without that guard")
        .endsWith("Risk.LOST_GUARD to accept.");
    assertThat(apply(FILE.replace("list_orders", "find_orders")))
        .contains("add tool shop_find_orders", "remove tool shop_list_orders");
  }

  @Test
  void aDisabledToolDoesNotComeBackUnderANewNameUnasked() {
    apply(FILE);
    rack.tools().disable("shop_wipe");
    write("shop.yaml", SPEC.replace("wipe", "purge"));

    assertThat(refusal(FILE)).contains("shop_wipe is disabled");
    assertThat(lines(file(FILE).accept(Risk.LOST_GUARD).apply(rack)))
        .contains("add tool shop_purge");
  }

  @Test
  void aDocumentCannotSendASecretToANewHostEvenIfItsConnectorIsRenamed() {
    String api =
        "id: shop\napis:\n  - {name: %s, spec: shop.yaml, prefix: shop, secrets: {key: token}}";
    apply(api.formatted("Shop"));
    write("shop.yaml", SPEC.replace("shop.example", "other.example"));

    for (String name : List.of("Shop", "Store")) {
      assertThat(
              refusal(file(api.formatted(name)).prune(true).accept(Risk.REMOVAL, Risk.LOST_GUARD)))
          .contains("would send the secret \"token\" to https://other.example");
    }
  }

  @Test
  void theFileLiftsItsOwnGuardsAndNotAnOperators() {
    apply(FILE + "    rate: 5/s\n");
    assertThat(apply(FILE)).containsExactly("update toolset support: rate");

    rack.toolsets().configure("support", set -> set.approve(Approve.DESTRUCTIVE));
    assertThat(refusal(FILE))
        .contains("would lose guards that were set outside this file: approve: destructive.");
    assertThat(apply(FILE + "    approve: writes\n"))
        .containsExactly("update toolset support: approve");
  }

  @Test
  void renamingAToolsetDoesNotShedAnOperatorsGuard() {
    apply(FILE);
    rack.toolsets().configure("support", set -> set.approve(Approve.WRITES));
    RackFile renamed = file(FILE.replace("support:", "helpdesk:")).prune(true);

    assertThatThrownBy(() -> renamed.apply(rack))
        .hasMessageContaining("the toolset support would lose guards");
    assertThat(lines(renamed.accept(Risk.LOST_GUARD).apply(rack)))
        .contains("remove toolset support", "add toolset helpdesk");
  }

  @Test
  void theSameHoldsForAToolsApproval() {
    write("tools/ping.yaml", tool("ping").replace("type:", "approval: required, type:"));
    apply(FILE);
    write("tools/ping.yaml", tool("ping"));
    assertThat(apply(FILE)).containsExactly("update tool ping: approval");

    rack.tools().replace(definition("ping", "").toBuilder().requireApproval(true).build());
    assertThat(refusal(FILE)).startsWith("tools/ping.yaml:1: the tool ping would lose guards");
  }

  @Test
  void aToolThatWasEditedByHandGoesBackWithANote() {
    apply(FILE);
    rack.tools().replace(definition("ping", "Edited."));

    RackChanges changes = file(FILE).apply(rack);

    assertThat(lines(changes)).containsExactly("update tool ping: description");
    assertThat(changes.notes())
        .singleElement()
        .asString()
        .startsWith("tool ping was changed outside this file");
  }

  @Test
  void aJavaToolCanBeAMemberAndIsNeverReplaced() {
    rack.tools().register(Tool.builder("points").build(), call -> ToolResult.text("7"));
    apply("id: a\ntoolsets: {all: {tools: [points]}}");

    assertThat(refusal("id: a\ntools:\n" + tool("points")))
        .contains("already taken by a Java tool");
    assertThat(rack.view("all").call("points", "{}").text()).isEqualTo("7");
  }

  @Test
  void aTenantGetsItsOwnAndAddsToTheRacksToolset() {
    apply(FILE);
    Tenant acme = rack.tenant("acme");
    String own =
        "tools:\n"
            + tool("ping")
            + "toolsets:\n  support: {connectors: [shop], overrides: {shop_list_orders: {fixedArguments: {region: NO}}}, approve: writes}";

    assertThat(lines(file(own).plan(acme))).containsExactly("add tool ping", "add toolset support");
    assertThat(acme.ownsTool("ping")).isFalse();
    file(own).apply(acme);
    long before = store.tenants().read("acme", 0).revision();

    assertThat(file(own).apply(acme).changes()).isEmpty();
    assertThat(store.tenants().read("acme", 0).revision()).isEqualTo(before);
    assertThat(acme.ownsTool("ping")).isTrue();
    assertThat(acme.toolsets().get("support").orElseThrow().approve()).isEqualTo(Approve.WRITES);
    assertThatThrownBy(() -> file(own.replace("NO", "SE")).apply(acme))
        .hasMessageContaining("The rack has set region");

    assertThat(lines(file("id: rack.yaml").prune(true).apply(acme)))
        .containsExactly("remove toolset support", "remove tool ping");
    assertThat(acme.view("support").list()).hasSize(3);
    assertThat(rack.toolsets().get("support").orElseThrow().approve()).isEqualTo(Approve.NONE);
  }

  @Test
  void aTenantsLimitsHoldForTheWholeFileAndItsDownloads() throws IOException {
    AtomicInteger requests = new AtomicInteger();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(SPEC.getBytes(UTF_8));
          }
        });
    server.start();
    try (Toolrack limited =
        Toolrack.builder()
            .target(HttpTarget.create())
            .tenantLimits(TenantLimits.defaults().withMaxTools(2))
            .build()) {
      Tenant acme = limited.tenant("acme");
      assertThatThrownBy(() -> file(FILE).plan(acme))
          .hasMessageContaining("rack.yaml: tenant \"acme\": it would have 3 tools");

      RackFile download =
          file("apis:\n  - name: Shop\n    url: http://127.0.0.1:" + server.getAddress().getPort());
      assertThatThrownBy(() -> download.apply(acme)).hasMessageContaining("rack.yaml:2: ");
      assertThat(requests).hasValue(0);
      assertThat(lines(download.apply(limited))).contains("add tool shop_wipe");
    } finally {
      server.stop(0);
    }
  }
}
