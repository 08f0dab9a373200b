package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Content;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.json.Json;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdminToolsTest extends AdminFixture {
  @Test
  void aPostedToolIsAnnouncedAndCallableOverMcpAtOnce() throws Exception {
    try (Raw stream = Raw.listen(at("/mcp")).with("X-API-Key", admin)) {
      stream.next();
      assertThat(ask(201, "POST /tools", health("ping")).get("version").asText())
          .isEqualTo("1.0.0");
      assertThat(response.headers().firstValue("Location")).hasValue("/api/v1/tools/ping");
      assertThat(Raw.call(at("/mcp"), "ping", "{}").with("X-API-Key", admin).text())
          .isEqualTo("{\"status\":\"ok\"}");
      assertThat(stream.next().get("method").asText())
          .isEqualTo("notifications/tools/list_changed");
    }
    assertThat(refused(409, "POST /tools", health("ping"))).contains("ping");
  }

  @Test
  void aFileIsReadAsUsersSaveItWhateverItsContentType() throws Exception {
    String file =
        "\uFEFF"
            + health("NAME").replace("{'name", "{\r\n'description':'café','name").replace('\'', '"')
            + "\r\n";
    for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
      assertThat(
              ask(201, "POST /tools", file.replace("NAME", charset).getBytes(charset), admin)
                  .get("description")
                  .asText())
          .isEqualTo("café");
    }
    assertThat(
            ask(400, "POST /tools", file.substring(1).getBytes("windows-1252"), admin)
                .get("detail")
                .asText())
        .contains("UTF-8");
    Raw curl =
        new Raw(at("/api/v1/tools"), health("ping"))
            .with("Content-Type", "application/x-www-form-urlencoded");
    curl.with("Authorization", "Bearer " + admin).answer(201);
  }

  @Test
  void aBadDefinitionIsRefusedWithItsCauseAndChangesNothing() throws Exception {
    List<Tool> before = shop.rack.tools().list();
    assertThat(refused(400, "POST /tools", "")).contains("empty");
    assertThat(refused(400, "POST /tools", "{'name':'a',")).contains("line 1");
    assertThat(refused(400, "POST /tools", "{'name':'a','name':'b'}")).contains("name");
    assertThat(refused(400, "POST /tools", "{'name':'a','descripton':''}")).contains("description");
    assertThat(refused(400, "POST /tools", "{'name':'a'}")).contains("type is missing");
    assertThat(refused(400, "POST /tools", "[" + health("a") + "]"))
        .contains("/imports/definitions");
    ask(400, "POST /tools", "[".repeat(100_000));
    assertThat(shop.rack.tools().list()).isEqualTo(before);
  }

  @Test
  void aRunIsAnsweredWithItsVerdictAndLoggedUnderTheKey() throws Exception {
    JsonNode result = ask(200, "POST /tools/lookup_order/run", "{'arguments':{'id':'A'}}");
    assertThat(result.at("/content/0"))
        .isEqualTo(Raw.json("{'mediaType':'application/json','json':{'status':'A shipped'}}"));
    JsonNode logged = ask(200, "GET /executions").at("/items/0");
    assertThat(logged.get("id")).isEqualTo(result.get("executionId"));
    assertThat(logged.get("caller").asText()).isEqualTo("root");
    assertThat(ask(200, "POST /tools/lookup_order/run").get("verdict").asText())
        .isEqualTo("INVALID_ARGUMENTS");
    assertThat(ask(200, "PATCH /tools/whoami", "{'isEnabled':false}").get("isEnabled").asBoolean())
        .isFalse();
    assertThat(ask(200, "POST /tools/whoami/run").get("verdict").asText()).isEqualTo("DISABLED");
    ask(200, "PATCH /tools/whoami", "{'isEnabled':true}");
    assertThat(ask(200, "POST /tools/whoami/run").get("text").asText())
        .isEqualTo("root on toolrack-admin");
    ask(404, "PATCH /tools/nobody", "{'isEnabled':true}");
    assertThat(refused(404, "POST /tools/whoamy/run", "")).contains("whoami");
    assertThat(refused(404, "POST /tools/whoami/run", "{'toolset':'suport'}")).contains("suport");
    assertThat(refused(400, "POST /tools/lookup_order/run", "{'id':'A'}")).contains("id");
  }

  @Test
  void aRunKeepsEveryDigitAndEveryByte() throws Exception {
    shop.add(
        Tool.builder("echo")
            .inputSchema(InputSchema.fromJson(Raw.json("{'type':'object','properties':{'n':{}}}"))),
        call ->
            ToolResult.parts(
                List.of(
                    Content.json(Json.write(call.arguments())),
                    Content.bytes(new byte[] {0, -1}, "image/png").withUri(URI.create("urn:a")))));
    String arguments = "{\"n\":[12345678901234567890123,0.10000000000000000010]}";
    assertThat(ask(200, "POST /tools/echo/run", "{'arguments':" + arguments + "}").at("/content/1"))
        .isEqualTo(Raw.json("{'mediaType':'image/png','uri':'urn:a','base64':'AP8='}"));
    assertThat(response.body()).contains("\"json\":" + arguments);
  }

  @Test
  void pagesHoldWhileToolsComeAndGo() throws Exception {
    JsonNode first = ask(200, "GET /tools?limit=3");
    assertThat(names(first)).containsExactly("await_interrupted", "await_started", "lookup_order");
    ask(204, "DELETE /tools/lookup_order");
    JsonNode last = ask(200, "GET /tools?limit=4&cursor=" + first.get("nextCursor").asText());
    assertThat(names(last)).containsExactly("rename", "slow_write", "wait", "whoami");
    assertThat(last.has("nextCursor")).isFalse();
  }

  @Test
  void aSearchIsRankedFilteredAndPaged() throws Exception {
    ask(201, "POST /tools", health("z_parcel").replace("{'name", "{'tags':['a;b é'],'name"));
    ask(
        201,
        "POST /tools",
        health("a").replace("{'name", "{'description':'Finds a parcel.','name"));
    JsonNode first = ask(200, "GET /tools?search=parcel&limit=1");
    assertThat(names(first)).containsExactly("z_parcel");
    assertThat(
            names(ask(200, "GET /tools?search=parcel&cursor=" + first.get("nextCursor").asText())))
        .containsExactly("a");
    assertThat(names(ask(200, "GET /tools?search=parcel&tag=a;b+%C3%A9")))
        .containsExactly("z_parcel");
    for (String query :
        List.of(
            "limit=0",
            "limit=1001",
            "limit=x",
            "limit",
            "cursor=rank.1",
            "serch=a",
            "tag=a&tag=b")) {
      assertThat(refused(400, "GET /tools?" + query, "")).contains(query.split("=", -1)[0]);
    }
  }

  @Test
  void aDefinitionCanBeReadEditedAndSentBack() throws Exception {
    ask(201, "POST /tools", health("ping"));
    ObjectNode definition = (ObjectNode) ask(200, "GET /tools/ping");
    String edited =
        Json.write(definition.put("description", "é 😀 HALF")).replace("HALF", "\\ud83d");
    ask(200, "PUT /tools/ping", edited.getBytes(UTF_8), admin);
    assertThat(ask(200, "GET /tools/p%69ng/").get("description").asText())
        .isEqualTo("é 😀 " + (char) 0xd83d);
    assertThat(refused(400, "PUT /tools/ping", health("pong"))).contains("rename");
    ask(404, "PUT /tools/pong", health("pong"));
    ask(204, "DELETE /tools/ping");
    ask(404, "DELETE /tools/ping");
    assertThat(ask(404, "GET /tools/ping"))
        .isEqualTo(
            Raw.json(
                "{'type':'about:blank','title':'Not Found','status':404,'detail':'There is no tool"
                    + " \\'ping\\'.'}"));
  }

  @Test
  void aJavaToolIsNotReplacedAndOnceDeletedDoesNotComeBackEnabled() throws Exception {
    assertThat(refused(409, "PUT /tools/whoami", health("whoami"))).contains("Java tool");
    ask(204, "DELETE /tools/whoami");

    shop.add(Tool.builder("whoami"), call -> ToolResult.text("as after a restart"));
    assertThat(ask(200, "POST /tools/whoami/run").get("verdict").asText()).isEqualTo("DISABLED");
  }

  @Test
  void replacingAToolSaysThatItsSwitchStays() throws Exception {
    ask(201, "POST /tools", health("ping"));
    ask(200, "PATCH /tools/ping", "{'isEnabled':false}");

    assertThat(ask(200, "PUT /tools/ping", health("ping")).get("isEnabled").asBoolean()).isFalse();
  }

  @Test
  void aDryRunGivesTheRequestAndAnOverrideFiltersTheAnswer() throws Exception {
    ask(201, "POST /tools", health("well"));
    ask(
        201,
        "PUT /toolsets/few",
        "{'tools':['well'],'overrides':{'well':{'response':{'path':'status'}}}}");

    JsonNode request = ask(200, "POST /tools/well/run", "{'dryRun':true}").at("/content/0/json");
    JsonNode result = ask(200, "POST /tools/well/run", "{'toolset':'few'}");

    assertThat(request.path("url").asText()).isEqualTo(at("/health").toString());
    assertThat(result.at("/content/0/json").isTextual()).isTrue();
    assertThat(result.at("/metadata/status").asInt()).isEqualTo(200);
  }
}
