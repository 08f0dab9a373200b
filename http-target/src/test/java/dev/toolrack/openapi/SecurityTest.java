package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.DefinitionException;
import dev.toolrack.http.WireServer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecurityTest {
  private static final String SCHEMES =
      """
      components: {securitySchemes: {
        head: {type: apiKey, in: header, name: X-Key}, query: {type: apiKey, in: query, name: key},
        cookie: {type: apiKey, in: cookie, name: sid}, basic: {type: http, scheme: Basic},
        bearer: {type: http, scheme: bearer}, oauth: {type: oauth2}, openId: {type: openIdConnect},
        digest: {type: http, scheme: digest}}}
      """;

  @AutoClose final Api api = new Api();

  private void load(OpenApiImporter importer, String operation, String root) {
    api.register(
        importer.readText(
            Api.document("3.1.0", "/x: {get: {summary: S, " + operation + "}}", SCHEMES + root)));
    api.imported.secrets().keySet().forEach(name -> api.rack.secrets().put(name, "ann:s3cret+"));
  }

  @ParameterizedTest
  @CsvSource({
    "head, api_head, X-Key: ann:s3cret+",
    "query, api_query, GET /x?key=ann%3As3cret%2B HTTP/1.1",
    "cookie, api_cookie, Cookie: sid=ann:s3cret+",
    "basic, api_basic, Authorization: Basic YW5uOnMzY3JldCs=",
    "bearer, api_bearer, Authorization: Bearer ann:s3cret+",
    "oauth, api_oauth, Authorization: Bearer ann:s3cret+",
    "openId, api_open_id, Authorization: Bearer ann:s3cret+"
  })
  void schemeSendsItsSecret(String scheme, String secret, String line) {
    load(api.importer(), "", "security: [" + scheme + ": []]");
    assertThat(api.imported.secrets()).containsOnlyKeys(secret);
    assertThat(api.tool().inputSchema().parameters()).isEmpty();
    WireServer.Received request = api.sent("{}");
    assertThat(Stream.concat(Stream.of(request.line()), request.headerLines().stream()))
        .contains(line);
  }

  @Test
  void operationCanOptOut() {
    load(api.importer(), "security: []", "security: [head: []]");
    assertThat(api.imported.secrets()).isEmpty();
    assertThat(api.sent("{}").header("X-Key")).isEmpty();
  }

  @Test
  void schemesThatGoTogetherAreAllSent() {
    load(api.importer(), "security: [{head: [], query: []}]", "");
    WireServer.Received request = api.sent("{}");
    assertThat(request.target()).startsWith("/x?key=");
    assertThat(request.header("X-Key")).hasSize(1);
  }

  @Test
  void namedSecretChoosesAmongAlternatives() {
    load(api.importer().secret("bearer", "token"), "security: [head: [], bearer: []]", "");
    assertThat(api.imported.secrets()).containsOnlyKeys("token");
    assertThat(api.sent("{}").headerNames()).contains("Authorization").doesNotContain("X-Key");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cookie: [], head: []", "cookie: [], basic: [], head: []"})
  void tokenIsChosenOverSessionCookieWithOneNote(String choices) {
    String paths =
        "/x: {get: {summary: S}}, /y: {get: {summary: S}}, /out: {post: {summary: S, security: [cookie: []]}}";
    api.load("3.1.0", paths, SCHEMES + "security: [" + choices + "]");
    api.rack.secrets().put("api_head", "a-token");
    WireServer.Received request = api.sent(api.rack.view().call("api_get_x", "{}"));
    assertThat(request.headerNames()).contains("X-Key").doesNotContain("Cookie", "Authorization");
    assertThat(api.notes())
        .singleElement()
        .asString()
        .contains("\"head\" is used rather than \"cookie\"");
  }

  @Test
  void neitherTheFirstSchemeNorTheNameOfASecretGetsANote() {
    api.load(
        "3.1.0",
        "'/secrets/{secret}': {get: {summary: S, parameters: [{name: secret, in: path, required: true}]}}",
        SCHEMES + "security: [head: [], bearer: []]");
    assertThat(api.imported.secrets()).containsOnlyKeys("api_head");
    assertThat(api.notes()).isEmpty();
  }

  @Test
  void cookieThatTheHostNamesIsChosen() {
    load(api.importer().secret("cookie", "sid"), "security: [head: [], cookie: []]", "");
    assertThat(api.sent("{}").headerNames()).contains("Cookie").doesNotContain("X-Key");
    assertThat(api.notes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      parameters: [{name: api_key, in: query, required: true}] | /x?api_key=a%26b-secret
      parameters: [{name: API_KEY, in: header}] | API_KEY: a&b-secret
      requestBody: {content: {application/json: {schema: {required: [api_key], properties: {api_key: {}}}}}} | {"api_key":"a&b-secret"}
      requestBody: {content: {application/x-www-form-urlencoded: {schema: {properties: {api_key: {}}}}}} | api_key=a%26b-secret
      requestBody: {content: {text/xml: {schema: {xml: {name: r}, properties: {api_key: {}}}}}} | <r><api_key>a&amp;b-secret</api_key></r>
      """)
  void credentialThatIsAnArgumentIsNotedAndCanBeSecret(String operation, String sent) {
    load(api.importer(), operation, "");
    assertThat(api.notes()).singleElement().asString().contains("looks like a credential");

    load(api.importer().secretParameter("api_key", "key"), operation, "");
    api.rack.secrets().put("key", "a&b-secret");
    assertThat(api.notes()).isEmpty();
    assertThat(api.imported.secrets()).containsOnlyKeys("key");
    assertThat(api.tool().inputSchema().parameters()).isEmpty();
    WireServer.Received request = api.sent("{}");
    assertThat(request.line() + request.headerLines() + request.body()).contains(sent);
  }

  @ParameterizedTest
  @ValueSource(strings = {"application/json", "application/x-www-form-urlencoded"})
  void openBodyCannotReplaceSecretField(String type) {
    load(
        api.importer().secretParameter("api_key", "key").openBodies(true),
        "requestBody: {content: {" + type + ": {schema: {properties: {api_key: {}}}}}}",
        "");
    api.assertRefused("{'api_key':'mine'}", "uses for something else");
  }

  @Test
  void misspeltSecretParameterIsRefused() {
    assertThatThrownBy(
            () ->
                load(
                    api.importer().secretParameter("api_kye", "k"),
                    "parameters: [{name: api_key, in: query}]",
                    ""))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining("Did you mean api_key?");
  }

  @Test
  void parameterThatRepeatsSchemeIsNoArgument() {
    load(api.importer(), "parameters: [{name: x-key, in: header, required: true}]", "");
    assertThat(api.tool().inputSchema().parameters()).isEmpty();
    assertThat(api.sent("{}").header("X-Key")).containsExactly("ann:s3cret+");
  }

  @Test
  void headerOfTheHostReplacesParameter() {
    load(
        api.importer().header("X-Tenant", "t-{{secret:tenant}}"),
        "parameters: [{name: x-tenant, in: header}]",
        "");
    assertThat(api.tool().inputSchema().parameters()).isEmpty();
    assertThat(api.sent("{}").header("X-Tenant")).containsExactly("t-ann:s3cret+");
  }

  @Test
  void schemeThatCannotBeSentIsNoted() {
    load(api.importer(), "security: [digest: []]", "");
    assertThat(api.notes()).singleElement().asString().contains("no secret is sent", "digest");
  }

  @Test
  void misspeltSchemeIsRefused() {
    assertThatThrownBy(() -> load(api.importer().secret("baerer", "t"), "", ""))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining("Did you mean bearer?");
  }
}
