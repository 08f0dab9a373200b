package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.DefinitionException;
import dev.toolrack.http.WireServer;
import dev.toolrack.http.WireServer.Received;
import dev.toolrack.http.WireServer.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Operations that are given by reference, and the files beside a downloaded document. */
class ReferencesTest {
  private static final String OPERATION = "{operationId: listPets, tags: [pets], summary: S}";
  private static final String CLOSE = "Connection: close";

  @AutoClose final Api api = new Api();
  @AutoClose final WireServer site = new WireServer();
  @AutoClose final WireServer other = new WireServer();
  private final Map<String, Reply> pages = new ConcurrentHashMap<>();

  ReferencesTest() {
    site.replies(
        (request, socket) ->
            pages.getOrDefault(request.target(), Reply.of(404, "", CLOSE)).send(request, socket));
  }

  private static String referringTo(String ref) {
    return Api.document("3.0.3", "/pets: {get: {$ref: '" + ref + "'}}, /b: {get: {}}", "");
  }

  private void serve(String target, String text) {
    pages.put(target, Reply.of(200, text, CLOSE));
  }

  private void redirect(String target, String location) {
    pages.put(target, Reply.of(302, "", "Location: " + location, CLOSE));
  }

  private Api download(OpenApiImporter importer) {
    return api.register(importer.read(URI.create(site.url() + "/specs/api.yaml")));
  }

  private List<String> asked() {
    return site.take().stream().map(Received::target).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{get: {$ref: op.yaml}}", "{$ref: item.yaml}"})
  void operationInAnotherFileIsNamedAndFiltered(String item, @TempDir Path folder)
      throws IOException {
    Files.writeString(folder.resolve("op.yaml"), "---\n" + OPERATION);
    Files.writeString(folder.resolve("item.yaml"), "get: {$ref: op.yaml}");
    Path main =
        Files.writeString(
            folder.resolve("api.yaml"),
            Api.document("3.0.3", "/pets: " + item + ", /b: {get: {}}", ""));
    for (OpenApiImporter importer :
        List.of(api.importer().tags("pets"), api.importer().operationIds("listPets"))) {
      assertThat(api.register(importer.read(main)).names()).containsExactly("api_list_pets");
      assertThat(api.sent("{}").target()).isEqualTo("/pets");
    }
  }

  @Test
  void fieldsBesideAReferenceAreKept() {
    api.load(
        "3.1.0",
        "/pets: {$ref: '#/x-item', parameters: [{name: q, in: query}]}",
        "x-item: {get: {$ref: '#/x-get', operationId: own}}\nx-get: " + OPERATION);
    assertThat(api.names()).containsExactly("api_own");
    assertThat(api.sent("{'q':1}").target()).isEqualTo("/pets?q=1");
  }

  @Test
  void pointerThroughALoopOfReferencesEnds() {
    api.load("3.1.0", "/a: {get: {$ref: '#/x-a/b'}}, /b: {get: {}}", "x-a: {$ref: '#/x-a/c'}");
    assertThat(api.imported.skipped()).map(Remark::operation).containsExactly("GET /a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"my ops/", "./my%20ops/", "/specs/my%20ops/", "$site/specs/my%20ops/"})
  void siblingsOfADownloadAreEachReadOnce(String start) {
    serve(
        "/specs/api.yaml",
        referringTo(start.replace("$site", site.url()) + "op.yaml")
            + "x-q: {name: q, in: query, schema: {$ref: 'n.json'}}");
    serve(
        "/specs/my%20ops/op.yaml",
        "operationId: listPets\nparameters: [$ref: '../api.yaml#/x-q', {name: n, in: query, schema: {$ref: ../n.json}}]");
    serve("/specs/n.json", "{\"type\": \"integer\"}");
    download(api.importer().operationIds("listPets"));
    assertThat(api.sent("{'q':1,'n':2}").target()).isEqualTo("/pets?q=1&n=2");
    api.assertRefused("{'n':'many'}", "integer");
    assertThat(asked())
        .containsExactly("/specs/api.yaml", "/specs/my%20ops/op.yaml", "/specs/n.json");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../op.yaml",
        "/op.yaml",
        "/specs-private/op.yaml",
        "%2e%2e/op.yaml",
        "..%2Fop.yaml",
        "%252e%252e/op.yaml",
        "..\\op.yaml",
        "a/..;/..;/op.yaml",
        "$other/specs/op.yaml"
      })
  void nothingOutsideTheFolderIsAskedFor(String ref) {
    serve("/specs/api.yaml", referringTo(ref.replace("$other", other.url())));
    assertThat(download(api.importer()).imported.skipped())
        .singleElement()
        .asString()
        .containsAnyOf("leaves the document's folder", "another origin");
    assertThat(asked()).containsExactly("/specs/api.yaml");
    assertThat(other.connections()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/op.yaml", "$other/specs/op.yaml"})
  void siblingIsNotFollowedOutOfTheFolder(String location) {
    serve("/specs/api.yaml", referringTo("op.yaml"));
    redirect("/specs/op.yaml", location.replace("$other", other.url()));
    assertThat(download(api.importer()).imported.skipped())
        .singleElement()
        .asString()
        .contains("is redirected out of");
    assertThat(asked()).containsExactly("/specs/api.yaml", "/specs/op.yaml");
    assertThat(other.connections()).isZero();
  }

  @Test
  void folderIsWhereTheDocumentWasFound() {
    redirect("/specs/api.yaml", "/v2/api.yaml");
    serve("/v2/api.yaml", referringTo("op.yaml"));
    redirect("/v2/op.yaml", "moved.yaml");
    serve("/v2/moved.yaml", "---\n" + OPERATION);
    assertThat(download(api.importer()).names()).contains("api_list_pets");
  }

  @Test
  void documentFromAnotherOriginReachesNoFile() {
    redirect("/specs/api.yaml", other.url() + "/api.yaml");
    other.replies(Reply.of(200, referringTo("op.yaml"), CLOSE));
    assertThat(download(api.importer()).names()).containsExactly("api_get_b");
    assertThat(api.imported.skipped()).singleElement().asString().contains("another origin");
    assertThat(asked()).containsOnly("/specs/api.yaml");
    assertThat(other.take()).hasSize(1);
  }

  @Test
  void endlessRedirectsFailTheDownload() {
    redirect("/specs/api.yaml", "api.yaml");
    assertThatThrownBy(() -> download(api.importer())).isInstanceOf(UncheckedIOException.class);
    assertThat(asked()).hasSize(6);
  }

  @Test
  void missingSiblingCostsAnOperationButAnOutageEndsTheImport() {
    serve("/specs/api.yaml", referringTo("./{{secret:op}}.yaml"));
    assertThat(download(api.importer()).imported.skipped())
        .singleElement()
        .asString()
        .contains("404");
    assertThat(asked()).containsExactly("/specs/api.yaml", "/specs/%7B%7Bsecret:op%7D%7D.yaml");

    serve("/specs/api.yaml", referringTo("op.yaml"));
    pages.put("/specs/op.yaml", Reply.of(503, "", CLOSE));
    assertThatThrownBy(() -> download(api.importer()))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContainingAll("op.yaml", "503");
  }

  @Test
  void limitCoversTheDownloadWithItsSiblings() {
    serve("/specs/api.yaml", referringTo("op.yaml"));
    serve("/specs/op.yaml", "summary: " + "w".repeat(950));
    assertThatThrownBy(() -> download(api.importer().maxDocumentBytes(1000)))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining("over the limit of 1000 bytes");
  }

  @Tag("slow")
  @Test
  void numberOfSiblingsIsBounded() {
    String paths =
        IntStream.range(0, 2_100)
            .mapToObj(i -> "/p%d: {$ref: %1$d.yaml}".formatted(i))
            .collect(Collectors.joining(",\n "));
    serve("/specs/api.yaml", Api.document("3.0.3", paths, ""));
    assertThatThrownBy(() -> download(api.importer())).hasMessageContaining("more than 2000 files");
    assertThat(asked()).hasSize(2_001);
  }
}
