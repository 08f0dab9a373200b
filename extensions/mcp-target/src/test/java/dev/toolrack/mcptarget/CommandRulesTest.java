package dev.toolrack.mcptarget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Connector;
import dev.toolrack.Target;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import dev.toolrack.ToolException;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the host can name a command. No test here has a reason to start one. */
class CommandRulesTest extends TargetFixture {
  private final String mark = UUID.randomUUID().toString();
  private final McpServer files =
      McpServer.command("Files", Programs.java(StdioPuppet.class, mark, "refuse"))
          .withEnv("CLASSPATH", Programs.CLASS_PATH);

  private static Tool referringTo(String server) {
    return Tool.builder("work")
        .target("mcp", json("{'tool':'work','server':" + server + "}"))
        .build();
  }

  @AfterEach
  void nothingWasStarted() {
    assertThat(Programs.marked(mark)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'command':['x']",
        "'env':{'A':'{{secret:a}}'}",
        "'directory':'/'",
        "'secretHost':'a.example'"
      })
  void aDefinitionCannotDescribeAProcess(String field) {
    mcp.allow(files);
    assertThatThrownBy(() -> rack.tools().register(referringTo("{'name':'Files'," + field + "}")))
        .hasMessageContaining("cannot be stored");
  }

  @Test
  void aRowThatAnotherWriterStoredStartsNothing() {
    Target lax =
        new Target() {
          @Override
          public String type() {
            return "mcp";
          }

          @Override
          public ToolHandler bind(Tool tool) {
            return call -> ToolResult.text("unused");
          }
        };
    try (Toolrack writer = Toolrack.builder().store(store).target(lax).build()) {
      writer
          .tools()
          .register(
              Tool.builder("work")
                  .target(
                      "mcp",
                      Map.of(
                          "tool",
                          "work",
                          "server",
                          Json.parse(files.withEnv("CLASSPATH", "x").toJson())))
                  .build());
    }
    mcp.allow(files);
    assertThat(rack.tools().get("work")).isPresent();
    assertThat(work().verdict()).isEqualTo(Verdict.FAILED);
  }

  @Test
  void loadingRunsOnlyTheVeryCommandThatWasAllowed() {
    assertThatThrownBy(() -> mcp.load(rack, files)).hasMessageContaining("McpTarget.allow");
    mcp.allow(files);
    assertThatThrownBy(() -> mcp.load(rack, files.withEnv("MORE", "1")))
        .hasMessageContaining("McpTarget.allow");
  }

  @Test
  void aNodeWithoutTheCommandSaysSo() {
    rack.tools().register(referringTo("{'name':'Files'}"));
    assertEnds(work(), Verdict.FAILED, "This node has no command for the MCP server files");
  }

  @Test
  void aTenantCannotReachTheHostsCommand() {
    mcp.allow(files);
    Tenant tenant = rack.tenant("inside");
    assertThatThrownBy(() -> mcp.load(tenant, files)).hasMessageContaining("a tenant cannot have");
    tenant.connectors().register(Connector.of("Files", List.of(referringTo("{'name':'Files'}"))));
    assertEnds(tenant.view().call("work", "{}"), Verdict.DENIED, "cannot use a command");
    assertThatThrownBy(() -> mcp.refresh(tenant, "files"))
        .hasMessageContaining("cannot use a command");
  }

  @Test
  void aTenantsSecretOrABoundOneStaysOutOfTheEnvironment() {
    mcp.allow(files.withEnv("KEY", "{{secret:key}}"));
    rack.tools().register(referringTo("{'name':'Files'}"));
    rack.secrets().put("key", "bound", AllowedHosts.of("a.example"));
    assertEnds(work(), Verdict.DENIED, "may not be sent");

    rack.secrets().remove("key");
    rack.secrets().perTenant("key", AllowedHosts.any());
    rack.tenant("acme").secrets().put("key", "theirs");
    assertEnds(
        rack.tenant("acme").view().call("work", "{}"), Verdict.DENIED, "a tenant cannot set");
  }

  @Test
  void aMissingProgramIsNamedToTheHost() {
    assertThatThrownBy(() -> add(McpServer.command("Files", List.of("./no-such-program"))))
        .isInstanceOf(ToolException.class)
        .hasMessageContainingAll("could not be started", "no-such-program");
  }
}
