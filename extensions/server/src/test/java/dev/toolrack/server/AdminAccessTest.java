package dev.toolrack.server;

import static dev.toolrack.server.Shop.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Execution;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.mcp.McpSettings;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/** Who may use the admin API, its limits, and how a request ends early. */
class AdminAccessTest extends AdminFixture {
  @Test
  void everyRouteRefusesNoKeyAWrongKeyAndAToolsetsKey() throws Exception {
    String wrong = admin.substring(0, admin.length() - 1) + (admin.endsWith("0") ? "1" : "0");
    byte[] body = health("ping").replace('\'', '"').getBytes(UTF_8);
    List<Object> before = List.of(shop.rack.tools().list(), shop.rack.toolsets().list());
    assertThat(DOCUMENT.operations()).hasSize(44);
    for (AdminDocument.Operation operation : DOCUMENT.operations()) {
      String path =
          String.join("/", operation.path())
              .replace("{tool}", "whoami")
              .replaceAll("\\{\\w+}", "support");
      String route = operation.method() + " /" + path;
      ask(401, route, body, null);
      assertThat(response.headers().firstValue("WWW-Authenticate"))
          .hasValue("Bearer realm=\"toolrack\"");
      ask(401, route, body, wrong);
      ask(403, route, body, desk);
    }
    ask(401, "GET /nothing", body, null);
    ask(403, "GET /nothing", body, desk);
    assertThat(List.of(shop.rack.tools().list(), shop.rack.toolsets().list())).isEqualTo(before);
    assertThat(shop.rack.executions().list()).isEmpty();
  }

  @Test
  void itIsOffByDefaultAndCannotBeHadWithoutKeys() throws Exception {
    try (ToolrackServer plain = ToolrackServer.builder(shop.rack).port(0).start()) {
      Raw request =
          Raw.bodiless("GET", plain.uri().resolve("/api/v1/tools")).with("X-API-Key", admin);
      assertThat(request.answer(404).get("detail").asText()).contains("off");
    }
    assertThatIllegalStateException()
        .isThrownBy(builder.withoutAuthentication()::start)
        .withMessageContaining("admin API");
  }

  @Test
  void aWrongPathMethodOrOriginIsAProblem() throws Exception {
    assertThat(refused(404, "GET /", "")).contains("openapi.json");
    ask(404, "GET /toolsets//tools/whoami");
    ask(405, "DELETE /tools");
    assertThat(response.headers().firstValue("Allow")).hasValue("GET, POST");
    Raw page =
        Raw.bodiless("GET", at("/api/v1/tools"))
            .with("X-API-Key", admin)
            .with("Origin", "https://page.example");
    assertThat(page.answer(403).get("title").asText()).isEqualTo("Forbidden");
    assertThat(Raw.bodiless("GET", at("/api/v1//")).with("X-API-Key", admin).statusOnly())
        .isEqualTo(404);
  }

  @Test
  void aBodyOverItsLimitIsRefused() throws Exception {
    builder.adminApi(AdminSettings.builder().maxBodyBytes(200).maxImportBytes(400).build());
    assertThat(refused(413, "POST /tools", health("a") + " ".repeat(200))).contains("200");
    ask(201, "POST /imports/definitions", "[" + health("a") + "]" + " ".repeat(200));
    assertThat(refused(413, "POST /imports/definitions", " ".repeat(401))).contains("400");
  }

  private Raw slowRun() throws Exception {
    Raw run = new Raw(at("/api/v1/tools/slow_write/run"), "").with("X-API-Key", admin).send();
    await(shop.started);
    return run;
  }

  @Test
  void aRequestOverTheLimitIsRefusedAndMcpGoesOn() throws Exception {
    builder.adminApi(AdminSettings.builder().maxRequests(1).build());
    try (Raw run = slowRun()) {
      ask(503, "GET /tools");
      assertThat(Raw.call(at("/mcp"), "whoami", "{}").with("X-API-Key", admin).text())
          .startsWith("root");
    }
    shop.release.countDown();
    Shop.eventually(
        () ->
            Raw.bodiless("GET", at("/api/v1/tools")).with("X-API-Key", admin).statusOnly() == 200);
    assertThat(shop.rack.executions().tool("slow_write").list())
        .as("a write outlives its client")
        .map(Execution::verdict)
        .containsExactly(Verdict.OK);
  }

  @Test
  void revokingTheKeyStopsARunAndAnswersIt() throws Exception {
    Raw run = slowRun();
    keys.revoke("root");
    assertThat(run.answer(401).get("detail").asText()).contains("may have had an effect");
    await(shop.interrupted);
  }

  @Test
  void closingWaitsForARun() throws Exception {
    Raw run = slowRun();
    Thread closing = new Thread(server::close);
    closing.start();
    Shop.eventually(() -> closing.getState() == Thread.State.TIMED_WAITING);
    shop.release.countDown();
    assertThat(run.answer(200).get("text").asText()).isEqualTo("released");
    closing.join();
  }

  @Test
  void closingInterruptsARunThatOutlastsTheDrainAndAnswersIt() throws Exception {
    builder.mcp(McpSettings.builder().drainTimeout(Duration.ofMillis(50)).build());
    Raw run = slowRun();
    server.close();
    assertThat(run.answer(500).get("detail").asText()).contains("shut down");
    await(shop.interrupted);
  }

  @Test
  void aHostNeedsNeitherTheScriptModuleNorOAuth() throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.isEmpty()
          && !entry.contains("js-target")
          && !entry.contains("graalvm")
          && !entry.contains("oauth")
          && !entry.contains("mcp-target")
          && !entry.contains("nimbus")) {
        path.add(Path.of(entry).toUri().toURL());
      }
    }
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    try (URLClassLoader loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      assertThat(loader.getResource("dev/toolrack/script/ScriptSource.class")).isNull();
      thread.setContextClassLoader(loader);
      Callable<?> host =
          (Callable<?>)
              loader.loadClass(HostWithoutScripts.class.getName()).getConstructor().newInstance();
      assertThat(host.call()).asString().contains("imports no scripts");
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  /** Returns the answer to a script's import. */
  public static final class HostWithoutScripts implements Callable<JsonNode> {
    @Override
    public JsonNode call() throws IOException {
      try (Toolrack rack = Toolrack.builder().build();
          ToolrackServer server =
              ToolrackServer.builder(rack).port(0).adminApi(AdminSettings.defaults()).start()) {
        return new Raw(
                server.uri().resolve("/api/v1/imports/script"),
                "{'fileName':'a.js','code':'return 1;'}")
            .with("X-API-Key", ApiKeys.of(rack).createAdmin("root"))
            .answer(400);
      }
    }
  }
}
