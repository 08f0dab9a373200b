package dev.toolrack.server;

import static dev.toolrack.server.Shop.await;
import static dev.toolrack.server.Shop.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Execution;
import dev.toolrack.Progress;
import dev.toolrack.Store;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.mcp.McpSettings;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.SocketException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ToolrackServerTest {
  private final Shop shop = new Shop();
  private final ApiKeys keys = ApiKeys.of(shop.rack);
  private final String admin = keys.createAdmin("root");
  private final String desk = keys.create("desk", List.of("support"));
  private final ToolrackServer.Builder builder = ToolrackServer.builder(shop.rack).port(0);
  private ToolrackServer server;

  private URI at(String path) {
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

  @Test
  void byDefaultItIsOnLoopbackAndOnlyHealthNeedsNoKey() throws Exception {
    assertThat(InetAddress.getByName(at("/").getHost()).isLoopbackAddress()).isTrue();
    assertThat(Raw.bodiless("GET", at("/health")).with("Host", "probe").answer(200))
        .isEqualTo(Raw.json("{'status':'ok'}"));
    for (String path : List.of("/mcp", "/mcp/support", "/mcp/none", "/other")) {
      try (Raw anonymous = Raw.call(at(path), "whoami", "{}")) {
        assertThat(anonymous.status()).isEqualTo(401);
        assertThat(anonymous.header("WWW-Authenticate")).startsWith("Bearer");
      }
    }
    assertThat(
            Raw.call(at("/mcp"), "whoami", "{}")
                .with("X-API-Key", desk.replace("desk", "root"))
                .statusOnly())
        .isEqualTo(401);
    assertThat(shop.rack.executions().list()).isEmpty();
  }

  @Test
  void aKeyComesInEitherHeaderAndItsNameIsTheCaller() throws Exception {
    assertThat(Raw.call(at("/mcp/"), "whoami", "{}").with("X-API-Key", admin).text())
        .startsWith("root ");
    assertThat(
            Raw.call(at("/mcp/support/"), "whoami", "{}")
                .with("Authorization", "bearer " + desk)
                .text())
        .startsWith("desk ");
    assertThat(shop.rack.executions().list())
        .extracting(Execution::caller)
        .containsExactly("desk", "root");
    assertThat(Raw.call(at("/mcp/none"), "whoami", "{}").with("X-API-Key", admin).statusOnly())
        .isEqualTo(404);
    assertThat(Raw.call(at("/mcpsupport"), "whoami", "{}").with("X-API-Key", admin).statusOnly())
        .isEqualTo(404);
  }

  @Test
  void aScopedKeySeesTheSameWhateverExistsOutsideItsToolset() throws Exception {
    Callable<List<JsonNode>> observe =
        () -> {
          List<JsonNode> seen = new ArrayList<>();
          for (String path :
              List.of(
                  "/mcp", "/mcp/billing", "/mcp/support/../billing", "/mcp//", "/mcp/%62illing")) {
            seen.add(
                Raw.stateless(URI.create(at("/") + path.substring(1)), "tools/list", "")
                    .with("X-API-Key", desk)
                    .answer(403));
          }
          seen.add(
              Raw.stateless(at("/mcp/support"), "tools/list", "")
                  .with("X-API-Key", desk)
                  .answer(200));
          seen.add(
              Raw.call(at("/mcp/support"), "refund", "{}").with("X-API-Key", desk).answer(200));
          seen.add(
              Raw.call(at("/mcp/support"), "refunds", "{}").with("X-API-Key", desk).answer(200));
          return seen;
        };
    List<JsonNode> before = observe.call();
    try (Raw stream = Raw.listen(at("/mcp/support")).with("X-API-Key", desk)) {
      stream.next();
      shop.rack
          .tools()
          .register(Tool.builder("refund").build(), call -> ToolResult.text("refunded"));
      shop.rack.toolsets().add("billing", "refund");
      assertThat(observe.call()).isEqualTo(before);
      server.close();
      assertThat(stream.next().has("result"))
          .as("the end, with no notification before it")
          .isTrue();
    }
  }

  @Test
  void oneKeyCannotCancelAnothersCallEvenInItsSession() throws Exception {
    URI uri = at("/mcp/support");
    try (Raw call = Raw.olderCall(uri, "wait", "s").with("X-API-Key", admin).send()) {
      await(shop.started);
      assertThat(Raw.cancel(uri, "s").with("X-API-Key", desk).statusOnly()).isEqualTo(202);
      assertThat(Raw.olderCall(uri, "whoami", "s").with("X-API-Key", desk).text())
          .startsWith("desk");
      shop.release.countDown();
      assertThat(call.text()).isEqualTo("released");
    }
  }

  @Test
  void revokingAKeyStopsItsRequestsCallsAndStreams() throws Exception {
    URI uri = at("/mcp/support");
    try (Raw call = Raw.olderCall(uri, "slow_write", "s").with("X-API-Key", desk).send();
        Raw stream = Raw.listen(uri).with("X-API-Key", desk);
        Raw slow =
            new Raw(uri, "")
                .with("Content-Length", "2")
                .with("Expect", "100-continue")
                .with("X-API-Key", desk)
                .send()) {
      await(shop.started);
      stream.next();
      assertThat(slow.line() + slow.line()).contains("100 Continue");
      assertThat(keys.revoke("desk")).isTrue();
      keys.create("desk", List.of("support"));
      shop.rename("find_order");
      assertThat(Raw.call(uri, "whoami", "{}").with("X-API-Key", desk).statusOnly()).isEqualTo(401);
      slow.write("{}");
      assertThat(slow.status()).isEqualTo(401);
      await(shop.interrupted);
      assertThatThrownBy(stream::next).isInstanceOf(EOFException.class);
    }
  }

  @Test
  void keysAreStoredAsHashesAndSharedThroughTheStore() {
    Store store = Store.inMemory();
    try (Toolrack one = Toolrack.builder().store(store).build();
        Toolrack other = Toolrack.builder().store(store).build()) {
      String key = ApiKeys.of(one).createAdmin("ci_bot.1");
      assertThat(key).matches("trk_ci_bot\\.1_[0-9a-f]{64}");
      assertThat(store.read(0).entries())
          .singleElement()
          .satisfies(
              entry -> assertThat(entry.value()).doesNotContain(key.substring(key.length() - 16)));
      ApiKeys there = ApiKeys.of(other);
      assertThat(there.list()).containsExactly(there.verify(key).orElseThrow());
      assertThat(
              Stream.of("", "trk_", key + "0", key.substring(1), key.toUpperCase(Locale.ROOT))
                  .flatMap(wrong -> there.verify(wrong).stream()))
          .isEmpty();
      ApiKeys.of(one).revoke("ci_bot.1");
      assertThat(there.verify(key)).isEmpty();
      assertThat(there.revoke("ci_bot.1")).isFalse();
    }
  }

  @Test
  void mistakesInMakingAKeyAreRefusedAndChangeNothing() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> keys.createAdmin("desk"))
        .withMessageContaining("already");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> keys.createAdmin("a b"))
        .withMessageContaining("ASCII");
    assertThatIllegalArgumentException().isThrownBy(() -> keys.createAdmin("anonymous"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> keys.create("x", List.of()))
        .withMessageContaining("at least one");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> keys.create("x", List.of("suport")))
        .withMessageContaining("suport");
    assertThat(keys.list())
        .extracting(ApiKey::name, ApiKey::isAdmin, ApiKey::toolsets)
        .containsExactly(tuple("desk", false, List.of("support")), tuple("root", true, List.of()));
  }

  @Test
  void onlyListedNamesAndOriginsGetIn() throws Exception {
    builder
        .allowHost("Tools.example")
        .mcp(McpSettings.builder().allowOrigin("https://app.example").build());
    Map<String, Integer> statuses =
        Map.of(
            "tools.example:443",
            200,
            "LOCALHOST",
            200,
            "[::1]:1",
            200,
            "evil.example",
            403,
            "127.0.0.1.evil.example",
            403);
    for (Map.Entry<String, Integer> host : statuses.entrySet()) {
      assertThat(
              Raw.older(at("/mcp"), "ping", "")
                  .with("X-API-Key", admin)
                  .with("Host", host.getKey())
                  .statusOnly())
          .as(host.getKey())
          .isEqualTo(host.getValue());
    }
    try (Raw preflight =
        Raw.bodiless("OPTIONS", at("/mcp"))
            .with("Origin", "https://app.example")
            .with("Access-Control-Request-Headers", "x-api-key")) {
      assertThat(preflight.header("Access-Control-Allow-Origin")).isEqualTo("https://app.example");
      assertThat(preflight.header("Access-Control-Allow-Headers")).isEqualTo("x-api-key");
    }
    assertThat(
            Raw.bodiless("OPTIONS", at("/mcp")).with("Origin", "https://evil.example").statusOnly())
        .isEqualTo(403);
    assertThat(
            Raw.older(at("/mcp"), "ping", "")
                .with("X-API-Key", admin)
                .with("Origin", "https://app.example")
                .statusOnly())
        .isEqualTo(200);
  }

  @Test
  void aDeclaredBodyOverTheLimitIsRefusedBeforeItIsSent() throws Exception {
    assertThat(
            new Raw(at("/mcp"), "")
                .with("X-API-Key", admin)
                .with("Content-Length", "99999999999")
                .statusOnly())
        .isEqualTo(413);
    assertThat(new Raw(at("/mcp"), " ".repeat(6 << 20)).with("X-API-Key", admin).statusOnly())
        .isEqualTo(413);
  }

  @Test
  void connectionsPastTheLimitAreClosed() throws Exception {
    builder.maxConnections(1);
    try (Raw first = Raw.bodiless("GET", at("/health"))) {
      assertThat(first.status()).isEqualTo(200);
      assertThatThrownBy(() -> Raw.bodiless("GET", at("/health")).statusOnly())
          .isInstanceOfAny(EOFException.class, SocketException.class);
    }
    eventually(() -> catchThrowable(() -> Raw.bodiless("GET", at("/health")).statusOnly()) == null);
  }

  @Test
  void aServerThatCannotStartSaysWhyAndLeavesNoThread(@TempDir Path folder) throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(() -> builder.port(taken.getLocalPort()).start())
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContaining("port " + taken.getLocalPort());
    }
    Path junk = Files.writeString(folder.resolve("junk.pem"), "junk");
    assertThatThrownBy(() -> builder.port(0).tls(junk, junk).start())
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("TLS");
    assertThatThrownBy(() -> builder.tls(folder.resolve("absent.pem"), junk))
        .hasMessageContaining("absent.pem");
    eventually(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(
                    thread ->
                        !before.contains(thread)
                            && thread.getName().matches("toolrack-.*|vert\\.?x-.*")));
  }

  @Test
  void withoutAuthenticationOnlyLoopbackIsAccepted() throws Exception {
    assertThatIllegalStateException()
        .isThrownBy(
            () -> ToolrackServer.checkExposure(false, InetAddress.getByAddress(new byte[4])))
        .withMessageContaining("loopback");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itServesTlsFromPemFilesHoweverTheyWereSaved(boolean onWindows, @TempDir Path folder)
      throws Exception {
    Path file = folder.resolve("keys.p12");
    char[] password = "password".toCharArray();
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-alias",
                "a",
                "-dname",
                "CN=test",
                "-ext",
                "SAN=ip:127.0.0.1",
                "-storepass",
                "password",
                "-keystore",
                file.toString())
            .start();
    assertThat(keytool.waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), password);
    builder.tls(
        pem(folder, "CERTIFICATE", store.getCertificate("a").getEncoded(), onWindows),
        pem(folder, "PRIVATE KEY", store.getKey("a", password).getEncoded(), onWindows));
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    assertThat(at("/").getScheme()).isEqualTo("https");
    HttpRequest ping =
        HttpRequest.newBuilder(at("/mcp"))
            .header("X-API-Key", admin)
            .header("Content-Type", "application/json")
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}"))
            .build();
    assertThat(
            HttpClient.newBuilder()
                .sslContext(tls)
                .build()
                .send(ping, HttpResponse.BodyHandlers.ofString())
                .body())
        .endsWith("\"result\":{}}");
  }

  private static Path pem(Path folder, String type, byte[] der, boolean onWindows)
      throws IOException {
    String text =
        "-----BEGIN "
            + type
            + "-----\n"
            + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der)
            + "\n-----END "
            + type
            + "-----\n";
    return Files.writeString(
        folder.resolve(type), onWindows ? "\uFEFF" + text.replace("\n", "\r\n") : text);
  }

  /** Starts an API that answers with the token it was sent. */
  private static HttpServer echoingUpstream() throws IOException {
    HttpServer upstream = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    upstream.createContext(
        "/",
        exchange -> {
          byte[] echo =
              exchange.getRequestHeaders().getFirst("Authorization").substring(7).getBytes(UTF_8);
          if (!exchange.getRequestURI().getPath().endsWith("drop")) {
            exchange
                .getResponseHeaders()
                .add(
                    "Content-Type",
                    exchange.getRequestURI().getPath().endsWith("pdf")
                        ? "application/pdf"
                        : "text/plain");
            exchange.sendResponseHeaders(
                exchange.getRequestURI().getPath().endsWith("fail") ? 500 : 200, echo.length);
            exchange.getResponseBody().write(echo);
          }
          exchange.close();
        });
    upstream.start();
    return upstream;
  }

  @Test
  void noMessageHoldsAToolsUrlHeaderCodeOrSecret() throws Exception {
    HttpServer upstream = echoingUpstream();
    try {
      String address = "127.0.0.1:" + upstream.getAddress().getPort();
      shop.rack.secrets().put("hidden_name", "hidden-secret-value");
      for (String name : List.of("ok", "pdf", "fail", "drop")) {
        shop.rack
            .tools()
            .register(
                Tool.builder(name)
                    .target(
                        "http",
                        Map.of(
                            "url",
                            "http://" + address + "/hidden-path/" + name,
                            "headers",
                            Map.of(
                                "Authorization",
                                "Bearer {{secret:hidden_name}}",
                                "X-Hidden",
                                "hidden-header")))
                    .build());
      }
      shop.rack
          .tools()
          .register(
              Tool.builder("script")
                  .target(
                      "javascript",
                      Map.of("code", "const hiddenCode = 1; throw new Error('no luck');"))
                  .build());
      shop.rack
          .tools()
          .register(
              Tool.builder("throws").build(),
              call -> {
                call.progress(Progress.of(1).withMessage("using " + call.secret("hidden_name")));
                throw new IllegalStateException("hidden cause");
              });
      StringBuilder transcript =
          new StringBuilder(
              Raw.stateless(at("/mcp"), "tools/list", "")
                  .with("X-API-Key", admin)
                  .answer(200)
                  .toString());
      for (String name : List.of("ok", "pdf", "fail", "drop", "script", "throws")) {
        try (Raw call = Raw.call(at("/mcp"), name, "{}").withProgress().with("X-API-Key", admin)) {
          for (JsonNode message = call.next(); message != null; message = call.next()) {
            transcript.append(message);
            message
                .findValuesAsText("blob")
                .forEach(
                    blob -> transcript.append(new String(Base64.getDecoder().decode(blob), UTF_8)));
          }
        }
      }
      assertThat(transcript.toString())
          .contains("using ", "no luck", "500", "blob")
          .doesNotContainIgnoringCase(
              "hidden-", "hiddenCode", "hidden cause", "X-Hidden", "Bearer", "127.0.0.1");
    } finally {
      upstream.stop(0);
    }
  }
}
