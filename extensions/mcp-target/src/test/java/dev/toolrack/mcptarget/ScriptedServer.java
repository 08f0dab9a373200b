package dev.toolrack.mcptarget;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An MCP server on loopback whose tools and answers a test chooses. */
final class ScriptedServer implements AutoCloseable {
  interface Script {
    void answer(Request request) throws Exception;
  }

  record Request(HttpExchange exchange, JsonNode json, int clientPort) {
    Request(HttpExchange exchange, JsonNode json) {
      this(exchange, json, exchange.getRemoteAddress().getPort());
    }

    String method() {
      return json.path("method").asText(exchange.getRequestMethod());
    }

    String header(String name) {
      return exchange.getRequestHeaders().getFirst(name);
    }

    String response(String result) {
      return "{\"jsonrpc\":\"2.0\",\"id\":" + json.get("id") + ",\"result\":" + result + "}";
    }

    void result(String result) throws IOException {
      send(200, response(result.replace('\'', '"')));
    }

    void send(int status, String body) throws IOException {
      byte[] bytes = body.getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    }

    /** Writes to an event stream, which it opens if need be. */
    void stream(String text) throws IOException {
      if (exchange.getResponseCode() < 0) {
        exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(200, 0);
      }
      exchange.getResponseBody().write(text.getBytes(UTF_8));
      exchange.getResponseBody().flush();
    }
  }

  static final String DONE = "{\"content\":[{\"type\":\"text\",\"text\":\"done\"}]}";

  volatile boolean stateless;
  volatile String tools = "[" + tool("work", "") + "]";
  volatile String session = "first";
  volatile Script onCall = request -> request.result(DONE);

  /** Answers in place of the server, for each method that it has. */
  final Map<String, Script> instead = new ConcurrentHashMap<>();

  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  ScriptedServer() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  /** Returns a tool's JSON, in which {@code '} stands for {@code "}. */
  static String tool(String name, String more) {
    return "{'name':'"
        + name
        + "','inputSchema':{'type':'object'}"
        + (more.isEmpty() ? "" : "," + more)
        + "}";
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/mcp";
  }

  McpServer server() {
    return McpServer.url("Desk", url());
  }

  List<Request> got(String method) {
    return requests.stream().filter(request -> request.method().equals(method)).toList();
  }

  List<String> methods() {
    return requests.stream().map(Request::method).toList();
  }

  private void handle(HttpExchange exchange) {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Request request = new Request(exchange, Json.parse(body.isEmpty() ? "{}" : body));
      requests.add(request);
      instead.getOrDefault(request.method(), this::answer).answer(request);
    } catch (Exception e) {
      // The client has left, or the test has ended.
    }
  }

  private void answer(Request request) throws Exception {
    if (request.method().equals("initialize")) {
      request.exchange().getResponseHeaders().set("Mcp-Session-Id", session);
      request.result("{'protocolVersion':'2025-06-18','capabilities':{'tools':{}}}");
    } else if (!stateless && !session.equals(request.header("Mcp-Session-Id"))) {
      request.send(request.header("Mcp-Session-Id") == null ? 400 : 404, "");
    } else {
      switch (request.method()) {
        case "server/discover" -> request.result("{'supportedVersions':['2026-07-28']}");
        case "tools/list" -> request.result("{'tools':" + tools + "}");
        case "tools/call" -> onCall.answer(request);
        default -> request.send(202, "");
      }
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
