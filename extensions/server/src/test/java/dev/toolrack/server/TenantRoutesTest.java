package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Approval;
import dev.toolrack.Approve;
import dev.toolrack.Caller;
import dev.toolrack.Connector;
import dev.toolrack.Rack;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import java.net.http.HttpResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two tenants with the same names, one of which tries every route with random requests. */
class TenantRoutesTest extends AdminFixture {
  private static final String THEIRS = "globex-only";
  private static final String RACKS = "rack-only";
  private final Tenant acme = shop.rack.tenant("acme");
  private final Tenant globex = shop.rack.tenant("globex");

  private static Tool tool(String name, String mark) {
    return Tool.builder(name)
        .description("Finds " + mark)
        .target(
            "http",
            Map.of(
                "url",
                "http://127.0.0.1:1/" + mark,
                "headers",
                Map.of("X-Key", "{{secret:token}}")))
        .build();
  }

  private static String fill(Tenant tenant, String mark) {
    tenant.secrets().put("token", mark + "-secret-value");
    tenant.tools().register(tool("find", mark));
    tenant.connectors().register(Connector.of("crm", mark, List.of(tool("crm_get", mark))));
    tenant.toolsets().add("desk", "find", "whoami");
    tenant.toolsets().configure("desk", set -> set.approve(Approve.WRITES));
    return tenant.view("desk").as(Caller.of(mark)).call("whoami", "{}").approvalId().orElseThrow();
  }

  private static List<Object> stateOf(Rack rack) {
    return List.of(
        rack.tools().list(),
        rack.toolsets().list(),
        rack.connectors().list(),
        rack.secrets().names(),
        rack.secrets().perTenant(),
        rack.approvals().list().stream().map(Approval::toJson).toList(),
        ApiKeys.of(rack).list());
  }

  private static String any(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String bodyFor(String operation, Random random, String name) {
    String definition = tool(name, "mine").toJson();
    return switch (operation) {
      case "createTool", "replaceTool" -> definition;
      case "importDefinitions" -> "[" + definition + "]";
      case "updateTool" -> "{'isEnabled':" + random.nextBoolean() + "}";
      case "updateConnector" ->
          "{'registrationStatus':'" + any(random, "ENABLED", "DISABLED") + "'}";
      case "runTool" ->
          any(
              random,
              "{}",
              "{'dryRun':true}",
              "{'toolset':'desk'}",
              "{'toolset':'support','dryRun':true}");
      case "putToolset" ->
          "{'tools':['" + name + "'],'mode':'" + any(random, "list", "search") + "'}";
      case "putOverride" -> "{'name':'" + any(random, "find", "other") + "'}";
      case "putSecret" -> "{'value':'my-own-secret-value','hosts':[]}";
      case "putPerTenantSecret" -> "{'hosts':[]}";
      case "importOpenApi" -> "{'name':'crm','replace':true,'url':'" + at("/health") + "'}";
      default -> "";
    };
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void noRouteShowsOrChangesAnotherTenantOrTheInsideOfTheRack(long seed) throws Exception {
    shop.rack.secrets().put("token", RACKS + "-secret-value");
    shop.rack
        .tools()
        .register(
            Tool.builder("shared")
                .target(
                    "http",
                    Map.of(
                        "url",
                        at("/health") + "?" + RACKS,
                        "headers",
                        Map.of("X-Key", "{{secret:token}}")))
                .build());
    String mine = fill(acme, "mine");
    String theirs = fill(globex, THEIRS);
    String key = ApiKeys.of(acme).createAdmin("root");
    String theirKey = ApiKeys.of(globex).createAdmin("root");
    List<Object> before =
        List.of(stateOf(globex), stateOf(shop.rack), globex.executions().list().size());
    Set<String> succeeded = new HashSet<>();
    Random random = new Random(seed);

    try (Raw theirStream = Raw.listen(at("/mcp")).with("X-API-Key", theirKey).send()) {
      assertThat(theirStream.next().path("method").asText()).contains("acknowledged");
      for (int step = 0; step < 600; step++) {
        AdminDocument.Operation operation =
            DOCUMENT.operations().get(random.nextInt(DOCUMENT.operations().size()));
        String name = any(random, "find", "crm_get", "shared", "whoami", "fin");
        String path =
            String.join("/", operation.path())
                .replace("{tool}", name)
                .replace("{toolset}", any(random, "desk", "support"))
                .replace("{connector}", "crm")
                .replace("{secret}", "token")
                .replace("{approval}", any(random, mine, theirs))
                .replace("{tenant}", "globex")
                .replace("{user}", "root")
                .replace("{name}", "token");
        String query =
            operation.id().equals("getInventory")
                ? "?namespace=a"
                : any(random, "", "", "", "", "?tenant=globex");
        byte[] body = bodyFor(operation.id(), random, name).replace('\'', '"').getBytes(UTF_8);
        HttpResponse<String> answer =
            CLIENT.send(
                request(operation.method() + " /" + path + query, body, key),
                HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode())
            .as("%s: %s", answer.request(), answer.body())
            .isNotIn(500, 503);
        assertThat(answer.body()).as("%s", answer.request()).doesNotContain(THEIRS, RACKS);
        if (answer.statusCode() < 300) {
          succeeded.add(operation.id());
          assertThat(path + query).doesNotContain("globex", theirs);
        }
        if (step % 20 == 0) {
          assertThat(
                  Raw.stateless(at("/mcp"), "tools/list", "")
                      .with("X-API-Key", key)
                      .answer(200)
                      .toString())
              .doesNotContain(THEIRS, RACKS);
        }
      }
      assertThat(List.of(stateOf(globex), stateOf(shop.rack), globex.executions().list().size()))
          .isEqualTo(before);
      ApiKeys.of(globex).revoke("root");
      assertThat(theirStream.next().has("error"))
          .as("the end, with no notification before it")
          .isTrue();
    }
    assertThat(succeeded)
        .hasSizeGreaterThan(25)
        .doesNotContain("listTenants", "deleteTenant", "putPerTenantSecret");
  }

  @Test
  void aKeyOpensOnlyItsOwnTenantAndGoesWithIt() throws Exception {
    fill(acme, "mine");
    fill(globex, THEIRS);
    String key = ApiKeys.of(acme).createAdmin("root");
    ApiKeys.of(globex).createAdmin("root");
    byte[] none = {};
    assertThat(ask(200, "GET /tools/find", none, key).toString()).contains("mine");
    for (String forged :
        List.of(
            key.replace("acme~", "globex~"),
            key.replace("acme~", ""),
            key.replace("acme~", "absent~"))) {
      ask(401, "GET /tools", none, forged);
    }
    assertThat(ask(200, "GET /tools/find?tenant=globex").toString()).contains(THEIRS);
    assertThat(ask(200, "GET /tenants").findValuesAsText("id")).containsExactly("acme", "globex");
    ask(204, "DELETE /tenants/acme");
    ask(401, "GET /tools", none, key);
  }

  @Test
  void aCallIsApprovedAndResumedOverHttpAndTheLogSaysByWhom() throws Exception {
    ask(200, "PUT /toolsets/support", "{'tools':['whoami'],'approve':'writes','rate':'60/min'}");
    JsonNode pending = ask(200, "POST /tools/whoami/run", "{'toolset':'support'}");
    assertThat(pending.path("verdict").asText()).isEqualTo("PENDING");
    String path = "/approvals/" + pending.path("approvalId").asText();
    assertThat(ask(200, "GET " + path).path("tool").asText()).isEqualTo("whoami");
    ask(200, "POST " + path + "/approve", "{'onBehalfOf':'maria'}");
    assertThat(ask(200, "POST " + path + "/resume").path("text").asText()).startsWith("root on");
    ask(409, "POST " + path + "/deny");
    assertThat(ask(200, "GET /executions").at("/items/0/decidedBy").asText())
        .isEqualTo("root for maria");
  }
}
