package dev.toolrack.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.ToolView;
import dev.toolrack.json.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;

/** One POST to an endpoint, and the messages of its response. */
final class PostedMessage implements McpExchange {
  final CompletableFuture<Integer> status = new CompletableFuture<>();
  final CompletableFuture<Map<String, String>> head = new CompletableFuture<>();
  final Runnable disconnect;
  private final Map<String, String> headers = new HashMap<>();
  private final BlockingQueue<JsonNode> messages = new LinkedBlockingQueue<>();

  PostedMessage(
      McpEndpoint endpoint, ToolView view, Map<String, String> more, String singleQuoted) {
    headers.put("Content-Type", "application/json");
    headers.putAll(more);
    disconnect = endpoint.handle(view, singleQuoted.replace('\'', '"').getBytes(UTF_8), this);
  }

  static PostedMessage stateless(
      McpEndpoint endpoint, ToolView view, String method, String tool, String params) {
    return new PostedMessage(
        endpoint,
        view,
        Map.of("MCP-Protocol-Version", "2026-07-28", "Mcp-Method", method, "Mcp-Name", tool),
        StdioRig.request(1, method, "'name':'" + tool + "'," + params));
  }

  JsonNode next() throws InterruptedException {
    return messages.take();
  }

  String text() throws InterruptedException {
    return next().at("/result/content/0/text").asText();
  }

  @Override
  public String method() {
    return "POST";
  }

  @Override
  public String header(String name) {
    return headers.get(name);
  }

  @Override
  public void head(int code, Map<String, String> sent) {
    status.complete(code);
    head.complete(sent);
  }

  @Override
  public CompletionStage<?> write(byte[] bytes, boolean last) {
    new String(bytes, UTF_8)
        .lines()
        .filter(line -> line.contains("{"))
        .forEach(line -> messages.add(Json.parse(line.substring(line.indexOf('{')))));
    return CompletableFuture.completedStage(true);
  }

  @Override
  public void abort() {}
}
