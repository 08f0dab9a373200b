package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.AllowedHosts;
import dev.toolrack.http.HttpTarget;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdminImportsTest extends AdminFixture {
  private static final String PETS =
      """
      openapi: 3.1.0
      info: {title: Pets, version: "1"}
      servers: [{url: "/{base}", variables: {base: {default: v1}}}]
      security: [{token: []}]
      components: {securitySchemes: {token: {type: http, scheme: bearer}}}
      paths:
        /pets:
          get: {operationId: list, tags: [pets]}
          post: {operationId: add, tags: [pets]}
        /broken:
          get: {operationId: broken, tags: [pets], parameters: [{$ref: "#/nowhere"}]}
      """;

  @Test
  void aDocumentIsDownloadedUnderTheHostsRulesAndItsToolsWork() throws Exception {
    HttpServer api = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    List<String> seen = new CopyOnWriteArrayList<>();
    api.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String path = exchange.getRequestURI().getPath();
            seen.add(
                path
                    + " "
                    + exchange.getRequestHeaders().getFirst("Authorization")
                    + " "
                    + exchange.getRequestHeaders().getFirst("X-Team"));
            exchange.sendResponseHeaders(path.equals("/gone") ? 404 : 200, 0);
            exchange.getResponseBody().write(PETS.getBytes(UTF_8));
          }
        });
    api.start();
    try {
      builder.adminApi(
          AdminSettings.builder()
              .downloadWith(HttpTarget.builder().allowedHosts(AllowedHosts.of("127.0.0.1")))
              .build());
      String url = "http://127.0.0.1:" + api.getAddress().getPort();
      ask(
          502,
          "POST /imports/openapi",
          Map.of("name", "Pets", "url", url.replace("127.0.0.1", "localhost")));
      assertThat(seen).isEmpty();
      assertThat(
              ask(502, "POST /imports/openapi", Map.of("name", "Pets", "url", url + "/gone"))
                  .get("detail")
                  .asText())
          .contains("404");
      JsonNode report =
          ask(
              201,
              "POST /imports/openapi",
              "{'name':'Pet API','url':'"
                  + url
                  + "/pets.yaml','prefix':'p','methods':['get'],'tags':['pets'],'secrets':{'token':'pet_token'},'serverVariables':{'base':'v2'},'headers':{'X-Team':'red'}}");
      assertThat(response.headers().firstValue("Location")).hasValue("/api/v1/connectors/pet-api");
      assertThat(report.get("tools")).isEqualTo(Raw.json("['p_list']"));
      assertThat(report.at("/skipped/0/operation").asText()).isEqualTo("GET /broken");
      assertThat(report.get("filteredOut").asInt()).isOne();
      assertThat(report.at("/secrets/0/name").asText() + report.at("/secrets/0/isSet"))
          .isEqualTo("pet_tokenfalse");
      ask(201, "PUT /secrets/pet_token", "{'value':'s3cret-value'}");
      ask(200, "POST /tools/p_list/run");
      assertThat(seen).last().isEqualTo("/v2/pets Bearer s3cret-value red");
    } finally {
      api.stop(0);
    }
  }

  @Test
  void anImportTakesTheSettingsForSlashesSecretsBodiesAndSize() throws Exception {
    String document =
        """
        openapi: 3.1.0
        paths:
          /{name}: {post: {operationId: put, parameters: [{name: name, in: path}],
            requestBody: {content: {application/json: {schema: {properties: {key: {}}}}}}}}
        """;
    assertThat(
            ask(400, "POST /imports/openapi", pets(Map.of("maxDocumentBytes", 9)))
                .get("detail")
                .asText())
        .contains("limit of 9 bytes");
    ask(
        201,
        "POST /imports/openapi",
        pets(
            Map.of(
                "document",
                document,
                "keepSlashes",
                List.of("name"),
                "secretParameters",
                Map.of("key", "k"),
                "openBodies",
                true)));

    assertThat(ask(200, "GET /tools/pets_put").toString())
        .contains(
            "\"style\":\"path\"", "\"key\":\"{{secret:k}}\"", "\"otherArgumentsInBody\":true");
  }

  private Map<String, Object> pets(Map<String, ?> more) {
    Map<String, Object> body =
        new HashMap<>(Map.of("name", "Pets", "document", PETS, "baseUrl", at("/").toString()));
    body.putAll(more);
    return body;
  }

  @Test
  void aConnectorIsReplacedOnlyOnRequestAndKeepsItsStatus() throws Exception {
    ask(201, "POST /imports/openapi", pets(Map.of("paths", List.of("/pets"))));
    assertThat(names(ask(200, "GET /tools?connector=pets")))
        .containsExactly("pets_add", "pets_list");
    ask(200, "PATCH /connectors/pets", "{'registrationStatus':'DISABLED'}");
    assertThat(shop.rack.view().get("pets_list")).isEmpty();
    assertThat(refused(400, "PATCH /connectors/pets", "{'registrationStatus':'off'}"))
        .contains("DISABLED");
    ask(409, "POST /imports/openapi", pets(Map.of("operationIds", List.of("list"))));
    assertThat(ask(200, "GET /connectors/pets").get("toolCount").asInt()).isEqualTo(2);
    ask(
        200,
        "POST /imports/openapi",
        pets(Map.of("operationIds", List.of("list"), "replace", true)));
    assertThat(ask(200, "GET /connectors"))
        .isEqualTo(
            Raw.json(
                "{'items':[{'slug':'pets','name':'Pets','registrationStatus':'DISABLED','toolCount':1}]}"));
    ask(204, "DELETE /connectors/pets");
    ask(404, "DELETE /connectors/pets");
    ask(404, "GET /connectors/pets");
    ask(404, "PATCH /connectors/pets", "{'registrationStatus':'ENABLED'}");
  }

  @Test
  void aReplacementThatLosesAGuardNeedsForce() throws Exception {
    ask(201, "POST /imports/openapi", pets(Map.of()));
    ask(200, "PATCH /tools/pets_add", "{'isEnabled':false}");
    String renamed = PETS.replace("operationId: add", "operationId: create");

    assertThat(
            ask(409, "POST /imports/openapi", pets(Map.of("document", renamed, "replace", true)))
                .get("detail")
                .asText())
        .contains("pets_add is disabled", "pets_create", "force");
    ask(
        200,
        "POST /imports/openapi",
        pets(Map.of("document", renamed, "replace", true, "force", true)));
  }

  @Test
  void noReplacementEmptiesAConnectorOrSendsItsSecretElsewhere() throws Exception {
    ask(201, "POST /imports/openapi", pets(Map.of()));
    ask(
        400,
        "POST /imports/openapi",
        pets(Map.of("operationIds", List.of("broken"), "replace", true, "force", true)));
    assertThat(response.body()).contains("no tools");
    ask(
        409,
        "POST /imports/openapi",
        Map.of(
            "name",
            "Pets",
            "document",
            PETS.replace("/{base}", "https://other.example"),
            "replace",
            true,
            "force",
            true));
    assertThat(response.body()).contains("pets_token", "https://other.example");

    assertThat(ask(200, "GET /tools/pets_add").toString()).contains(at("/pets").toString());
  }

  @Test
  void aBadImportIsRefusedAndChangesNothing() throws Exception {
    List<Map<String, ?>> mistakes =
        List.of(
            Map.of("url", at("/").toString()),
            Map.of("baseUrl", "a b"),
            Map.of("name", "?"),
            Map.of("document", "<html>"),
            Map.of("tags", "pets"),
            Map.of("tags", List.of("cats")),
            Map.of("maxSchemaBytes", 0),
            Map.of("headers", Map.of("a b", "")),
            Map.of("file", "pets.yaml"));
    for (Map<String, ?> mistake : mistakes) {
      ask(400, "POST /imports/openapi", pets(mistake));
    }
    assertThat(refused(400, "POST /imports/openapi", "{'name':'Pets'}"))
        .contains("url and document");
    assertThat(
            refused(
                409, "POST /imports/definitions", "[" + health("a") + "," + health("whoami") + "]"))
        .contains("whoami");
    assertThat(shop.rack.connectors().list()).isEmpty();
    assertThat(shop.rack.tools().get("a")).isEmpty();
  }

  @Test
  void noRequestReadsALocalFile(@TempDir Path folder) throws Exception {
    Path document = Files.writeString(folder.resolve("pets.yaml"), PETS);
    Path schema =
        Files.writeString(
            folder.resolve("sum.schema.json"), "{\"type\":\"object\",\"description\":\"PRIVATE\"}");
    for (String place :
        List.of(
            document.toString(), document.toUri().toString(), "jar:" + document.toUri() + "!/a")) {
      for (String field : List.of("url", "document")) {
        ask(
            400,
            "POST /imports/openapi",
            Map.of("name", "Pets", field, place, "baseUrl", at("/").toString()));
      }
      ask(
          400,
          "POST /tools",
          Map.of(
              "name", "a", "type", "http", "configuration", Map.of("http", Map.of("url", place))));
    }
    for (String place :
        List.of(
            schema.toString(),
            schema.toUri().toString(),
            Path.of("").toAbsolutePath().relativize(schema).toString())) {
      String referring =
          PETS.replace(
              "operationId: add,",
              "operationId: add, requestBody: {content: {application/json: {schema: {$ref: '"
                  + place
                  + "'}}}},");
      ask(201, "POST /imports/openapi", pets(Map.of("document", referring)));
      assertThat(response.body()).contains("POST /pets").doesNotContain("PRIVATE");
      assertThat(ask(200, "GET /tools/pets_add").toString()).doesNotContain("PRIVATE");
      ask(204, "DELETE /connectors/pets");
      ask(
          400,
          "POST /tools",
          Map.of("name", "a", "inputSchema", Map.of("type", "object", "$ref", place)));
      assertThat(response.body()).contains("$ref").doesNotContain("PRIVATE");
    }
  }

  @Test
  @Tag("slow")
  void aScriptIsImportedFromItsTextAndItsFileNameIsOnlyAName(@TempDir Path folder)
      throws Exception {
    builder.adminApi(AdminSettings.builder().scripts(shop.scripts).build());
    Path file = Files.writeString(folder.resolve("sum.js"), "return 'PRIVATE';");
    Files.writeString(
        folder.resolve("sum.schema.json"), "{\"type\":\"object\",\"description\":\"PRIVATE\"}");
    ask(201, "POST /imports/script", Map.of("fileName", file.toString(), "code", "return 1;"));
    assertThat(ask(200, "GET /tools/sum").toString()).doesNotContain("PRIVATE");
    ask(
        201,
        "POST /imports/script",
        "{'fileName':'a.js','name':'Twice it','code':'console.log(`hi`); return args.n *"
            + " 2;','inputSchema':{'type':'object','properties':{'n':{'type':'number'}}}}");
    JsonNode result = ask(200, "POST /tools/twice_it/run", "{'arguments':{'n':21}}");
    assertThat(result.get("text").asText()).isEqualTo("42");
    assertThat(result.get("diagnostics").asText()).contains("hi");
    assertThat(
            refused(400, "POST /imports/script", "{'fileName':'b.py','code':'def main(): pass'}"))
        .contains("no python");
    assertThat(refused(400, "POST /imports/script", "{'fileName':'b.js','code':'return ('}"))
        .contains("line");
    assertThat(refused(400, "POST /imports/script", "{'fileName':'b.js'}")).contains("code");
  }
}
