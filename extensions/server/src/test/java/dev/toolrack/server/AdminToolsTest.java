package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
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
                "{'type':'about:blank','title':'Not Found','status':404,'detail':'There is no tool \\'ping\\'.'}"));
  }
}
