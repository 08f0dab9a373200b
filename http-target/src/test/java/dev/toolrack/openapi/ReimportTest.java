package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Risk;
import dev.toolrack.RiskException;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolrack;
import dev.toolrack.Toolset;
import dev.toolrack.Verdict;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.http.WireServer;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an import may not do to a rack that is in use. */
class ReimportTest {
  private final WireServer server = new WireServer();
  private final Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build();

  @AfterEach
  void stop() throws IOException {
    rack.close();
    server.close();
  }

  private static String document(String url, String operationId, String security) {
    return """
        {"openapi":"3.1.0","servers":[{"url":"%s"}],"security":[%s],
         "components":{"securitySchemes":{"auth":{"type":"http","scheme":"bearer"}}},
         "paths":{"/{tenant}":{"post":{"operationId":"%s",
           "parameters":[{"name":"tenant","in":"path","required":true,"schema":{"type":"string"}}],
           "requestBody":{"content":{"application/json":{"schema":{"type":"object",
             "properties":{"tenant":{"type":"string"},"day":{"type":"string","format":"date"}}}}}}}}}}"""
        .formatted(url, security, operationId);
  }

  private void register(OpenApiImporter importer, String url) {
    rack.connectors()
        .register(
            importer
                .secret("auth", "token")
                .readText(document(url, "add", "{\"auth\":[]}"))
                .connector());
  }

  private void registerWithoutSecurity(String operationId) {
    rack.connectors()
        .register(shop().readText(document(server.url(), operationId, "")).connector());
  }

  private static OpenApiImporter shop() {
    return OpenApiImporter.named("Shop");
  }

  private void fixTenant() {
    registerWithoutSecurity("add");
    ToolOverride acme = ToolOverride.builder().fixedArgument("tenant", "acme").build();
    rack.toolsets()
        .put(Toolset.builder("s").addConnector("shop").override("shop_add", acme).build());
  }

  @Test
  void aRenamedOperationDoesNotShedItsGuard() {
    fixTenant();

    assertThatThrownBy(() -> registerWithoutSecurity("create"))
        .isInstanceOf(RiskException.class)
        .hasMessageContaining(
            "shop_add has tenant fixed in the toolset s, and may come back as shop_create");
  }

  @Test
  void aBodyFieldCannotContradictAFixedParameterOfItsName() {
    fixTenant();

    assertThat(rack.view("s").call("shop_add", Map.of("body_tenant", "other")).verdict())
        .isEqualTo(Verdict.INVALID_ARGUMENTS);
    assertThat(server.take()).isEmpty();
  }

  @Test
  void theServerJudgesItsOwnFormats() {
    fixTenant();

    assertThat(rack.view("s").call("shop_add", Map.of("day", "31.02.2026")).verdict())
        .isEqualTo(Verdict.OK);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"https://other.example", "http://shop.example", "https://shop.example:8443"})
  void anUnboundSecretGoesToNoNewHostThatADocumentNames(String url) {
    register(shop(), "https://shop.example/v1");
    rack.secrets().put("token", "sk-4f9c2b7e81d6");
    register(shop(), "https://SHOP.example:443/v2");

    for (OpenApiImporter importer : List.of(shop(), OpenApiImporter.named("Another"))) {
      assertThatThrownBy(() -> register(importer, url))
          .hasMessageContaining(
              "send the secret \"token\" to "
                  + url
                  + ", and so far that has gone only to https://shop.example.")
          .isInstanceOfSatisfying(
              RiskException.class, e -> assertThat(e.risks()).containsExactly(Risk.NEW_HOST));
    }
  }

  @Test
  void aVersionThatSendsNoSecretDoesNotMakeTheNextHostItsFirst() {
    register(shop(), "https://shop.example");
    registerWithoutSecurity("add");

    assertThatThrownBy(() -> register(shop(), "https://other.example"))
        .isInstanceOf(RiskException.class);
  }

  @Test
  void theHostAllowsANewHostByNamingItOrByBindingTheSecret() {
    register(shop(), "https://shop.example");
    register(shop().baseUrl(URI.create("https://named.example")), "https://other.example");
    assertThat(rack.tools().get("shop_add").orElseThrow().toJson()).contains("named.example");

    rack.secrets().put("token", "sk-4f9c2b7e81d6", AllowedHosts.of("127.0.0.1"));
    register(shop(), server.url());
    assertThat(rack.view().call("shop_add", Map.of("tenant", "a")).verdict()).isEqualTo(Verdict.OK);
  }
}
