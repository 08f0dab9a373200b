package dev.toolrack.mcptarget;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** An older server on stdio, whose one tool does what its argument {@code do} says. */
final class StdioPuppet {
  private static final List<String> HEARD = new ArrayList<>();

  private StdioPuppet() {}

  /** The first argument is a mark, and the second what it does with a request before initialize. */
  public static void main(String[] arguments) throws Exception {
    if (arguments[1].equals("sleep")) {
      Thread.sleep(120_000);
      return;
    }
    System.out.println("Puppet {ready}");
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      JsonNode request = Json.parse(line);
      HEARD.add(request.path("method").asText());
      switch (request.path("method").asText()) {
        case "server/discover" -> {
          if (arguments[1].equals("die")) {
            System.exit(1);
          } else if (arguments[1].equals("refuse")) {
            send(Map.of("id", request.get("id"), "error", Map.of("code", -32601)));
          }
        }
        case "initialize" -> answer(request, Map.of("protocolVersion", "2024-11-05"));
        case "tools/list" ->
            answer(
                request,
                Map.of(
                    "tools",
                    List.of(Map.of("name", "work", "inputSchema", Map.of("type", "object")))));
        case "tools/call" -> act(request, arguments[0]);
        case "ping" -> answer(request, Map.of());
        default -> {}
      }
    }
  }

  private static void act(JsonNode request, String mark) throws Exception {
    switch (request.at("/params/arguments/do").asText()) {
      case "env" -> text(request, Json.write(System.getenv()));
      case "heard" -> text(request, String.join(" ", HEARD));
      case "echo" -> text(request, request.at("/params/arguments/text").asText());
      case "big" -> text(request, "x".repeat(2 * TargetFixture.MAX_RESULT));
      case "ignore" -> {}
      case "hang" -> Thread.sleep(120_000);
      case "crash" -> {
        System.err.println("Bad key " + System.getenv("KEY"));
        System.exit(3);
      }
      case "flood" ->
          IntStream.range(0, 100_000).forEach(i -> send(Map.of("id", i, "method", "ping")));
      case "shout" -> {
        System.err.print("noise\n".repeat(50_000));
        text(request, "shouted");
      }
      case "spawn" -> {
        new ProcessBuilder(Programs.java(StdioPuppet.class, mark, "sleep")).start();
        text(request, "spawned");
      }
      default -> text(request, "pid " + ProcessHandle.current().pid());
    }
  }

  private static void text(JsonNode request, String text) {
    answer(request, Map.of("content", List.of(Map.of("type", "text", "text", text))));
  }

  private static void answer(JsonNode request, Object result) {
    send(Map.of("jsonrpc", "2.0", "id", request.get("id"), "result", result));
  }

  private static void send(Object message) {
    System.out.println(Json.write(message));
  }
}
