package dev.toolrack.server;

import static dev.toolrack.server.Shop.await;
import static dev.toolrack.server.Shop.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.mcp.McpSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The admin API shares the server's memory with MCP, and its slots among keys. */
@Tag("slow")
class AdminMemoryTest extends AdminFixture {
  private final String other = keys.createAdmin("other");

  AdminMemoryTest() {
    shop.add(Tool.builder("large"), call -> ToolResult.text("x".repeat(4_000_000)));
  }

  private static String arguments(int chars) {
    return "{'a':'" + "y".repeat(chars) + "'}";
  }

  private Raw run(String key, String tool, int chars) {
    return new Raw(at("/api/v1/tools/" + tool + "/run"), "{'arguments':" + arguments(chars) + "}")
        .with("X-API-Key", key);
  }

  private Raw call(String tool, int chars) {
    return Raw.call(at("/mcp"), tool, arguments(chars)).with("X-API-Key", admin);
  }

  @Test
  void bothRoutesDrawOnOneBudgetForBodies() throws Exception {
    builder.mcp(McpSettings.builder().maxHeldBodyBytes(400_000).build());
    assertThat(refused(413, "POST /imports/definitions", " ".repeat(300_001))).contains("heap");
    try (Raw slow = run(admin, "wait", 250_000).send()) {
      await(shop.started);
      assertThat(call("whoami", 90_000).statusOnly()).isEqualTo(503);
      assertThat(refused(503, "POST /tools", " ".repeat(90_000))).contains("Nothing was run");
      assertThat(response.headers().firstValue("Retry-After")).hasValue("1");
      assertThat(run(other, "whoami", 90_000).statusOnly()).isEqualTo(200);
      shop.release.countDown();
      slow.answer(200);
    }
    assertThat(call("whoami", 295_000).statusOnly()).isEqualTo(200);
  }

  @Test
  void aStalledUploadIsRefused() throws Exception {
    builder.mcp(McpSettings.builder().readTimeout(Duration.ofMillis(100)).build());
    assertThat(run(admin, "whoami", 10).sendAllBut(1).answer(408).get("detail").asText())
        .contains("too slowly");
    assertThat(shop.rack.executions().list()).isEmpty();
  }

  @Test
  void everyOperationDocumentsTheStatusesOfTheBudgets() {
    assertThat(SPEC.get("paths").valueStream().flatMap(JsonNode::valueStream))
        .isNotEmpty()
        .allSatisfy(
            operation -> {
              List<String> statuses =
                  operation.get("responses").propertyStream().map(Map.Entry::getKey).toList();
              assertThat(statuses).contains("500", "503");
              if (operation.has("requestBody")) {
                assertThat(statuses).contains("408", "413");
              }
            });
  }

  @Test
  void oneKeyCannotTakeEverySlotAndARefusedBodyIsGivenBack() throws Exception {
    builder.adminApi(AdminSettings.builder().maxRequests(3).build());
    builder.mcp(McpSettings.builder().maxHeldBodyBytes(400_000).build());
    try (Raw first = run(admin, "wait", 0).send();
        Raw second = run(admin, "wait", 0).send()) {
      await(shop.started);
      await(shop.started);
      assertThat(run(admin, "whoami", 295_000).answer(503).get("detail").asText())
          .contains("share");
      assertThat(run(other, "whoami", 295_000).statusOnly()).isEqualTo(200);
    }
  }

  @Test
  void anAnswerWithNoRoomSaysThatTheRequestRan() throws Exception {
    builder.mcp(
        McpSettings.builder()
            .maxHeldAnswerBytes(12_000_000)
            .writeTimeout(Duration.ofHours(1))
            .build());
    try (Raw unread = run(admin, "large", 0)) {
      assertThat(unread.status()).isEqualTo(200);
      assertThat(refused(500, "POST /tools/large/run", "")).contains("request ran", "no room");
      assertThat(call("large", 0).text()).contains("The tool ran");
    }
    eventually(() -> run(admin, "large", 0).statusOnly() == 200);
  }

  @Test
  void aClientThatDoesNotReadLosesItsSlot() throws Exception {
    builder.adminApi(AdminSettings.builder().maxRequests(1).build());
    builder.mcp(McpSettings.builder().writeTimeout(Duration.ofMillis(300)).build());
    try (Raw unread = run(admin, "large", 0)) {
      assertThat(unread.status()).isEqualTo(200);
      eventually(() -> run(admin, "whoami", 0).statusOnly() == 200);
    }
  }
}
