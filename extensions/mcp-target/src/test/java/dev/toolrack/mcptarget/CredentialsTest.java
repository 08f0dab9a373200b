package dev.toolrack.mcptarget;

import static dev.toolrack.mcptarget.ScriptedServer.DONE;
import static dev.toolrack.mcptarget.ScriptedServer.tool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.AllowedHosts;
import dev.toolrack.DefinitionException;
import dev.toolrack.Tenant;
import dev.toolrack.ToolException;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.http.HttpTarget;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CredentialsTest extends TargetFixture {
  private final McpServer keyed =
      upstream.server().withHeader("Authorization", "Bearer {{secret:key}}");

  @Test
  void aSecretIsSentAndIsRedactedInDefinitionsAndResults() {
    rack.secrets().put("key", "hunter2", AllowedHosts.of("127.0.0.1"));
    upstream.tools = "[" + tool("work", "'description':'Uses hunter2'") + "]";
    upstream.onCall =
        request -> request.result(DONE.replace("done", request.header("Authorization")));
    add(keyed);
    assertThat(upstream.got("tools/list").get(0).header("Authorization"))
        .isEqualTo("Bearer hunter2");
    assertThat(rack.tools().get("work").orElseThrow().toJson())
        .contains("{{secret:key}}")
        .doesNotContain("hunter2");
    assertThat(work().text()).startsWith("Bearer ").doesNotContain("hunter2");
  }

  @Test
  void aSecretThatIsMissingOrBoundElsewhereSendsNothing() {
    assertThatThrownBy(() -> add(keyed))
        .isInstanceOf(ToolException.class)
        .hasMessageContaining("is not set");
    rack.secrets().put("key", "hunter2", AllowedHosts.of("other.example"));
    assertThatThrownBy(() -> add(keyed)).hasMessageContaining("may not be sent");
    rack.secrets().put("key", "a\r\nX-Admin: 1", AllowedHosts.any());
    assertThatThrownBy(() -> add(keyed)).hasMessageContaining("a header cannot hold");
    assertThat(upstream.methods()).isEmpty();
  }

  @Test
  void theUrlCanBeASecret() {
    rack.secrets().put("place", upstream.url() + "?token=t-81hs6dk");
    add(McpServer.url("Desk", "{{secret:place}}"));
    assertEnds(work(), Verdict.OK, "done");
    assertThat(upstream.got("tools/call").get(0).exchange().getRequestURI())
        .hasQuery("token=t-81hs6dk");
  }

  @Test
  void anOAuthTokenIsRenewedOnceAfterA401() throws IOException {
    try (TokenServer provider = new TokenServer()) {
      rack.secrets().put("key", provider.client().toSecret(AllowedHosts.of("127.0.0.1")));
      add(keyed);
      upstream.onCall =
          request ->
              request.send(
                  request.header("Authorization").endsWith("token-1") ? 401 : 200,
                  request.response(DONE));
      assertEnds(work(), Verdict.OK, "done");
      upstream.onCall = request -> request.send(401, "");
      assertEnds(work(), Verdict.UPSTREAM_ERROR, "HTTP 401", "Nothing was run");
    }
    assertThat(upstream.got("tools/call"))
        .extracting(call -> call.header("Authorization"))
        .containsExactly("Bearer token-1", "Bearer token-2", "Bearer token-2", "Bearer token-3");
  }

  @Test
  void aTenantsServerGetsOnlyThatTenantsSecrets() {
    rack.secrets().put("key", "the-racks");
    Tenant tenant = rack.tenant("inside");
    assertThatThrownBy(() -> mcp.load(tenant, keyed)).hasMessageContaining("is not set");
    tenant.secrets().put("key", "their-own");
    mcp.load(tenant, keyed).accept();
    assertEnds(tenant.view().call("work", "{}"), Verdict.OK, "done");
    assertThat(upstream.got("tools/call").get(0).header("Authorization"))
        .isEqualTo("Bearer their-own");
    assertThat(rack.tools().list()).isEmpty();
  }

  @Test
  void aTenantKeepsToItsLimitsEvenWhereTheRackHasASession() {
    add(upstream.server());
    Tenant tenant = rack.tenant("acme");
    assertEnds(tenant.view().call("work", "{}"), Verdict.OK, "done");
    int before = upstream.methods().size();

    assertThatThrownBy(() -> mcp.load(tenant, upstream.server()))
        .hasMessageContaining("private address");
    assertThatThrownBy(() -> mcp.refresh(tenant, "desk")).isInstanceOf(DefinitionException.class);
    assertThatThrownBy(() -> mcp.load(rack.tenant("plain"), upstream.server()))
        .hasMessageContaining("does not let this tenant");
    tenant
        .tools()
        .register(rack.tools().get("work").orElseThrow().toBuilder().name("copy").build());
    assertEnds(tenant.view().call("copy", "{}"), Verdict.DENIED, "private address");
    assertThat(upstream.methods()).hasSize(before);
  }

  @Test
  void tenantsShareNoSession() {
    add(upstream.server());
    for (String id : List.of("a", "b", "a")) {
      assertEnds(rack.tenant(id).view().call("work", "{}"), Verdict.OK, "done");
    }
    assertThat(upstream.got("initialize")).hasSize(3);
  }

  @Test
  void theHttpTargetsAllowedHostsHold() {
    McpTarget strict =
        McpTarget.create(
            HttpTarget.builder().allowedHosts(AllowedHosts.of("other.example")).build());
    try (Toolrack other = Toolrack.builder().target(strict).build()) {
      assertThatThrownBy(() -> strict.load(other, upstream.server()))
          .hasMessageContaining("not among the allowed hosts");
    }
    assertThat(upstream.methods()).isEmpty();
  }
}
