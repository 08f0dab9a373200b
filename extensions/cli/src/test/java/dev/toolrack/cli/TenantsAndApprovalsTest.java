package dev.toolrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.json.Json;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TenantsAndApprovalsTest extends InProcess {
  private final Shop shop = new Shop();

  @AfterEach
  void stop() {
    shop.close();
  }

  @Test
  void aTenantsToolGetsItsOwnSecretAndOnlyTheAddressesThatAreAllowed() throws IOException {
    String file = file("tool.json", shop.lookup("order", "Finds an order"));
    pipe("the-racks-own-token", "secrets", "set", "token").ok();
    assertThat(run("tools", "add", "--file", file, "--tenant", "acme").ok())
        .contains("secrets set --tenant acme token");
    pipe(Shop.TOKEN, "--tenant", "acme", "secrets", "set", "token").ok();
    String[] call = {"tools", "run", "order", "--args", "{\"id\":\"1\"}", "--tenant", "acme"};
    assertThat(run(call).err()).contains("DENIED");
    environment.put("TOOLRACK_TENANT_LIMITS", "allow-private max-tools=1");
    run(call).ok();
    assertThat(shop.authorizations).containsExactly("Bearer " + Shop.TOKEN);
    assertThat(names("tools")).isEmpty();
    assertThat(names("tools", "--tenant", "globex")).isEmpty();
    assertThat(
            run(
                    "tools",
                    "add",
                    "--file",
                    file("more.json", shop.getter("logo")),
                    "--tenant",
                    "acme")
                .failed(1))
        .contains("1");

    assertThat(run("tenants").ok()).contains("acme");
    assertThat(run("tenants", "remove", "acme", "--tenant", "acme").failed(2))
        .contains("Leave out --tenant");
    run("tenants", "remove", "acme").ok();
    assertThat(run("tenants", "--json").json()).isEmpty();
    environment.put("TOOLRACK_TENANT_LIMITS", "max-tool=1");
    assertThat(run("tools").failed(1)).contains("max-tools=N");
  }

  @Test
  void aSharedToolTakesAPerTenantSecretWithNoFallback() throws IOException {
    add(shop.lookup("order", "Finds an order")).ok();
    run("secrets", "per-tenant", "token", "--host", "127.0.0.1").ok();
    pipe(Shop.TOKEN, "secrets", "set", "token", "--tenant", "acme").ok();
    run("tools", "run", "order", "--args", "{\"id\":\"1\"}", "--tenant", "acme").ok();
    assertThat(run("tools", "run", "order", "--args", "{\"id\":\"1\"}", "--tenant", "globex").err())
        .contains("secrets set --tenant globex token");
    assertThat(shop.authorizations).containsExactly("Bearer " + Shop.TOKEN);
  }

  @Test
  void aWriteWaitsUntilItIsApprovedAndRunsOnce() {
    addApi(shop).ok();
    pipe(Shop.TOKEN, "secrets", "set", "shop_api_bearer").ok();
    run("toolsets", "add", "desk", "shop-api").ok();
    assertThat(run("toolsets", "configure", "desk", "--approve", "writes", "--rate", "60/min").ok())
        .contains("writes need approval", "60/min");
    String[] call = {
      "tools",
      "run",
      "shop_api_cancel_order",
      "--toolset",
      "desk",
      "--args",
      "{\"id\":\"7\"}",
      "--json"
    };
    String id = Json.parse(run(call).out()).path("approvalId").asText();
    assertThat(run("approvals").ok()).contains(id, "\"7\"");
    run("approvals", "deny", id, "--reason", "Ask first.").ok();
    assertThat(run(call).out()).contains("DENIED", "Ask first.");
    assertThat(shop.authorizations).isEmpty();

    String again = Json.parse(run(call).out()).path("approvalId").asText();
    run("approvals", "approve", again).ok();
    assertThat(run("approvals", "resume", again).ok()).contains("12.50");
    assertThat(run(call).ok()).contains("12.50");
    assertThat(shop.authorizations).hasSize(1);
    assertThat(run("tools", "logs").ok()).contains("decided by cli:");
    assertThat(run("approvals", "approve", "absent").failed(1)).contains("absent");
    assertThat(run("toolsets", "configure", "desk", "--rate", "often").failed(2)).contains("N/min");
  }
}
