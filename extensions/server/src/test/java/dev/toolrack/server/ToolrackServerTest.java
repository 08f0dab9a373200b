package dev.toolrack.server;

import static dev.toolrack.server.Shop.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.toolrack.Store;
import dev.toolrack.Tool;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.mcp.McpSettings;
import java.io.EOFException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolrackServerTest extends ServerFixture {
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

  private Raw ping(String key) {
    return Raw.older(at("/mcp/support"), "ping", "").with("X-API-Key", key);
  }

  @Test
  void oneKeyCannotHoldEveryConnection() throws Exception {
    builder.maxConnections(3);
    try (Raw first = ping(desk);
        Raw second = ping(desk)) {
      assertThat(List.of(first.status(), second.status())).containsOnly(200);
      assertThat(ping(desk).answer(503).at("/error/message").asText()).contains("3 connections");
      eventually(() -> catchThrowable(() -> ping(admin).answer(200)) == null);
    }
    eventually(() -> catchThrowable(() -> ping(desk).answer(200)) == null);
  }

  @Test
  void theOldestConnectionWithoutAKeyMakesWayForANewOne() throws Exception {
    builder.maxConnections(3);
    try (Raw keyed = ping(desk);
        Raw oldest = Raw.bodiless("GET", at("/health"));
        Raw wrong = ping("wrong")) {
      assertThat(List.of(keyed.status(), oldest.status(), wrong.status()))
          .containsExactly(200, 200, 401);
      oldest.next();
      ping(admin).answer(200);
      assertThatThrownBy(oldest::line).isInstanceOfAny(EOFException.class, SocketException.class);
    }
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

  @Test
  void aPathThatNamesNoToolsetIsNotFound() throws Exception {
    for (String path : List.of("mcp//", "mcp/%00", "mcp/support/more", "mcp/" + "x".repeat(300))) {
      assertThat(
              Raw.older(URI.create(at("/") + path), "ping", "")
                  .with("X-API-Key", admin)
                  .statusOnly())
          .as(path)
          .isEqualTo(404);
    }
  }

  @Test
  void nodesThatShareAStoreShareKeysAndChanges() throws Exception {
    Store store = Store.inMemory();
    try (Toolrack one = Toolrack.builder().store(store).target(HttpTarget.create()).build();
        Toolrack other = Toolrack.builder().store(store).target(HttpTarget.create()).build();
        ToolrackServer first = ToolrackServer.builder(one).port(0).start();
        ToolrackServer second = ToolrackServer.builder(other).port(0).start()) {
      Tool health =
          Tool.builder("health").target("http", Map.of("url", first.uri() + "/health")).build();
      one.tools().register(health);
      one.toolsets().add("ops", "health");
      String key = ApiKeys.of(one).create("monitor", List.of("ops"));
      URI there = second.uri().resolve("/mcp/ops");
      try (Raw stream = Raw.listen(there).with("X-API-Key", key)) {
        stream.next();
        one.toolsets().override("ops", "health", ToolOverride.builder().name("probe").build());
        assertThat(stream.next().path("method").asText())
            .isEqualTo("notifications/tools/list_changed");
      }
      assertThat(Raw.call(there, "probe", "{}").with("X-API-Key", key).text())
          .isEqualTo("{\"status\":\"ok\"}");
      ApiKeys.of(one).revoke("monitor");
      assertThat(Raw.call(there, "probe", "{}").with("X-API-Key", key).statusOnly()).isEqualTo(401);
    }
  }
}
