package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Tool;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A small API on loopback, with its OpenAPI document. */
final class Shop implements AutoCloseable {
  static final String TOKEN = "sk-4f9c2b7e81d6";
  static final byte[] LOGO = {(byte) 0x89, 'P', 'N', 'G', 0, 27, (byte) 0xff};
  static final String DOCUMENT =
      """
      openapi: 3.0.3
      info: {title: Shop, version: '1'}
      servers: [{url: /}]
      security: [{bearer: []}]
      components:
        securitySchemes:
          bearer: {type: http, scheme: bearer}
      paths:
        /orders/{id}:
          parameters: [{name: id, in: path, required: true, schema: {type: string}}]
          get: {operationId: getOrder, summary: Returns an order, tags: [orders]}
          delete: {operationId: cancelOrder, summary: Cancels and refunds an order, tags: [orders]}
        /logo:
          get: {operationId: getLogo, summary: Returns the logo, security: []}
        /broken:
          get: {operationId: broken, parameters: [{$ref: '#/nowhere'}]}
      """;

  final BlockingQueue<String> authorizations = new LinkedBlockingQueue<>();
  private final HttpServer server;

  Shop() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/openapi.yaml", call -> send(call, "application/yaml", DOCUMENT.getBytes(UTF_8)));
    server.createContext("/logo", call -> send(call, "image/png", LOGO));
    server.createContext(
        "/text", call -> send(call, "text/plain", "a\033[2Jb\r\nc\rd".getBytes(UTF_8)));
    server.createContext("/never", call -> authorizations.add("waiting"));
    server.createContext(
        "/orders/",
        call -> {
          authorizations.add(String.valueOf(call.getRequestHeaders().getFirst("Authorization")));
          String id = call.getRequestURI().getPath().substring("/orders/".length());
          send(
              call,
              "application/json",
              ("{\"id\":" + Json.write(id) + ",\"total\":12.50}").getBytes(UTF_8));
        });
    server.start();
  }

  private static void send(HttpExchange call, String type, byte[] body) throws IOException {
    try (call) {
      call.getResponseHeaders().add("Content-Type", type);
      call.sendResponseHeaders(200, body.length);
      call.getResponseBody().write(body);
    }
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Returns the definition of a tool that gets an order with the secret {@code token}. */
  String lookup(String name, String description) {
    return """
        {"name": "%s", "description": %s, "type": "http", "tags": ["orders"],
         "inputSchema": {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]},
         "configuration": {"http": {"url": "%s/orders/{{id}}", "headers": {"Authorization": "Bearer {{secret:token}}"}}}}
        """
        .formatted(name, Json.write(description), url());
  }

  /** Returns the definition of a tool that gets the path of its own name. */
  String getter(String name) {
    return Tool.builder(name).target("http", Map.of("url", url() + "/" + name)).build().toJson();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
