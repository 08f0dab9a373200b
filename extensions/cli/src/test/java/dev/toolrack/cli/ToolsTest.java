package dev.toolrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Tool;
import dev.toolrack.Toolrack;
import dev.toolrack.inventory.Inventory;
import dev.toolrack.json.Json;
import java.io.ByteArrayOutputStream;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolsTest extends InProcess {
  @AutoClose final Shop shop = new Shop();

  @Test
  void addingSaysWhatWasAddedAndWhichSecretsAreStillToSet() throws Exception {
    assertThat(add(shop.lookup("lookup", "Finds"), shop.getter("logo")).ok())
        .isEqualTo(
            "Added 2 tools: lookup, logo\n\nSecrets still to set\n  toolrack secrets set token\n");
    pipe(Shop.TOKEN, "secrets", "set", "token").ok();
    assertThat(add(shop.lookup("other", "")).ok()).isEqualTo("Added 1 tool: other\n");
  }

  @Test
  void takenNameIsRefusedUnlessReplacingIsAskedFor() throws Exception {
    add(shop.lookup("lookup", "Old")).ok();
    run("toolsets", "add", "support", "lookup").ok();
    assertThat(add(shop.getter("logo"), shop.lookup("lookup", "New")).failed(1))
        .isEqualTo("there is already a tool lookup. Rename it, or pass --replace.");
    assertThat(names("tools")).containsExactly("lookup");

    assertThat(run("tools", "add", "--replace", "--file", folder + "/tools.json").ok())
        .startsWith("Added 1 tool: logo\nReplaced 1 tool: lookup\n");
    assertThat(run("tools", "get", "lookup").ok()).contains("  New\n", "Toolsets:     support\n");
  }

  @Test
  void badFileIsRefusedWithItsCauseAndAddsNothing() throws Exception {
    assertThat(
            add(shop.getter("logo"), shop.lookup("lookup", "").replace("{{id}}", "{{ib}}"))
                .failed(1))
        .contains("lookup", "{{ib}}");
    assertThat(add("{\"name\": \"plain\"}").failed(1))
        .contains("type is missing")
        .doesNotContain("handler");
    assertThat(add().failed(1)).endsWith("defines no tool.");
    assertThat(add("{").failed(1)).contains("tools.json", "line 1");
    assertThat(run("tools", "add", "--file", folder + "/absent").failed(1))
        .endsWith("absent: there is no such file. Check the path.");
    assertThat(names("tools")).isEmpty();
  }

  @Test
  void importSummarizesToolsSkippedOperationsAndSecrets() {
    assertThat(addApi(shop).ok())
        .startsWith(
            "Added 3 tools in the connector shop-api: shop_api_cancel_order, shop_api_get_logo, shop_api_get_order\n")
        .contains("about 110 tokens", "\nSkipped 1 operation\n  GET /broken: ")
        .endsWith(
            "\nSecrets still to set\n  toolrack secrets set shop_api_bearer  # a bearer token\n");

    JsonNode again =
        addApi(shop, "--tag", "orders", "--method", "GET", "--secret", "bearer=token", "--json")
            .json();
    assertThat(((ObjectNode) again).remove("listTokens").asInt()).isBetween(10, 109);
    assertThat(again)
        .isEqualTo(
            Json.parse(
                """
        {"connector": "shop-api", "added": [], "replaced": ["shop_api_get_order"],
         "removed": ["shop_api_cancel_order", "shop_api_get_logo"], "secretsToSet": ["token"],
         "filteredOut": 3, "skipped": [], "notes": []}"""));
  }

  @Test
  void fileIsImportedWithABaseUrlAndRepeatedFilters() throws Exception {
    String spec = file("shop.yaml", Shop.DOCUMENT);
    run(
            "tools",
            "add-api",
            "--spec",
            spec,
            "--name",
            "s",
            "--base-url",
            shop.url(),
            "--operation",
            "getLogo",
            "--operation",
            "getOrder")
        .ok();
    assertThat(names("tools")).containsExactly("s_get_logo", "s_get_order");
    run(
            "tools",
            "add-api",
            "--spec",
            spec,
            "--name",
            "s",
            "--base-url",
            shop.url(),
            "--path",
            "/logo")
        .ok();
    assertThat(names("tools")).containsExactly("s_get_logo");
  }

  @Test
  void importTakesEverySettingOfTheImporter() throws Exception {
    String spec =
        file(
            "files.yaml",
            """
            openapi: 3.1.0
            servers: [{url: '%s/{stage}', variables: {stage: {default: live}}}]
            paths:
              /{name}: {post: {operationId: put, parameters: [{name: name, in: path}],
                requestBody: {content: {application/json: {schema: {properties: {key: {}, o: {properties: {a: {}}}}}}}}}}
            """
                .formatted(shop.url()));
    Function<String, Ran> addWith =
        options ->
            run(
                Stream.concat(
                        Stream.of("tools", "add-api", "--spec", spec, "--name", "s"),
                        Stream.of(options.split(" ")))
                    .toArray(String[]::new));
    assertThat(addWith.apply("--max-document-bytes 9").failed(1)).contains("limit of 9 bytes");
    assertThat(addWith.apply("--max-schema-bytes 9").ok()).contains("budget of 9 bytes");
    addWith
        .apply(
            "--prefix p --server-variable stage=test --secret-parameter key=k --keep-slashes name --open-bodies")
        .ok();
    pipe("a-secret-value", "secrets", "set", "k").ok();

    assertThat(
            run("tools", "run", "p_put", "--dry-run", "--args", "{\"name\":\"a/b\",\"more\":1}")
                .ok())
        .contains("/test/a/b", "[REDACTED]", "more");
  }

  @Test
  void connectorIsNotWipedOutByAnEmptyImportOrAScriptOfItsName() throws Exception {
    addApi(shop).ok();
    assertThat(addApi(shop, "--operation", "broken").failed(1)).contains("no operation");
    assertThat(run("tools", "add-code", "--file", file("shop-api.js", "return 1;")).failed(1))
        .contains("has http tools", "of type javascript", "remove it first");
    assertThat(names("tools")).hasSize(3);
  }

  @Test
  void listIsFilteredAndASearchIsRanked() throws Exception {
    addApi(shop).ok();
    add(shop.lookup("lookup", "Finds a parcel")).ok();
    assertThat(names("tools", "--search", "refunds order"))
        .startsWith("shop_api_cancel_order")
        .doesNotContain("shop_api_get_logo");
    assertThat(names("tools", "--tag", "orders", "--app", "shop-api"))
        .containsExactly("shop_api_cancel_order", "shop_api_get_order");
    assertThat(run("tools", "--tag", "none")).isEqualTo(new Ran(0, "", "No tool matches.\n"));
    assertThat(run("tools", "--app", "shop").failed(1))
        .isEqualTo("there is no connector \"shop\". Did you mean shop-api?");
  }

  @Test
  void getShowsStatusConnectorRequiredArgumentsSecretsAndSchema() {
    addApi(shop).ok();
    run("connectors", "disable", "shop-api").ok();
    assertThat(run("tools", "get", "shop_api_get_order").ok())
        .contains(
            "Status:       disabled, with its connector\n",
            "Connector:    shop-api\n",
            "Required:     id\n",
            "Secret:       shop_api_bearer is not set.",
            "Input schema\n{\n  \"type\": \"object\",\n");
    assertThat(run("connectors").ok())
        .isEqualTo("SLUG      STATUS    TOOLS  NAME\nshop-api  disabled  3      Shop API\n");

    run("connectors", "enable", "shop-api").ok();
    pipe(Shop.TOKEN, "secrets", "set", "shop_api_bearer").ok();
    JsonNode tool = run("tools", "get", "shop_api_get_order", "--json").json();
    assertThat(tool.path("status").asText()).isEqualTo("enabled");
    assertThat(tool.path("secrets")).hasToString("[{\"name\":\"shop_api_bearer\",\"isSet\":true}]");
    assertThat(Tool.fromJson(tool.path("definition")).name()).isEqualTo("shop_api_get_order");
    assertThat(tool.toString()).doesNotContain(Shop.TOKEN);
    assertThat(run("tools", "get", "shop_api_get_ordr").failed(1))
        .endsWith("Did you mean shop_api_get_order?");
  }

  @Test
  void runPrintsTheResultOrTheVerdictAndEachIsLogged() throws Exception {
    add(shop.lookup("lookup", "")).ok();
    Ran unset = run("tools", "run", "lookup", "--args", "{\"id\":\"é\"}");
    assertThat(unset.status()).isOne();
    assertThat(unset.out()).isEmpty();
    assertThat(unset.err()).startsWith("FAILED: ").endsWith("Run 'toolrack secrets set token'.\n");

    pipe(Shop.TOKEN, "secrets", "set", "token").ok();
    assertThat(pipe("\uFEFF{\"id\":\"é\"}\r\n", "tools", "run", "lookup", "--args", "-").ok())
        .isEqualTo("{\"id\":\"é\",\"total\":12.50}\n");
    Ran invalid = run("tools", "run", "lookup", "--json");
    assertThat(invalid.status()).isOne();
    assertThat(Json.parse(invalid.out()).path("verdict").asText()).isEqualTo("INVALID_ARGUMENTS");
    assertThat(run("tools", "run", "lookups").err()).startsWith("UNKNOWN_TOOL: ");

    assertThat(run("tools", "logs", "--json").json().findValuesAsText("verdict"))
        .containsExactly("UNKNOWN_TOOL", "INVALID_ARGUMENTS", "OK", "FAILED");
    assertThat(run("tools", "logs", "--tool", "lookup", "--limit", "2").ok())
        .matches(
            "TIME +VERDICT +TOOL .*\n.* INVALID_ARGUMENTS +lookup .* cli:.*\n.* OK +lookup .*\n");
  }

  @Test
  void bytesGoToAPipeExactlyAndNeverToATerminal() throws Exception {
    add(shop.getter("logo")).ok();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    pipe(new byte[0], out, "tools", "run", "logo").ok();
    assertThat(out.toByteArray()).isEqualTo(Shop.LOGO);
    assertThat(run("tools", "run", "logo", "--json").json().at("/content/0/base64").asText())
        .isEqualTo("iVBORwAb/w==");
    terminal = new Terminal(true, true, false, 80, null);
    assertThat(run("tools", "run", "logo").ok())
        .isEqualTo("[image/png, 7 bytes] Redirect the output to save it.\n");
  }

  @Test
  void removeTakesAToolBeforeAConnectorOfTheSameName() throws Exception {
    addApi(shop).ok();
    add(shop.getter("shop-api")).ok();
    assertThat(run("tools", "remove", "shop-api").ok()).isEqualTo("Removed the tool shop-api.\n");
    assertThat(run("tools", "remove", "shop_api_get_logo").ok())
        .isEqualTo("Removed the tool shop_api_get_logo.\n");
    assertThat(run("tools", "remove", "shop-api").ok())
        .isEqualTo("Removed the connector shop-api and its 2 tools.\n");
    assertThat(run("tools", "remove", "shop-api").failed(1))
        .isEqualTo("there is no tool or connector \"shop-api\".");
  }

  @Test
  void connectorIsRemovedEvenIfAToolHasItsName() throws Exception {
    addApi(shop).ok();
    add(shop.getter("shop-api")).ok();
    assertThat(run("connectors", "remove", "shop-api").ok()).contains("its 3 tools");
    assertThat(run("connectors", "remove", "shop-api").failed(1)).contains("no connector");
    assertThat(names("tools")).containsExactly("shop-api");
  }

  @Test
  void importThatWouldCostAToolsetItsOverrideMustBeConfirmed() {
    addApi(shop).ok();
    run("toolsets", "add", "support", "shop-api").ok();
    run("toolsets", "override", "support", "shop_api_cancel_order", "--name", "cancel").ok();
    addApi(shop).ok();
    assertThat(addApi(shop, "--method", "GET").failed(1)).contains("support", "--replace");
    assertThat(names("tools", "--connector", "shop-api")).hasSize(3);
    assertThat(addApi(shop, "--method", "GET", "--replace").ok()).contains("Removed 1 tool");
  }

  @Test
  void importTakesAHeaderForEveryRequest() {
    assertThat(addApi(shop, "--header", "X-Tenant: {{secret:tenant}}").ok())
        .contains("secrets set tenant");
    JsonNode tool = run("tools", "get", "shop_api_get_logo", "--json").json();
    assertThat(tool.at("/definition/configuration/http/headers/X-Tenant").asText())
        .isEqualTo("{{secret:tenant}}");
    assertThat(addApi(shop, "--header", "{{secret:tenant}}").failed(2)).contains("NAME: VALUE");
    assertThat(addApi(shop, "--base-url", "127.0.0.1:80").failed(2)).contains("http://");
  }

  @Test
  void oneToolIsSwitchedAndReplacingItSaysThatItStaysOff() throws Exception {
    add(shop.getter("logo")).ok();
    assertThat(run("tools", "disable", "logo").ok()).isEqualTo("The tool logo is disabled.\n");
    assertThat(run("tools", "run", "logo").err()).startsWith("DISABLED");
    assertThat(run("tools", "enable", "logo").ok()).isEqualTo("The tool logo is enabled.\n");
    run("tools", "disable", "logo").ok();
    assertThat(run("tools", "add", "--replace", "--file", folder + "/tools.json").ok())
        .isEqualTo(
            "Replaced 1 tool: logo\nlogo stays disabled until 'toolrack tools enable logo'.\n");
    run("tools", "remove", "logo").ok();
    assertThat(run("tools", "enable", "logo").ok()).contains("no longer disabled");
    assertThat(add(shop.getter("logo")).ok()).isEqualTo("Added 1 tool: logo\n");
  }

  @Test
  void runSaysWhichHostsADeniedSecretIsFor() throws Exception {
    add(shop.lookup("lookup", "")).ok();
    pipe(Shop.TOKEN, "secrets", "set", "token", "--host", "shop.example").ok();
    assertThat(run("tools", "run", "lookup", "--args", "{\"id\":\"1\"}").err())
        .startsWith("DENIED")
        .contains("token is for shop.example only");
  }

  @Test
  void fileOfAnotherKindIsNamedForWhatItIs() throws Exception {
    assertThat(add("{\"openapi\": \"3.1.0\"}").failed(1)).contains("Import it");
    assertThat(add("/* later */").failed(1)).endsWith("JSON has no comments.");
    assertThat(add("NaN").failed(1)).endsWith("'NaN'.");
  }

  @Test
  void lintGivesAdviceWithoutFailing() throws Exception {
    add(shop.getter("logo")).ok();
    assertThat(run("tools", "lint").ok()).startsWith("tool \"logo\": description ");
    assertThat(run("tools", "lint", "--json").json().findValuesAsText("field"))
        .contains("description");
  }

  @ParameterizedTest
  @CsvSource({
    "anthropic,/0/name",
    "openai-chat,/0/function/name",
    "openai-responses,/0/name",
    "gemini,/0/functionDeclarations/0/name",
    "bedrock,/0/toolSpec/name"
  })
  void exportIsTheToolsArrayOfEachApi(String format, String pointer) throws Exception {
    add(shop.lookup("lookup", "Finds"), shop.getter("logo")).ok();
    run("toolsets", "add", "support", "lookup").ok();
    JsonNode tools = run("tools", "export", "--format", format, "--toolset", "support").json();
    assertThat(tools.at(pointer).asText()).isEqualTo("lookup");
    assertThat(tools.toString()).doesNotContain("logo", "127.0.0.1", "secret");
  }

  @Test
  void strictExportAndTheInventoryAreTheLibrarys() throws Exception {
    add(shop.lookup("lookup", "Finds")).ok();
    assertThat(
            run("tools", "export", "--format", "anthropic", "--strict")
                .json()
                .at("/0/strict")
                .asBoolean())
        .isTrue();
    try (Toolrack rack = rack()) {
      assertThat(run("inventory", "--namespace", "shop.example").ok())
          .contains("tool:shop.example/lookup")
          .isEqualTo(Inventory.of(rack.view(), "shop.example").toJson());
    }
    add(shop.getter("logo")).ok();
    run("toolsets", "add", "art", "logo").ok();
    assertThat(run("inventory", "--namespace", "shop.example", "--toolset", "art").ok())
        .contains("/logo")
        .doesNotContain("/lookup");
    assertThat(run("inventory", "schema").ok()).isEqualTo(Inventory.schemaJson());
  }
}
