package dev.toolrack.server;

import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** A server for the shop, with two keys. It starts when its address is first asked for. */
abstract class ServerFixture {
  final Shop shop = new Shop();
  final ApiKeys keys = ApiKeys.of(shop.rack);
  final String admin = keys.createAdmin("root");
  final String desk = keys.create("desk", List.of("support"));
  final ToolrackServer.Builder builder = ToolrackServer.builder(shop.rack).port(0);
  ToolrackServer server;

  URI at(String path) {
    if (server == null) {
      server = builder.start();
    }
    return server.uri().resolve(path);
  }

  @AfterEach
  void stop() {
    shop.release.countDown();
    if (server != null) {
      server.close();
    }
    shop.close();
  }
}
