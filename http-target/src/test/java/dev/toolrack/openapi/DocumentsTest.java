package dev.toolrack.openapi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.Connector;
import dev.toolrack.DefinitionException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentsTest {
  private static final String YAML =
      "openapi: 3.0.3\npaths:\n  /x:\n    get:\n      summary: |\n        Café 😀\n        crème\n";
  private static final String JSON =
      "{\n\t\"openapi\": \"3.0.3\",\n\t\"paths\": {\"\\/x\": {\"get\": {\"summary\": \"Café 😀\\ncrème\"}}}}\n";

  @AutoClose final Api api = new Api();
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static String withBody(String ref) {
    return Api.document(
        "3.1.0",
        "/x: {post: {summary: S, requestBody: {content: {application/json: {schema: {properties: {v: {$ref: '"
            + ref
            + "'}}}}}}}}",
        "");
  }

  @ParameterizedTest
  @ValueSource(strings = {YAML, JSON, "# Shop\n---\n" + YAML + "...\n", "\n\n" + JSON})
  void fileReadsTheSameHoweverItWasSaved(String text) throws IOException {
    Connector clean = api.importer().readText(JSON).connector();
    assertThat(clean.tools().get(0).description()).isEqualTo("Café 😀\ncrème");
    for (byte[] bytes :
        List.of(
            text.getBytes(UTF_8),
            ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8),
            text.getBytes(StandardCharsets.UTF_16),
            ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE))) {
      assertThat(api.importer().read(Files.write(folder.resolve("api.txt"), bytes)).connector())
          .isEqualTo(clean);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {YAML, JSON})
  void otherEncodingIsNamedAsTheCause(String text) throws IOException {
    Path file = Files.write(folder.resolve("api"), text.getBytes(ISO_8859_1));
    assertThatThrownBy(() -> api.importer().read(file))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining("UTF-8");
  }

  @Test
  void emojiMayFallOnAnyBufferBoundary() {
    for (String padding : List.of("", "a")) {
      String summary = padding + "😀".repeat(5000);
      assertThat(api.load("/x: {get: {summary: " + summary + "}}").tool().description())
          .isEqualTo(summary);
    }
  }

  @Test
  void aliasesAndMergeKeysAreFollowed() {
    api.register(
        api.importer()
            .readText(
                """
        openapi: 3.0.3
        x-parts:
          - &place {in: query, name: other}
          - &count {schema: {type: integer}, in: header}
        paths:
          /x:
            get:
              parameters:
                - name: n
                  <<: [*place, *count]
                - *place
        """));
    assertThat(api.sent("{'n':1,'other':2}").target()).isEqualTo("/x?n=1&other=2");
    api.assertRefused("{'n':'a'}", "integer");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          swagger: "2.0" | has no operations
          {"swagger": 2.0} | has no operations
          {"swaggerVersion": "1.2"} | is Swagger "1.2". Convert it
          openapi: 4.0.0 | is OpenAPI "4.0.0"
          asyncapi: 3.0.0 | is AsyncAPI
          {"info": {}, "item": []} | is a Postman collection
          <!doctype html> | is HTML
          just some words | is not OpenAPI
          '' | is empty
          openapi: 3.1.0 | has no operations
          a: [1 | at line 1
          {"a": | line 1
          a: &a [*a] | has no anchor that ends before it
          a: {b: 1, b: 2} | the key "b" is repeated
          """)
  void otherFileIsCalledWhatItIs(String text, String message) {
    assertThatThrownBy(() -> api.importer().readText(text))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aliasExplosionIsRefused() {
    StringBuilder text = new StringBuilder(YAML + "x0: &a0 lol\n");
    for (int i = 1; i < 30; i++) {
      text.append("x%d: &a%1$d [%s]\n".formatted(i, ("*a" + (i - 1) + ",").repeat(9)));
    }
    assertThatThrownBy(() -> api.importer().readText(text.toString()))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining("aliases that expand");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a: ", "{\"a\": "})
  void endlessNestingIsRefused(String start) {
    assertThatThrownBy(() -> api.importer().readText(start + "[".repeat(100_000)))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining("levels");
  }

  @Test
  void limitCoversTheDocumentWithItsFiles() throws IOException {
    Path main = write("api.yaml", withBody("big.yaml"));
    write("big.yaml", "description: " + "w".repeat(900));
    assertThatThrownBy(() -> api.importer().maxDocumentBytes(1000).read(main))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining("over the limit of 1000 bytes");
    assertThat(api.importer().maxDocumentBytes(2000).read(main).notes()).isEmpty();
  }

  @Test
  void filesBelowTheFolderReferToEachOther() throws IOException {
    write("my parts/a.yaml", "A: {properties: {b: {$ref: '#/B'}}}\nB: {$ref: '../c.json'}");
    write("c.json", "{\"type\": \"integer\"}");
    api.register(api.importer().read(write("api.yaml", withBody("my%20parts/a.yaml#/A"))));
    assertThat(api.schema().at("/properties/v/properties/b/type").asText()).isEqualTo("integer");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"../outside.yaml", "%2E%2E/outside.yaml", "$folder/outside.yaml", "link.yaml"})
  void fileOutsideTheFolderIsNotRead(String ref) throws IOException {
    Path outside = write("outside.yaml", "description: private");
    Path main = write("api/api.yaml", withBody(ref.replace("$folder", folder.toString())));
    Files.createSymbolicLink(main.resolveSibling("link.yaml"), outside);
    api.register(api.importer().read(main));
    assertThat(api.tool().toJson()).doesNotContain("private");
    assertThat(api.notes()).singleElement().asString().contains("leaves the document's folder");
  }

  @Test
  void textReachesNoFile() throws IOException {
    api.register(
        api.importer().readText(withBody(write("a.yaml", "description: private").toString())));
    assertThat(api.tool().toJson()).doesNotContain("private");
    assertThat(api.notes()).singleElement().asString().contains("only a document read from a file");
  }

  @Test
  void remoteReferenceIsNeverFetched() throws IOException {
    api.register(api.importer().read(write("api.yaml", withBody(api.server.url() + "/a.json"))));
    assertThat(api.server.connections()).isZero();
    assertThat(api.notes()).singleElement().asString().contains("is never fetched");
  }
}
