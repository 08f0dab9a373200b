package dev.toolrack.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The server is its own upstream here. */
class AdminMcpServersTest extends AdminFixture {
  AdminMcpServersTest() {
    builder.adminApi(AdminSettings.builder().mcpServers(shop.mcp).build());
    shop.rack.secrets().put("desk", desk);
  }

  private String entry() {
    return "{'name':'Desk','prefix':'up','url':'%s','headers':{'X-API-Key':'{{secret:desk}}'}}"
        .formatted(at("/mcp/support"));
  }

  @Test
  void onlyTheChangesThatWereShownAreAccepted() throws Exception {
    assertThat(ask(201, "POST /imports/mcp", entry()).get("tools").toString())
        .contains("up_lookup_order");
    assertThat(ask(200, "POST /tools/up_whoami/run", "{}").get("text").asText())
        .startsWith("desk on");
    ask(409, "POST /imports/mcp", entry());

    shop.rename("find_order");
    JsonNode shown = ask(200, "POST /connectors/desk/refresh");
    assertThat(shown.get("changes").toString()).contains("+ up_find_order");
    shop.rename("other");
    ask(409, "POST /connectors/desk/refresh", Map.of("accept", shown.get("fingerprint")));
    ask(404, "GET /tools/up_find_order");
    shop.rename("find_order");
    ask(200, "POST /connectors/desk/refresh", Map.of("accept", shown.get("fingerprint")));
    ask(200, "GET /tools/up_find_order");
  }

  @Test
  void noRequestNamesACommandAndATenantReachesNoPrivateAddress() throws Exception {
    assertThat(refused(400, "POST /imports/mcp", "{'name':'a','command':['true']}"))
        .contains("command");
    assertThat(
            refused(
                400,
                "POST /imports/mcp",
                "{'name':'a','url':'" + at("/mcp") + "','command':['true']}"))
        .contains("command");
    assertThat(
            refused(
                502, "POST /imports/mcp?tenant=acme", "{'name':'a','url':'" + at("/mcp") + "'}"))
        .contains("private");
    assertThat(ask(200, "GET /connectors").get("items")).isEmpty();
  }
}
