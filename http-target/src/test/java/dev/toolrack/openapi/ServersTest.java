package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.AllowedHosts;
import dev.toolrack.DefinitionException;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.http.WireServer;
import java.io.UncheckedIOException;
import java.net.URI;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServersTest {
  @AutoClose final Api api = new Api();
  private final OpenApiImporter importer = OpenApiImporter.named("Api");

  private String document(String operation, String servers) {
    return Api.document("3.0.3", "/carts: {get: {" + operation + "}}", servers)
        .replace("$url", api.server.url());
  }

  @ParameterizedTest
  @CsvSource({
    "/shop/v2, /docs/api.yaml, /shop/v2/carts",
    "/shop/v2/, /docs/api.yaml, /shop/v2/carts",
    "v2, /docs/api.yaml?format=yaml, /docs/v2/carts",
    "v2, '', /v2/carts",
    "$url/, /docs/api.yaml, /carts"
  })
  void relativeServerIsRelativeToTheDownload(String server, String at, String target) {
    api.server.replies(
        WireServer.Reply.of(
            200,
            document("", "servers: [url: '" + server + "']"),
            "Content-Type: application/octet-stream"));
    api.register(importer.read(URI.create(api.server.url() + at)));
    api.server.take();
    assertThat(api.sent("{}").target()).isEqualTo(target);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/shop/v2", "/shop/v2/"})
  void baseUrlOverridesEveryServer(String path) {
    importer.baseUrl(URI.create(api.server.url() + path));
    api.register(
        importer.readText(document("servers: [url: '$url/own']", "servers: [url: '$url/root']")));
    assertThat(api.sent("{}").target()).isEqualTo("/shop/v2/carts");
  }

  @Test
  void serverOfTheOperationComesFirst() {
    api.register(
        importer.readText(document("servers: [url: '$url/own']", "servers: [url: '$url/root']")));
    assertThat(api.sent("{}").target()).isEqualTo("/own/carts");
  }

  @Test
  void variableTakesItsDefaultOrTheValueGiven() {
    String document =
        document("", "servers: [{url: '$url/{version}', variables: {version: {default: v1}}}]");
    assertThat(api.register(importer.readText(document)).sent("{}").target())
        .isEqualTo("/v1/carts");
    assertThat(
            api.register(importer.serverVariable("version", "v2").readText(document))
                .sent("{}")
                .target())
        .isEqualTo("/v2/carts");
    assertThatThrownBy(() -> importer.serverVariable("verson", "v3").readText(document))
        .hasMessageContaining("Did you mean version?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "servers: [url: /v1]"})
  void documentWithoutWholeUrlAsksForBaseUrl(String servers) {
    assertThatThrownBy(() -> importer.readText(document("", servers)))
        .isInstanceOf(DefinitionException.class)
        .hasMessageEndingWith("Give a base URL.");
  }

  @Test
  void failedDownloadNamesTheStatus() {
    api.server.replies(WireServer.Reply.of(404, "gone"));
    assertThatThrownBy(() -> importer.read(URI.create(api.server.url())))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("404");
  }

  @Test
  void downloadKeepsToTheLimitAndTheHostRules() {
    api.server.replies(WireServer.Reply.of(200, document("", "")));
    URI url = URI.create(api.server.url());
    assertThatThrownBy(() -> importer.maxDocumentBytes(20).read(url))
        .hasMessageContaining("over the limit of 20 bytes");
    api.server.take();
    importer.downloadWith(HttpTarget.builder().allowedHosts(AllowedHosts.of("shop.example")));
    assertThatThrownBy(() -> importer.read(url)).isInstanceOf(UncheckedIOException.class);
    assertThat(api.server.take()).isEmpty();
  }
}
