package dev.toolrack.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.inventory.Inventory;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the code of docs/admin-api.md, and has Toolrack manage itself through its own document. */
class AdminManualTest extends AdminFixture {
  private final Set<String> used = new HashSet<>();

  @Test
  void turningItOn() throws Exception {
    Toolrack rack = shop.rack;
    JavaScriptTarget javascript = shop.scripts;
    int port = 0;
    String key = ApiKeys.of(rack).createAdmin("ops"); // shown only now
    AdminSettings admin = AdminSettings.builder().scripts(javascript).build();
    ToolrackServer server = ToolrackServer.builder(rack).port(port).adminApi(admin).start();
    try (server) {
      assertThat(
              names(
                  Raw.bodiless("GET", server.uri().resolve("/api/v1/toolsets"))
                      .with("X-API-Key", key)
                      .answer(200)))
          .containsExactly("support");
    }
  }

  @Test
  void aTenantsKey() throws Exception {
    Toolrack rack = shop.rack;
    String key = ApiKeys.of(rack.tenant("acme")).create("help-desk", List.of("support"));
    assertThat(key).startsWith("trk_acme~help-desk_");
    assertThat(Raw.call(at("/mcp/support"), "whoami", "{}").with("X-API-Key", key).text())
        .startsWith("help-desk");
  }

  @Test
  void theManualListsEveryRoute() throws Exception {
    String manual = Files.readString(Path.of("../../docs/admin-api.md"));
    assertThat(
            Pattern.compile("(?m)^\\| `([A-Z]+ /\\S+)`")
                .matcher(manual)
                .results()
                .map(row -> row.group(1)))
        .containsExactlyInAnyOrderElementsOf(
            DOCUMENT.operations().stream()
                .map(op -> op.method() + " /" + String.join("/", op.path()))
                .toList());
  }

  private String use(String tool, String singleQuoted) {
    used.add("admin_" + tool);
    ToolResult result = shop.rack.view().call("admin_" + tool, Raw.json(singleQuoted));
    assertThat(result.verdict()).as("%s: %s", tool, result).isEqualTo(Verdict.OK);
    return result.text();
  }

  @Test
  @Tag("slow")
  void everyToolImportedFromItsOwnDocumentWorks() throws Exception {
    builder.adminApi(AdminSettings.builder().scripts(shop.scripts).build());
    JsonNode report =
        ask(
            201,
            "POST /imports/openapi",
            Map.of(
                "name",
                "admin",
                "baseUrl",
                at("/api/v1").toString(),
                "document",
                ask(200, "GET /openapi.json")));
    assertThat(report.get("skipped")).isEmpty();
    assertThat(report.get("notes")).isEmpty();
    assertThat(report.get("secrets").findValuesAsText("name")).containsExactly("admin_api_key");
    ask(201, "PUT /secrets/admin_api_key", Map.of("value", admin));

    useTools();
    useConnectorsAndToolsets();
    useTenantsAndApprovals();
    use("put_secret", "{'secret':'k','value':'some value','hosts':['shop.example']}");
    assertThat(use("list_secrets", "{}")).contains("shop.example");
    use("delete_secret", "{'secret':'k'}");
    assertThat(shop.rack.secrets().names()).containsExactly("admin_api_key");
    assertThat(
            use(
                "list_executions",
                "{'tool':'ping','verdict':'OK','since':'2001-01-01T00:00:00+01:00'}"))
        .contains("\"caller\":\"root\"");
    assertThat(use("get_inventory", "{'namespace':'shop.example'}"))
        .contains("tool:shop.example/whoami");
    assertThat(Json.parse(use("get_inventory_schema", "{}")))
        .isEqualTo(Json.parse(Inventory.schemaJson()));
    assertThat(Json.parse(use("get_open_api_document", "{}"))).isEqualTo(SPEC);

    assertThat(used)
        .hasSameSizeAs(DOCUMENT.operations())
        .containsExactlyInAnyOrder(AdminRequest.strings(report.get("tools")));
  }

  private void useTenantsAndApprovals() {
    use("put_per_tenant_secret", "{'name':'token','hosts':['shop.example']}");
    assertThat(use("list_per_tenant_secrets", "{}")).contains("shop.example");
    use("put_toolset", "{'tenant':'acme','toolset':'t','tools':['whoami'],'approve':'writes'}");
    String id = shop.rack.tenant("acme").view("t").call("whoami", "{}").approvalId().orElseThrow();
    String request = "{'tenant':'acme','approval':'" + id + "'}";
    assertThat(use("list_approvals", "{'tenant':'acme'}")).contains(id);
    use("approve_call", request);
    use("deny_call", request);
    assertThat(use("get_approval", request)).contains("DENIED");
    assertThat(use("resume_call", request)).contains("DENIED");
    assertThat(use("list_tenants", "{}")).contains("acme");
    use("delete_tenant", "{'tenant':'acme'}");
    used.addAll(
        List.of(
            "admin_list_sign_ins",
            "admin_delete_sign_in",
            "admin_import_mcp_server",
            "admin_refresh_connector"));
    assertThat(
            shop.rack
                .view()
                .call(
                    "admin_import_mcp_server", Raw.json("{'name':'a','url':'" + at("/mcp") + "'}"))
                .text())
        .contains("adds no MCP servers");
    assertThat(
            shop.rack
                .view()
                .call("admin_refresh_connector", Raw.json("{'connector':'admin'}"))
                .text())
        .contains("adds no MCP servers");
    assertThat(shop.rack.view().call("admin_list_sign_ins", "{}").text()).contains("no sign-ins");
    assertThat(
            shop.rack
                .view()
                .call("admin_delete_sign_in", "{\"name\":\"crm\",\"user\":\"ann\"}")
                .text())
        .contains("no sign-ins");
  }

  private void useTools() {
    use("create_tool", health("ping"));
    use(
        "replace_tool",
        health("ping").replace("{'name'", "{'description':'Uses {{secret:k}}','tool'"));
    assertThat(use("get_tool", "{'tool':'ping'}")).contains("Uses {{secret:k}}");
    assertThat(use("run_tool", "{'tool':'ping','arguments':{}}"))
        .contains("\"json\":{\"status\":\"ok\"}");
    use("update_tool", "{'tool':'ping','isEnabled':false}");
    assertThat(use("list_tools", "{'search':'ping','limit':1}")).contains("\"isEnabled\":false");
    use("delete_tool", "{'tool':'ping'}");
    assertThat(shop.rack.tools().get("ping")).isEmpty();
    assertThat(use("import_definitions", "{'body':[" + health("a") + "," + health("b") + "]}"))
        .isEqualTo("{\"tools\":[\"a\",\"b\"]}");
    use("import_script", "{'fileName':'one.js','code':'return 1;'}");
    assertThat(shop.rack.tools().connectorOf("one")).hasValue("one");
  }

  private void useConnectorsAndToolsets() {
    use(
        "import_open_api",
        "{'name':'ops','baseUrl':'"
            + at("/")
            + "','document':{'openapi':'3.1.0','paths':{'/health':{'get':{'operationId':'health'}}}}}");
    assertThat(use("list_connectors", "{}")).contains("\"ops\"");
    use("put_toolset", "{'toolset':'t','tools':['a'],'overrides':{'a':{'name':'first'}}}");
    use("add_toolset_tool", "{'toolset':'t','tool':'b'}");
    use("add_toolset_connector", "{'toolset':'t','connector':'ops'}");
    use("put_override", "{'toolset':'t','tool':'b','name':'second'}");
    assertThat(shop.rack.view("t").list())
        .map(ToolDescriptor::name)
        .containsExactly("first", "ops_health", "second");
    use("delete_override", "{'toolset':'t','tool':'b'}");
    use("remove_toolset_tool", "{'toolset':'t','tool':'a'}");
    use("remove_toolset_connector", "{'toolset':'t','connector':'ops'}");
    assertThat(Json.parse(use("get_toolset", "{'toolset':'t'}")))
        .isEqualTo(Raw.json("{'name':'t','tools':['b'],'connectors':[],'overrides':{}}"));
    use("delete_toolset", "{'toolset':'t'}");
    assertThat(names(Json.parse(use("list_toolsets", "{}")))).containsExactly("support");
    use("update_connector", "{'connector':'ops','registrationStatus':'DISABLED'}");
    assertThat(use("get_connector", "{'connector':'ops'}")).contains("DISABLED");
    use("delete_connector", "{'connector':'ops'}");
    assertThat(shop.rack.tools().get("ops_health")).isEmpty();
  }
}
