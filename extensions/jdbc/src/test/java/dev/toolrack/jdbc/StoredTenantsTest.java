package dev.toolrack.jdbc;

import static dev.toolrack.jdbc.Racks.echo;
import static dev.toolrack.jdbc.Racks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Rack;
import dev.toolrack.Tenant;
import dev.toolrack.Toolrack;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class StoredTenantsTest {
  @TempDir Path folder;

  private static String text(Rack rack, String tool) {
    return rack.view().call(tool, "{}").text();
  }

  private static void fill(Tenant tenant) {
    tenant.secrets().put("key", Racks.backwards("of " + tenant.id()));
    tenant
        .tools()
        .registerAll(
            List.of(
                echo("find", "secret:key"),
                echo("pay", "paid").toBuilder().requireApproval(true).build()));
    tenant.toolsets().add("support", "find");
    tenant.records("notes").put("a", "b");
    tenant.view().call("pay", "{}");
  }

  @OnBoth
  void anotherNodeFollowsATenantAndItsRemovalLeavesNoTrace(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    try (Toolrack one = Racks.on(place.open());
        Toolrack two = Racks.on(place.open())) {
      Tenant there = two.tenant("acme");
      assertThat(there.tools().list()).isEmpty();

      fill(one.tenant("acme"));
      fill(one.tenant("other"));

      eventually(() -> assertThat(there.records("notes").all()).hasSize(1));
      assertThat(there.approvals().list()).hasSize(1);
      assertThat(two.tools().list()).isEmpty();
      assertThat(two.tenants().list()).containsExactly("acme", "other");
      assertThat(one.tenant("acme").executions().list())
          .singleElement()
          .satisfies(
              call -> assertThat(call.approvalId()).contains(there.approvals().list().get(0).id()));

      assertThat(one.tenants().remove("acme")).isTrue();

      eventually(() -> assertThat(there.tools().list()).isEmpty());
      assertThat(text(two.tenant("other"), "find")).isEqualTo("of other");
    }
    assertThat(
            List.of(
                "tenants WHERE id",
                "tenant_entries WHERE tenant",
                "log WHERE tenant",
                "private WHERE kind"))
        .allSatisfy(
            rows -> {
              assertThat(place.count("toolrack_" + rows + " LIKE '%acme'")).isZero();
              assertThat(place.count("toolrack_" + rows + " LIKE '%other'")).isPositive();
            });
  }

  @OnBoth
  void aTenantsSecretIsEncryptedForItAloneAndIsRotated(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    MasterKey next = MasterKey.generate();
    JdbcStore store = place.open();
    try (Toolrack rack = Racks.on(store)) {
      fill(rack.tenant("acme"));
      fill(rack.tenant("thief"));
      store.rotateKey(next);
    }
    assertThat(place.column("SELECT value FROM toolrack_tenant_entries"))
        .noneMatch(value -> value.contains("emca"));
    place.execute(
        "UPDATE toolrack_tenant_entries SET value = (SELECT value FROM toolrack_tenant_entries WHERE tenant = 'acme' AND kind = 'secret') WHERE tenant = 'thief' AND kind = 'secret'");

    try (Toolrack rack = Racks.on(JdbcStore.open(place.url(), next))) {
      assertThat(text(rack.tenant("acme"), "find")).isEqualTo("of acme");
      assertThat(rack.tenant("acme").approvals().list()).hasSize(1);
      assertThat(text(rack.tenant("thief"), "find")).contains("nothing was run");
    }
  }
}
