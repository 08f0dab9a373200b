package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.http.WireServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The snippets of docs/openapi.md. */
class OpenApiManualTest {
  private static final String SHOP =
      """
      openapi: 3.1.0
      info: {title: Shop, version: '1'}
      security: [{bearerAuth: []}]
      components: {securitySchemes: {bearerAuth: {type: http, scheme: bearer}}}
      paths:
        /orders/{order_id}:
          parameters: [{name: order_id, in: path, required: true, schema: {type: string}}]
          get: {operationId: getOrder, summary: Returns one order, tags: [orders]}
          delete: {operationId: deleteOrder, summary: Deletes one order, tags: [orders]}
      """;

  @AutoClose final WireServer server = new WireServer();
  @AutoClose final Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build();
  private final URI uri = URI.create(server.url());
  @TempDir Path folder;

  @Test
  void importsRegistersAndCalls() throws IOException {
    Path specPath = Files.writeString(folder.resolve("shop.yaml"), SHOP);
    String token = "token-12345";

    OpenApiImport shop = OpenApiImporter.named("Shop API").baseUrl(uri).read(specPath);
    shop.skipped().forEach(System.out::println); // operations that could not become tools
    rack.connectors().register(shop.connector());
    rack.secrets().put("shop_api_bearer_auth", token); // shop.secrets() lists the names

    ToolResult order = rack.view().call("shop_api_get_order", "{\"order_id\": \"A-17\"}");

    assertThat(order.isError()).isFalse();
    WireServer.Received request = server.take().get(0);
    assertThat(request.target()).isEqualTo("/orders/A-17");
    assertThat(request.header("Authorization")).containsExactly("Bearer token-12345");
  }

  @Test
  void choosesOperations() throws IOException {
    Path specPath = Files.writeString(folder.resolve("shop.yaml"), SHOP);

    OpenApiImport reads =
        OpenApiImporter.named("Shop API")
            .baseUrl(uri)
            .prefix("shop")
            .tags("orders")
            .methods("GET")
            .secret("bearerAuth", "shop_token")
            .read(specPath);

    assertThat(reads.connector().tools()).map(Tool::name).containsExactly("shop_get_order");
    assertThat(reads.secrets()).containsOnlyKeys("shop_token");
    assertThat(reads.filteredOut()).isOne();
  }
}
