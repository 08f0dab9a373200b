package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TenantsTest {
  private final Store store = Store.inMemory();

  @AutoClose
  final Toolrack rack =
      builder()
          .secretSource(
              (name, caller) -> Optional.of(Secret.of("tluav")).filter(any -> name.equals("vault")))
          .build();

  private final Tenant acme = rack.tenant("acme");
  private final Tenant other = rack.tenant("other");

  private Toolrack.Builder builder() {
    return Toolrack.builder().store(store).target(new Echoes());
  }

  private static String text(ToolView view, String tool) {
    return view.call(tool, "{}").text();
  }

  private static ToolOverride fixed(String name, Object value) {
    return ToolOverride.builder().fixedArgument(name, value).build();
  }

  @Test
  void itsOwnNameHidesTheRacksForItAloneUntilItIsRemoved() {
    rack.tools().register(Echoes.tool("find", "rack"));
    rack.toolsets().add("support", "find");
    acme.tools().register(Echoes.tool("find", "acme"));

    assertThat(
            List.of(
                text(acme.view("support"), "find"),
                text(other.view("support"), "find"),
                text(rack.view(), "find")))
        .containsExactly("acme", "rack", "rack");
    assertThat(acme.ownsTool("find")).isTrue();
    assertThat(acme.tools().remove("find")).isTrue();
    assertThat(text(acme.view("support"), "find")).isEqualTo("rack");
    assertThatThrownBy(() -> acme.tools().remove("find")).hasMessageContaining("Disable it");
  }

  @Test
  void aToolGetsSecretsFromOnePlaceOnly() {
    rack.secrets().put("key", "kcar");
    rack.secrets().put("crm", "kcar");
    rack.secrets().perTenant("crm", AllowedHosts.of("api.example"));
    acme.secrets().put("key", "emca");
    acme.secrets().put("crm", "emca");
    for (String secret : List.of("key", "crm", "vault")) {
      rack.tools().register(Echoes.tool("shared_" + secret, Map.of("secret", secret)));
      acme.tools().register(Echoes.tool("own_" + secret, Map.of("secret", secret)));
      other.tools().register(Echoes.tool("own_" + secret, Map.of("secret", secret)));
    }
    rack.tools()
        .register(Echoes.tool("elsewhere", Map.of("secret", "crm", "host", "evil.example")));

    assertThat(
            Stream.of("shared_key", "shared_vault", "shared_crm", "own_key")
                .map(tool -> text(acme.view(), tool)))
        .containsExactly(" rack", " vault", " acme", " acme");
    assertThat(
            Stream.of("shared_crm", "own_key", "own_crm", "own_vault")
                .map(tool -> text(other.view(), tool)))
        .allMatch(text -> text.contains("is not set"));
    assertThat(text(rack.view(), "shared_crm")).contains("only a tenant has");
    assertThat(acme.view().call("elsewhere", "{}").verdict()).isEqualTo(Verdict.DENIED);
    assertThat(other.secrets().names()).isEmpty();
    assertThatThrownBy(() -> acme.secrets().perTenant("key", AllowedHosts.any()))
        .isInstanceOf(DefinitionException.class);
  }

  @Test
  void itAddsGuardsToTheRacksToolsetAndFollowsItsChanges() {
    rack.tools().registerAll(List.of(Echoes.tool("find", "f"), Echoes.tool("later", "l")));
    rack.toolsets().add("support", "find", fixed("region", "eu"));
    acme.tools().register(Echoes.tool("own", "o"));

    acme.toolsets().override("support", "find", fixed("n", 1));
    acme.toolsets().add("support", "own");
    rack.toolsets().add("support", "later");
    rack.toolsets().override("support", "find", fixed("region", "us"));
    acme.tools().disable("later");

    assertThat(text(acme.view("support"), "find")).isEqualTo("f{\"n\":1,\"region\":\"us\"}");
    assertThat(acme.view("support").list())
        .extracting(ToolDescriptor::name)
        .containsExactly("find", "own");
    assertThat(other.view("support").list())
        .extracting(ToolDescriptor::name)
        .containsExactly("find", "later");
    assertThat(acme.toolsets().idOf("support")).isEqualTo(rack.toolsets().idOf("support"));
    acme.tools().enable("later");
    assertThat(text(acme.view("support"), "later")).isEqualTo("l");
  }

  @Test
  void itLiftsNoGuardOfTheRacks() {
    rack.tools().registerAll(List.of(Echoes.tool("pay", "p"), Echoes.tool("off", "x")));
    rack.connectors().register(Connector.of("api", "API", List.of(Echoes.tool("api_get", "g"))));
    rack.connectors().setRegistrationStatus("api", RegistrationStatus.DISABLED);
    rack.tools().disable("off");
    rack.toolsets()
        .put(
            Toolset.builder("support")
                .add("pay")
                .override("pay", fixed("region", "eu"))
                .approve(Approve.WRITES)
                .rate(Rate.parse("5/s"))
                .build());

    assertThat(
            List.<Runnable>of(
                () -> acme.tools().enable("off"),
                () -> acme.connectors().setRegistrationStatus("api", RegistrationStatus.ENABLED),
                () -> acme.connectors().remove("api"),
                () -> acme.toolsets().remove("support"),
                () -> acme.toolsets().removeOverride("support", "pay"),
                () -> acme.toolsets().override("support", "pay", fixed("region", "us")),
                () -> acme.toolsets().configure("support", set -> set.approve(Approve.NONE)),
                () -> acme.toolsets().configure("support", set -> set.askCaller(true)),
                () -> acme.toolsets().configure("support", set -> set.rate(Rate.parse("3000/h")))))
        .allSatisfy(lift -> assertThatThrownBy(lift::run).hasMessageContaining("it is the rack's"));
    acme.toolsets().put(Toolset.builder("support").add("pay").askCaller(true).build());
    acme.connectors().register(Connector.of("api", "Mine", List.of(Echoes.tool("mine", "m"))));

    assertThat(acme.toolsets().get("support")).isEqualTo(rack.toolsets().get("support"));
    assertThat(acme.view("support").call("pay", "{}").verdict()).isEqualTo(Verdict.PENDING);
    assertThat(acme.view().list()).extracting(ToolDescriptor::name).containsExactly("mine", "pay");
  }

  @Test
  void itCannotStandInForAToolThatTheRacksOwnToolCalls() {
    rack.tools()
        .registerAll(
            List.of(Echoes.tool("check", "rack"), Echoes.tool("pay", Map.of("calls", "check"))));
    acme.tools()
        .registerAll(
            List.of(Echoes.tool("check", "acme"), Echoes.tool("own", Map.of("calls", "check"))));

    assertThat(text(acme.view(), "pay")).startsWith("rack");
    assertThat(text(acme.view(), "own")).startsWith("acme");
  }

  @Test
  void theHostLimitsItsTypesAndCountsEvenAfterwards() {
    acme.tools().register(Echoes.tool("early", "e"));
    try (Toolrack strict =
        builder()
            .tenantLimits(
                id ->
                    id.equals("acme")
                        ? TenantLimits.defaults().withTypes()
                        : TenantLimits.defaults().withMaxTools(1).withMaxSecrets(0))
            .build()) {
      Tenant small = strict.tenant("small");
      small.tools().register(Echoes.tool("one", "1"));

      assertThatThrownBy(() -> small.tools().register(Echoes.tool("two", "2")))
          .hasMessageContaining("its limit is 1");
      assertThatThrownBy(() -> small.secrets().put("a", "b"))
          .hasMessageContaining("its limit is 0");
      assertThatThrownBy(() -> strict.tenant("acme").tools().register(Echoes.tool("two", "2")))
          .hasMessageContaining("type echo");
      assertThat(strict.tenant("acme").view().call("early", "{}").verdict())
          .isEqualTo(Verdict.DENIED);
    }
  }

  @Test
  void itIsDroppedFromMemoryUnlessItHasAJavaToolOrAListener() {
    try (Toolrack small = builder().limits(Limits.defaults().withMaxLoadedTools(12)).build()) {
      small
          .tenant("java")
          .tools()
          .register(Tool.builder("local").build(), call -> ToolResult.text("here"));
      Subscription listening = small.tenant("heard").view().onChange(() -> {});
      for (int i = 0; i < 20; i++) {
        small.tenant("t" + i).tools().register(Echoes.tool("find", "t" + i));
      }

      assertThat(small.tenants().unload("t0")).as("it has gone already").isFalse();
      assertThat(small.tenants().unload("t19")).isTrue();
      assertThat(text(small.tenant("t0").view(), "find")).isEqualTo("t0");
      assertThat(text(small.tenant("java").view(), "local")).isEqualTo("here");
      assertThat(small.tenants().unload("heard")).isFalse();
      listening.close();
      assertThat(small.tenants().unload("heard")).isTrue();
    }
  }

  @Test
  void anotherNodeFollowsItsChangesAndItsRemoval() {
    try (Toolrack second = builder().build()) {
      ToolView there = second.tenant("acme").view();
      AtomicInteger heard = new AtomicInteger();
      there.onChange(heard::incrementAndGet);

      acme.tools().register(Echoes.tool("find", "acme").toBuilder().requireApproval(true).build());
      rack.tools().register(Echoes.tool("shared", "rack"));
      other.tools().register(Echoes.tool("find", "other"));
      acme.secrets().put("key", "value");
      assertThat(there.call("find", "{}").verdict()).isEqualTo(Verdict.PENDING);
      assertThat(heard).hasValue(2);
      assertThat(rack.tenants().list()).containsExactly("acme", "other");

      assertThat(rack.tenants().remove("acme")).isTrue();

      assertThat(heard).hasValue(3);
      assertThat(there.list()).extracting(ToolDescriptor::name).containsExactly("shared");
      assertThat(List.of(acme.secrets().names(), acme.approvals().list(), acme.executions().list()))
          .allMatch(List::isEmpty);
      assertThat(rack.tenants().list()).containsExactly("other");
      assertThat(rack.tenants().contains("acme")).isFalse();
    }
  }

  @Test
  void aViewSetsItsCallersTenantWhateverTheCallerClaims() {
    Caller claimed = Caller.of("ann").inTenant("other");

    assertThat(acme.view().as(claimed).caller().tenant()).contains("acme");
    assertThat(rack.view().as(claimed).caller()).isEqualTo(Caller.of("ann"));
  }
}
