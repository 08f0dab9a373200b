package dev.toolrack.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Caller;
import dev.toolrack.Connector;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.Verdict;
import dev.toolrack.inventory.Inventory;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Toolsets, secrets, the log and the inventory. */
class AdminCatalogTest extends AdminFixture {
  @Test
  void aToolsetIsPutWholeAndServedWithItsOverrides() throws Exception {
    String body =
        "{'name':'vip','tools':['lookup_order'],'connectors':[],'overrides':{'lookup_order':{'name':'mine','description':'d','parameterDescriptions':{},'fixedArguments':{'id':'V'}}}}";
    assertThat(ask(201, "PUT /toolsets/vip", body)).isEqualTo(Raw.json(body));
    assertThat(ask(200, "PUT /toolsets/vip", body)).isEqualTo(Raw.json(body));
    assertThat(Raw.call(at("/mcp/vip"), "mine", "{}").with("X-API-Key", admin).text())
        .contains("V shipped");
    assertThat(ask(200, "POST /tools/mine/run", "{'toolset':'vip'}").get("text").asText())
        .contains("V shipped");
    assertThat(refused(400, "PUT /toolsets/vip", "{'tools':['whoamy']}")).contains("whoami");
    assertThat(refused(400, "PUT /toolsets/vip", "{'overrides':{'whoami':{'nmae':'x'}}}"))
        .contains("nmae");
    assertThat(refused(400, "PUT /toolsets/vip", "")).contains("empty");
    ask(400, "PUT /toolsets/other", body);
    ask(400, "PUT /toolsets/a%20b", "{}");
    assertThat(ask(200, "GET /toolsets/vip")).isEqualTo(Raw.json(body));
    assertThat(names(ask(200, "GET /toolsets"))).containsExactly("support", "vip");
    ask(204, "DELETE /toolsets/vip");
    ask(404, "DELETE /toolsets/vip");
    ask(404, "GET /toolsets/vip");
  }

  @Test
  void membersAndOverridesChangeOneAtATime() throws Exception {
    shop.rack
        .connectors()
        .register(Connector.of("ops", List.of(Tool.fromJson(Raw.json(health("ping"))))));
    ask(404, "PUT /toolsets/t/tools/nobody");
    ask(201, "PUT /toolsets/t/tools/lookup_order");
    ask(200, "PUT /toolsets/t/connectors/ops");
    ask(409, "PUT /toolsets/t/overrides/lookup_order", "{'name':'ping'}");
    ask(400, "PUT /toolsets/t/overrides/lookup_order", "{'fixedArguments':{'id':[]}}");
    ask(404, "PUT /toolsets/none/overrides/lookup_order", "{}");
    ask(
        200,
        "PUT /toolsets/t/overrides/lookup_order",
        "{'name':'find','parameterDescriptions':{'id':'An order'}}");
    assertThat(shop.rack.view("t").get("find").orElseThrow().inputSchema().toJson())
        .contains("An order");
    ask(204, "DELETE /toolsets/t/overrides/lookup_order");
    ask(404, "DELETE /toolsets/t/overrides/lookup_order");
    assertThat(refused(409, "DELETE /toolsets/t/tools/ping", "")).contains("through the connector");
    ask(204, "DELETE /toolsets/t/connectors/ops");
    ask(404, "DELETE /toolsets/t/connectors/ops");
    assertThat(shop.rack.view("t").list())
        .map(ToolDescriptor::name)
        .containsExactly("lookup_order");
    ask(204, "DELETE /toolsets/t/tools/lookup_order");
    ask(404, "DELETE /toolsets/t/tools/lookup_order");
  }

  @Test
  void aSecretOnlyGoesInAndKeepsItsHosts() throws Exception {
    assertThat(ask(201, "PUT /secrets/k", "{'value':'hunter2hunter2','hosts':['shop.example']}"))
        .isEqualTo(Raw.json("{'name':'k','hosts':['shop.example']}"));
    assertThat(refused(409, "PUT /secrets/k", "{'value':'hunter3hunter3'}"))
        .contains("shop.example")
        .doesNotContain("hunter");
    for (String body :
        List.of(
            "hunter2",
            "{'value':hunter2}",
            "'hunter2'",
            "{'value':['hunter2']}",
            "{'value':' '}",
            "{'value':'hunter2','hosts':['http://a']}")) {
      assertThat(refused(400, "PUT /secrets/other", body)).doesNotContain("hunter");
    }
    ask(405, "GET /secrets/k");
    assertThat(ask(200, "GET /secrets"))
        .isEqualTo(Raw.json("{'items':[{'name':'k','hosts':['shop.example']}]}"));
    assertThat(ask(200, "PUT /secrets/k", "{'value':'hunter3hunter3','hosts':[]}").get("hosts"))
        .isEmpty();
    ask(204, "DELETE /secrets/k");
    ask(404, "DELETE /secrets/k");
  }

  @Test
  void theLogIsFilteredAndPagedNewestFirst() throws Exception {
    String first =
        shop.rack.view("support").as(Caller.of("ann")).call("whoami", "{}").executionId();
    String second = shop.rack.view().call("lookup_order", "{}").executionId();
    JsonNode page = ask(200, "GET /executions?limit=1");
    assertThat(page.findValuesAsText("id")).containsExactly(second);
    for (String query :
        List.of(
            "cursor=" + page.get("nextCursor").asText(),
            "tool=whoami",
            "caller=ann",
            "verdict=OK",
            "verdict=OK&since=2001-01-01T00:00:00+02:00")) {
      assertThat(ask(200, "GET /executions?" + query).findValuesAsText("id"))
          .containsExactly(first);
    }
    assertThat(ask(200, "GET /executions?until=2001-01-01T00:00:00Z").get("items")).isEmpty();
    assertThat(ask(200, "GET /executions?since=9999-01-01T00:00:00Z").get("items")).isEmpty();
    for (String query :
        List.of(
            "verdict=fine",
            "since=2026-01-01",
            "until=-999999999-01-01T00:00:00Z",
            "cursor=before.x")) {
      assertThat(refused(400, "GET /executions?" + query, "")).contains(query.split("=", -1)[0]);
    }
  }

  @Test
  void theInventoryIsSentInItsCanonicalForm() throws Exception {
    shop.rename("find_order");
    ask(200, "GET /inventory?namespace=shop.example&toolset=support");
    assertThat(response.body())
        .isEqualTo(Inventory.of(shop.rack.view("support"), "shop.example").toJson());
    assertThat(refused(400, "GET /inventory", "")).contains("namespace");
    assertThat(refused(400, "GET /inventory?namespace=shop", "")).contains("DNS labels");
    ask(404, "GET /inventory?namespace=shop.example&toolset=none");
  }

  @Test
  void theDocumentListsEveryValueOfTheSdksEnums() {
    JsonNode schemas = SPEC.at("/components/schemas");
    assertThat(schemas.at("/Verdict/enum")).isEqualTo(Json.tree(Verdict.values()));
    assertThat(schemas.at("/RegistrationStatus/enum"))
        .isEqualTo(Json.tree(RegistrationStatus.values()));
    assertThat(schemas.at("/SideEffect/enum"))
        .isEqualTo(Json.tree(Stream.of(SideEffect.values()).map(SideEffect::jsonName).toList()));
  }

  @Test
  void aToolsetsSettingsArePutAndServed() throws Exception {
    String body =
        "{'name':'big','tools':['lookup_order','whoami'],'connectors':[],'overrides':{},'mode':'search','pinned':['whoami'],'maxResultChars':2000}";

    assertThat(ask(201, "PUT /toolsets/big", body)).isEqualTo(Raw.json(body));
    assertThat(
            Raw.call(at("/mcp/big"), "search_tools", "{\"query\":\"order\"}")
                .with("X-API-Key", admin)
                .text())
        .contains("lookup_order");
    assertThat(
            ask(200, "POST /tools/lookup_order/run", "{'toolset':'big','arguments':{'id':'V'}}")
                .get("text")
                .asText())
        .contains("V shipped");
    assertThat(refused(400, "PUT /toolsets/big", "{'mode':'fast'}")).contains("mode");
    assertThat(refused(400, "PUT /toolsets/big", "{'maxResultChars':5}")).contains("1000");
  }
}
