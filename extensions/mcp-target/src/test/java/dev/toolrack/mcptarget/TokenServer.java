package dev.toolrack.mcptarget;

import com.sun.net.httpserver.HttpServer;
import dev.toolrack.json.Json;
import dev.toolrack.oauth.OAuthClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** An OAuth provider on loopback, which numbers its tokens. */
final class TokenServer implements AutoCloseable {
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  TokenServer() throws IOException {
    AtomicInteger issued = new AtomicInteger();
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().readAllBytes();
            new ScriptedServer.Request(exchange, Json.parse("{}"))
                .send(
                    200,
                    Json.write(
                        Map.of(
                            "access_token",
                            "token-" + issued.incrementAndGet(),
                            "token_type",
                            "Bearer",
                            "expires_in",
                            3600)));
          }
        });
    server.start();
  }

  OAuthClient client() {
    return OAuthClient.of(
            URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/token"), "rack")
        .withSecret("the-client-secret");
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
