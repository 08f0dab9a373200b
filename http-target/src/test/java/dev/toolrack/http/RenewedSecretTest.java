package dev.toolrack.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Caller;
import dev.toolrack.Secret;
import dev.toolrack.SecretSource;
import dev.toolrack.Tool;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenewedSecretTest {
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final AtomicInteger renewals = new AtomicInteger();

  @AutoClose
  final Toolrack rack =
      Toolrack.builder()
          .target(HttpTarget.create())
          .secretSource(
              new SecretSource() {
                @Override
                public Optional<Secret> find(String name, Caller caller) {
                  return Optional.of(Secret.of("old"));
                }

                @Override
                public Optional<Secret> renew(String name, Caller caller, Secret rejected) {
                  return Optional.of(Secret.of("new" + renewals.incrementAndGet()));
                }
              })
          .build();

  RenewedSecretTest() throws IOException {
    server.createContext(
        "/",
        exchange -> {
          String request =
              exchange.getRequestURI()
                  + " "
                  + exchange.getRequestHeaders().getFirst("Authorization");
          requests.add(request);
          exchange.getResponseHeaders().add("Location", "/never");
          exchange.sendResponseHeaders(
              request.equals("/fresh new1") ? 204 : request.startsWith("/moved") ? 303 : 401, -1);
          exchange.close();
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @ParameterizedTest
  @CsvSource({
    "fresh,OK,/fresh old;/fresh new1",
    "never,UPSTREAM_ERROR,/never old;/never new1",
    "moved,UPSTREAM_ERROR,/moved old;/never old"
  })
  void aRefusedRequestIsMadeOnceMoreUnlessItsWriteMayHaveHappened(
      String path, Verdict verdict, String seen) {
    rack.tools()
        .register(
            Tool.builder("post")
                .target(
                    "http",
                    Map.of(
                        "method",
                        "POST",
                        "url",
                        "http://127.0.0.1:" + server.getAddress().getPort() + "/" + path,
                        "headers",
                        Map.of("Authorization", "{{secret:token}}")))
                .build());

    assertThat(rack.view().call("post", "{}").verdict()).isEqualTo(verdict);
    assertThat(String.join(";", requests)).isEqualTo(seen);
  }
}
