package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.DefinitionException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlashesTest {
  @AutoClose final Api api = new Api();

  private static String paths(String variable, String more) {
    return "'/v1/{%s}:get': {get: {summary: S, parameters: [{name: name, in: path, %s}]}}"
        .formatted(variable, more);
  }

  private void assertSlashesStay() {
    assertThat(api.sent("{'name':'shelves/1/books/a?b'}").target())
        .isEqualTo("/v1/shelves/1/books/a%3Fb:get");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "schema: {type: string, pattern: '^shelves/[^/]+/books/[^/]+$'}",
        "example: shelves/1",
        "examples: {one: {value: shelves/1}}",
        "schema: {type: string, example: shelves/1}",
        "description: 'Format: `shelves/{shelf}/books/{book}`'",
        "x-ms-skip-url-encoding: true",
        "x-multi-segment: true",
        "allowReserved: true"
      })
  void parameterShowsThatSlashesStay(String evidence) {
    api.load(paths("name", evidence));
    assertSlashesStay();
    api.assertRefused("{'name':'shelves/../books/1'}", "segment");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"+name", "name+", "*name", "name=shelves/*/books/*", "name=**", "name:.*"})
  void pathShowsThatSlashesStay(String variable) {
    api.load(paths(variable, "schema: {type: string}"));
    assertSlashesStay();
    assertThat(api.notes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"parameters: [{name: name, in: path, schema: {type: string}}]", "summary: S"})
  void patternInThePathKeepsAToolFromAnothersPaths(String operation) {
    api.load("'/v1/{name=shelves/*}': {delete: {" + operation + "}}");
    api.assertRefused("{'name':'shelves/1/books/2'}", "^shelves/[^/]+$");
    assertThat(api.sent("{'name':'shelves/1'}").target()).isEqualTo("/v1/shelves/1");
  }

  @Test
  void parameterMayCarryTheMarkInItsName() {
    api.load("'/{Key+}': {get: {parameters: [{name: Key+, in: path}]}}");
    assertThat(api.sent("{'Key':'a/b'}").target()).isEqualTo("/a/b");
  }

  @Test
  void googlesResourceNameNeedsNoOtherSign() {
    api.load(
        "3.0.0",
        paths("name", "schema: {type: string}"),
        "servers: [url: 'https://library.googleapis.com/']");
    assertSlashesStay();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "schema: {type: string}",
        "schema: {pattern: '[^/]+'}",
        "schema: {pattern: 'arn:aws:.*/.*|a/b'}",
        "example: 'https://a.example/b'",
        "example: group/project, description: The URL-encoded path",
        "example: a/b, x-ms-skip-url-encoding: false",
        "description: 'As in GET /shelves/{id}, and/or a name'"
      })
  void otherValuesStayOneSegment(String more) {
    api.load(paths("name", more));
    assertThat(api.sent("{'name':'a/b'}").target()).isEqualTo("/v1/a%2Fb:get");
  }

  @Test
  void settingNamesFurtherParameters() {
    String document = Api.document("3.1.0", paths("name", "schema: {type: string}"), "");
    api.register(api.importer().keepSlashes("name").readText(document));
    assertSlashesStay();
    assertThatThrownBy(() -> api.importer().keepSlashes("nmae").readText(document))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining("Did you mean name?");
  }
}
