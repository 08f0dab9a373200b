package dev.toolrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnswersTest extends InProcess {
  @AutoClose final Shop shop = new Shop();

  @BeforeEach
  void addTools() throws Exception {
    add(shop.lookup("lookup", "Finds")).ok();
    pipe(Shop.TOKEN, "secrets", "set", "token").ok();
    run("toolsets", "add", "support", "lookup").ok();
  }

  @Test
  void anOverrideFixesAnArgumentAndKeepsFieldsAndTheNoteGoesToStandardError() {
    run("toolsets", "override", "support", "lookup", "--fixed", "id=\"A=17\"").ok();
    run("toolsets", "override", "support", "lookup", "--fields", "id, colour").ok();

    Ran ran = run("tools", "run", "lookup", "--toolset", "support");

    assertThat(ran.ok()).isEqualTo("{\"id\":\"A=17\"}\n");
    assertThat(ran.err()).contains("does not have these fields: colour");
    assertThat(
            run("toolsets", "override", "support", "lookup", "--fixed", "id=", "--fields", "").ok())
        .contains("as it was registered");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "id=A-17", "other="})
  void aMalformedFixedArgumentIsWrongUsage(String pair) {
    assertThat(run("toolsets", "override", "support", "lookup", "--fixed", pair).failed(2))
        .contains("NAME=JSON");
  }

  @Test
  void aDryRunPrintsTheRequestAndSendsNothing() {
    JsonNode request =
        run("tools", "run", "lookup", "--dry-run", "--args", "{\"id\":\"a b\"}").json();

    assertThat(request.path("url").asText()).isEqualTo(shop.url() + "/orders/a%20b");
    assertThat(request.at("/headers/Authorization").asText()).isEqualTo("Bearer [REDACTED]");
    assertThat(shop.authorizations).isEmpty();
  }

  @Test
  void aDocumentIsDownloadedThroughTheProxy() throws Exception {
    HttpServer empty = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    empty.start();
    try (Shop proxy = new Shop()) {
      String spec = "http://127.0.0.1:" + empty.getAddress().getPort() + "/openapi.yaml";
      assertThat(run("tools", "add-api", "--spec", spec, "--name", "s").failed(1)).contains("404");
      environment.put("HTTP_PROXY", proxy.url());
      run("tools", "add-api", "--spec", spec, "--name", "s").ok();
    } finally {
      empty.stop(0);
    }
  }

  @Test
  void theProxyVariablesAreObeyed() {
    try (Shop proxy = new Shop()) {
      environment.put("HTTP_PROXY", proxy.url());
      run("tools", "run", "lookup", "--args", "{\"id\":\"1\"}").ok();
      assertThat(shop.authorizations).isEmpty();
      environment.put("NO_PROXY", "127.0.0.0/8");
      run("tools", "run", "lookup", "--args", "{\"id\":\"1\"}").ok();

      assertThat(proxy.authorizations).hasSize(1);
      assertThat(shop.authorizations).hasSize(1);
    }
  }
}
