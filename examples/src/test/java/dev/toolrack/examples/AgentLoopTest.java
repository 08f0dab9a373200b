package dev.toolrack.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Tool;
import dev.toolrack.Toolrack;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.json.Json;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AgentLoopTest {
  /** Calls the first tool that it is offered, and then repeats the result. */
  private static Map<String, Object> model(JsonNode request) {
    JsonNode last = request.path("messages").path(request.path("messages").size() - 1);
    if (last.path("role").asText().equals("tool")) {
      return Map.of("role", "assistant", "content", "It is " + last.path("content").asText());
    }
    Map<String, Object> function =
        Map.of(
            "name",
            request.at("/tools/0/function/name"),
            "arguments",
            "{\"kilograms\":2.5,\"express\":null}");
    return Map.of(
        "role",
        "assistant",
        "tool_calls",
        List.of(Map.of("id", "1", "type", "function", "function", function)));
  }

  @Test
  void answersWithTheResultOfATool() throws Exception {
    HttpServer api =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    api.createContext(
        "/",
        exchange -> {
          try (exchange) {
            Map<String, Object> message =
                model(Json.parse(exchange.getRequestBody().readAllBytes()));
            byte[] body =
                Json.write(Map.of("choices", List.of(Map.of("message", message)))).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
          }
        });
    api.start();
    try (Toolrack rack = Toolrack.builder().target(JavaScriptTarget.create()).build()) {
      rack.tools().registerAll(Tool.read(Path.of("tools/shipping_cost.json")));
      AgentLoop agent =
          new AgentLoop(URI.create("http://127.0.0.1:" + api.getAddress().getPort()), "none", "m");
      assertThat(agent.ask(rack.view(), "What does 2.5 kg cost?"))
          .isEqualTo("It is {\"cents\":859,\"days\":4}");
    } finally {
      api.stop(0);
    }
  }
}
