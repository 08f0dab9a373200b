package dev.toolrack.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Caller;
import dev.toolrack.Tenant;
import dev.toolrack.TenantLimits;
import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TenantsManualTest {
  private static Tool tool(String name, String secret) {
    return Tool.builder(name)
        .target(
            "http",
            Map.of(
                "url",
                "https://api.crm.example/me",
                "headers",
                Map.of("Authorization", "{{secret:" + secret + "}}")))
        .build();
  }

  @Test
  void aTenantHasItsOwnToolsAndSecrets() {
    TenantLimits limits =
        TenantLimits.defaults()
            .withTypes("http")
            .withHosts(AllowedHosts.of("*.crm.example"))
            .withMaxTools(50);
    Toolrack.Builder builder = Toolrack.builder().tenantLimits(limits);
    try (Toolrack rack = builder.target(HttpTarget.create()).build()) {
      Tool theirTool = tool("find_contact", "crm_key");
      String theirKey = "their-key";
      Tenant acme = rack.tenant("acme");
      acme.secrets().put("crm_key", theirKey);
      acme.tools().register(theirTool);
      ToolView view = acme.view().as(Caller.of("ann"));
      rack.tools().register(tool("shared", "crm_key"));
      rack.secrets().perTenant("crm_key", AllowedHosts.of("api.crm.example"));

      assertThat(view.list())
          .extracting(ToolDescriptor::name)
          .containsExactly("find_contact", "shared");
      assertThat(view.dryRun("shared", "{}").isError()).isFalse();
      assertThat(rack.tenant("other").view().dryRun("shared", "{}").text()).contains("not set");
    }
  }
}
