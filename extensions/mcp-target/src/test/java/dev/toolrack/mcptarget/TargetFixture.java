package dev.toolrack.mcptarget;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Limits;
import dev.toolrack.Store;
import dev.toolrack.TenantLimits;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import dev.toolrack.oauth.OAuth;
import org.junit.jupiter.api.AfterEach;

/** A rack with an MCP target, and a server to put behind it. */
abstract class TargetFixture {
  static final int MAX_RESULT = 100_000;

  final Store store = Store.inMemory();
  final ScriptedServer upstream = new ScriptedServer();
  final HttpTarget http = HttpTarget.create();
  final McpTarget mcp = McpTarget.create(http);
  final Toolrack rack =
      Toolrack.builder()
          .store(store)
          .target(http)
          .target(mcp)
          .secretType(OAuth.create(http))
          .limits(Limits.defaults().withMaxResultBytes(MAX_RESULT).withMaxDefinitionBytes(20_000))
          .tenantLimits(
              id ->
                  switch (id) {
                    case "inside" -> TenantLimits.defaults().withPrivateAddresses(true);
                    case "plain" -> TenantLimits.defaults().withTypes("http");
                    default -> TenantLimits.defaults();
                  })
          .build();

  @AfterEach
  void close() {
    rack.close();
    upstream.close();
  }

  void add(McpServer server) {
    mcp.allow(server).load(rack, server).accept();
  }

  ToolResult work() {
    return rack.view().call("work", "{}");
  }

  static JsonNode json(String quoted) {
    return Json.parse(quoted.replace('\'', '"'));
  }

  static void assertEnds(ToolResult result, Verdict verdict, String... words) {
    assertThat(result.verdict()).as(result.text()).isEqualTo(verdict);
    assertThat(result.text()).contains(words);
  }
}
