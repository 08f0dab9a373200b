package dev.toolrack.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Stands in for a company's own API: a small shop on loopback that knows nothing of tools. */
final class ShopApi implements AutoCloseable {
  static final String KEY = "sk-shop-4f9c2a71d8";

  private record Product(String name, String category, int euros, int stock) {}

  private static final List<Product> PRODUCTS =
      List.of(
          new Product("Steel kettle", "kitchen", 39, 12),
          new Product("Glass kettle", "kitchen", 45, 0),
          new Product("Copper kettle", "kitchen", 120, 3),
          new Product("Camping stove", "outdoor", 35, 7));

  private final HttpServer server;

  private ShopApi(HttpServer server) {
    this.server = server;
  }

  static ShopApi start() throws IOException {
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    HttpServer server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    server.createContext("/", ShopApi::serve);
    server.start();
    return new ShopApi(server);
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private static void serve(HttpExchange exchange) throws IOException {
    String authorization = exchange.getRequestHeaders().getFirst("Authorization");
    if (!("Bearer " + KEY).equals(authorization)) {
      reply(exchange, 401, Map.of("error", "wrong key"));
      return;
    }
    switch (exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath()) {
      case "GET /orders/A-17" ->
          reply(exchange, 200, new Order("A-17", "shipped", List.of("Steel kettle")));
      case "POST /search" ->
          reply(exchange, 200, search(Json.parse(exchange.getRequestBody().readAllBytes())));
      // Careless on purpose: real servers quote credentials in their errors too.
      default -> reply(exchange, 404, Map.of("error", "nothing found for " + authorization));
    }
  }

  private record Order(String id, String status, List<String> items) {}

  private static List<Product> search(JsonNode request) {
    String text = request.path("q").asText().toLowerCase(Locale.ROOT);
    JsonNode price = request.path("price");
    return PRODUCTS.stream()
        .filter(p -> p.name().toLowerCase(Locale.ROOT).contains(text))
        .filter(p -> p.category().equals(request.path("category").asText(p.category())))
        .filter(p -> p.euros() >= price.path("min").asDouble())
        .filter(p -> p.euros() <= price.path("max").asDouble(Double.MAX_VALUE))
        .filter(p -> p.stock() > 0 || !request.path("inStock").asBoolean())
        .limit(request.path("limit").asInt())
        .toList();
  }

  static void reply(HttpExchange exchange, int status, Object body) throws IOException {
    try (exchange) {
      byte[] bytes = Json.write(body).getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(status, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
