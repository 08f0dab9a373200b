package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.DefinitionException;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.http.WireServer;
import dev.toolrack.http.WireServer.Received;
import dev.toolrack.http.WireServer.Reply;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SwaggerTest {
  private static final String LIST = "name: v, type: array, items: {type: string}";
  private static final String FORM = "application/x-www-form-urlencoded";

  @AutoClose final Api api = new Api();

  private static String document(String paths, String rest) {
    return "swagger: '2.0'\npaths: {" + paths + "}\n" + rest;
  }

  private Api load(String paths, String rest) {
    return api.register(api.importer().readText(document(paths, rest)));
  }

  private Api post(String parameters, String rest) {
    return load("/x: {post: {summary: S, parameters: [" + parameters + "]}}", rest);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "''; v=a,b",
        "collectionFormat: csv; v=a,b",
        "collectionFormat: ssv; v=a%20b",
        "collectionFormat: tsv; v=a%09b",
        "collectionFormat: pipes; v=a%7Cb",
        "collectionFormat: multi; v=a&v=b"
      })
  void listIsWrittenInItsCollectionFormat(String format, String pairs) {
    post("{in: query, " + LIST + ", " + format + "}", "");
    assertThat(api.sent("{'v':['a','b']}").target()).isEqualTo("/x?" + pairs);
    post("{in: formData, " + LIST + ", " + format + "}", "");
    assertThat(api.sent("{'v':['a','b']}").body()).isEqualTo(pairs.replace("%20", "+"));
    assertThat(api.notes()).isEmpty();
  }

  @Test
  void slashesVersionsSubtypesAndXmlWorkAsInOpenApi3() {
    load(
        """
        '/{scope}': {put: {summary: S, consumes: [application/xml], parameters: [
          {name: scope, in: path, type: string, x-ms-skip-url-encoding: true},
          {name: Version, in: header, required: true, type: string, enum: [v2]},
          {name: pet, in: body, schema: {$ref: '#/definitions/Pet'}}]}}""",
        """
        definitions: {Pet: {discriminator: kind, properties: {kind: {type: string, xml: {attribute: true}}}},
          Cat: {allOf: [$ref: '#/definitions/Pet', {properties: {lives: {type: integer}}}]}}""");
    WireServer.Received request = api.sent("{'scope':'a/b','kind':'Cat','lives':9}");
    assertThat(request.target()).isEqualTo("/a/b");
    assertThat(request.header("Version")).containsExactly("v2");
    assertThat(request.body()).endsWith("<Pet kind=\"Cat\"><lives>9</lives></Pet>");
  }

  @Test
  void listInAPathOrAHeaderHasCommas() {
    load(
        "'/{v}': {get: {summary: S, parameters: [{in: path, %s}, {in: header, name: H, type: array}]}}"
            .formatted(LIST),
        "");
    Received sent = api.sent("{'v':['a','b'],'H':[1,2]}");
    assertThat(sent.target()).isEqualTo("/a,b");
    assertThat(sent.header("H")).containsExactly("1,2");
  }

  @Test
  void listThatNoStyleWritesIsTakenAsText() {
    load(
        """
        '/{v}': {get: {summary: S, parameters: [{in: path, %s, collectionFormat: pipes},
          {in: query, name: q, type: array, items: {type: array, collectionFormat: ssv}}]}}"""
            .formatted(LIST),
        "");
    assertThat(api.sent("{'v':'a|b','q':['1 2','3']}").target()).isEqualTo("/a%7Cb?q=1%202,3");
    assertThat(api.schema().toString()).contains("separated by |", "separated by spaces");
    assertThat(api.notes()).hasSize(2).allMatch(note -> note.contains("taken as text"));
  }

  @Test
  void parameterKeepsItsRules() {
    post(
        "{in: query, name: n, type: integer, required: true, minimum: 1, exclusiveMinimum: true},"
            + "{in: query, name: s, type: string, pattern: '^a'}, {in: query, enum: [a], "
            + LIST
            + "}",
        "");
    assertThat(api.sent("{'n':2,'s':'ab','v':['a']}").target()).isEqualTo("/x?n=2&s=ab&v=a");
    api.assertRefused("{}", "n");
    api.assertRefused("{'n':1}", "n");
    api.assertRefused("{'n':2,'s':'b'}", "s");
    api.assertRefused("{'n':2,'v':['b']}", "v");
    assertThat(api.notes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "'', '', application/json",
    "'', 'consumes: [application/xml, application/vnd.a+json]', application/vnd.a+json",
    "'consumes: [text/json],', 'consumes: [application/json]', text/json",
    "'consumes: [],', 'consumes: [application/xml]', application/json",
    "'consumes: [\"*/*\"],', '', application/json"
  })
  void bodyIsSentAsWhatTheOperationConsumes(String own, String shared, String type) {
    load(
        "/x: {post: {%s parameters: [{in: body, name: pet, schema: {$ref: '#/definitions/Pet'}}]}}"
            .formatted(own),
        shared + "\ndefinitions: {Pet: {properties: {name: {type: string}}}}");
    Received sent = api.sent("{'name':'Rex'}");
    assertThat(sent.header("Content-Type")).containsExactly(type);
    assertThat(sent.body()).isEqualTo("{\"name\":\"Rex\"}");
  }

  @Test
  void contentTypeParameterComesBeforeConsumes() {
    post(
        "{in: header, name: Content-type, type: string, enum: [application/x-tar]},"
            + "{in: body, name: b, schema: {type: string, format: binary}}",
        "consumes: [application/octet-stream]");
    assertThat(api.sent("{'body':'QUJD'}").header("Content-Type"))
        .containsExactly("application/x-tar");
  }

  @Test
  void binaryBodyIsNotSentAsTheDocumentsJson() {
    post(
        "{in: body, name: b, schema: {type: string, format: binary}}",
        "consumes: [application/json, text/plain]");
    Received sent = api.sent("{'body':'QUJD'}");
    assertThat(sent.header("Content-Type")).containsExactly("application/octet-stream");
    assertThat(sent.body()).isEqualTo("ABC");
  }

  @ParameterizedTest
  @CsvSource({
    "'', " + FORM,
    "application/json, " + FORM,
    "multipart/form-data, multipart/form-data",
    "'multipart/form-data, " + FORM + "', " + FORM
  })
  void formIsSentAsWhatTheOperationConsumes(String consumes, String type) {
    post("{in: formData, name: a, type: string, required: true}", "consumes: [" + consumes + "]");
    assertThat(api.sent("{'a':'b'}").header("Content-Type").get(0)).startsWith(type);
    api.assertRefused("{}", "a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "multipart/form-data", FORM})
  void fileIsAPartOfAMultipartBody(String consumes) {
    post(
        "{in: formData, name: f, type: file}, {in: formData, name: more, type: array, items: {type: file}},"
            + "{in: formData, "
            + LIST
            + "}",
        "consumes: [" + consumes + "]");
    assertThat(
            api.sent(
                    "{'f':'data:image/png;name=a.png;base64,QUJD','more':['RA==','RQ=='],'v':['a','b']}")
                .body())
        .contains(
            "name=\"f\"; filename=\"a.png\"\r\nContent-Type: image/png\r\n\r\nABC\r\n",
            "\r\n\r\nD\r\n",
            "\r\n\r\nE\r\n",
            "name=\"v\"\r\n\r\na,b\r\n");
  }

  @Test
  void sharedParametersApplyUnlessTheOperationReplacesThem() {
    load(
        """
        /x: {parameters: [$ref: '#/parameters/a', $ref: '#/parameters/q', {in: formData, name: b, type: integer}],
          post: {parameters: [{in: formData, name: b, type: string}]}}""",
        "parameters: {a: {in: formData, name: a, type: string}, q: {in: query, " + LIST + "}}");
    Received sent = api.sent("{'a':'1','b':'two','v':['c','d']}");
    assertThat(sent.target() + " " + sent.body()).isEqualTo("/x?v=c,d a=1&b=two");

    load(
        """
        /x: {parameters: [$ref: '#/parameters/body'], put: {},
          post: {parameters: [{in: body, name: other, schema: {properties: {own: {}}}}]}}""",
        "parameters: {body: {in: body, name: b, schema: {properties: {shared: {}}}}}");
    assertThat(api.sent(api.rack.view().call("api_put_x", "{\"shared\":1}")).body())
        .isEqualTo("{\"shared\":1}");
    assertThat(api.sent(api.rack.view().call("api_post_x", "{\"own\":1}")).body())
        .isEqualTo("{\"own\":1}");
  }

  @Test
  void secondBodyIsLeftOutWithANote() {
    post("{in: body, name: b, schema: {properties: {a: {}}}}, {in: formData, name: f}", "");
    api.assertSentWhole("{'a':1}");
    assertThat(api.notes()).singleElement().asString().contains("\"f\" is left out");
  }

  @Test
  void responseGivesTheAcceptHeaderAndTheShape() {
    load(
        "/x: {get: {responses: {200: {$ref: '#/responses/Ok'}}}}",
        """
        produces: [application/xml, application/vnd.a+json]
        responses: {Ok: {schema: {type: array, items: {$ref: Pet}}}}
        definitions: {Pet: {properties: {name: {type: string, x-nullable: true}}}}""");
    assertThat(api.sent("{}").header("Accept")).containsExactly("application/vnd.a+json");
    assertThat(api.tool().resultShape()).contains("{name?: string | null}[]");
  }

  @Test
  void nullableExtensionAllowsNull() {
    post(
        """
        {in: body, name: b, schema: {properties: {default: {type: string, x-nullable: true},
          pet: {$ref: '#/definitions/Pet', x-nullable: true}, discriminator: {type: string}}}}""",
        "definitions: {Pet: {type: object}}");
    api.assertSentWhole("{'default':null,'pet':null,'discriminator':'a'}");
  }

  @Test
  void subtypeOfADiscriminatorIsSentWhole() {
    post(
        "{in: body, name: b, schema: {properties: {pet: {$ref: '#/definitions/Pet'}}}}",
        """
        definitions:
          Pet: {discriminator: kind, required: [kind], properties: {kind: {type: string}}}
          Cat: {allOf: [$ref: '#/definitions/Pet', properties: {lives: {type: integer}}]}
          Dog: {x-ms-discriminator-value: dog, allOf: [$ref: '#/definitions/Pet'], properties: {pack: {}}}
        """);
    assertThat(api.schema().at("/properties/pet/properties").fieldNames())
        .toIterable()
        .containsExactly("kind", "lives", "pack");
    api.assertSentWhole("{'pet':{'kind':'Cat','lives':9}}");
    api.assertSentWhole("{'pet':{'kind':'dog','pack':2}}");
    api.assertSentWhole("{'pet':{'kind':'Pet'}}");
  }

  @ParameterizedTest
  @CsvSource({
    "'{type: basic}', Authorization, Basic YTpi",
    "'{type: oauth2, flow: implicit}', Authorization, Bearer a:b",
    "'{type: apiKey, in: header, name: X-Key}', X-Key, a:b"
  })
  void securityDefinitionBecomesASecret(String scheme, String header, String value) {
    post("", "security: [s: []]\nsecurityDefinitions: {s: " + scheme + "}");
    api.rack.secrets().put("api_s", "a:b");
    assertThat(api.sent("{}").header(header)).containsExactly(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "''; host: a.example; https://a.example/x",
        "''; host: a.example:81~basePath: /v1/~schemes: [ws, http]; http://a.example:81/v1/x",
        "''; host: a.example~basePath: v1~schemes: [http, https]; https://a.example/v1/x",
        "schemes: [http]; host: a.example~basePath: /~schemes: [https]; http://a.example/x",
        "''; x-ms-parameterized-host: {hostTemplate: '{r}.example', parameters: [{name: r, default: eu}]}; https://eu.example/x"
      })
  void urlIsMadeOfSchemeHostAndBasePath(String own, String fields, String url) {
    api.register(
        OpenApiImporter.named("Api")
            .readText(document("/x: {get: {" + own + "}}", fields.replace('~', '\n'))));
    assertThat(api.rack.view().dryRun(api.tool().name(), "{}").text()).contains('"' + url + '"');
  }

  @ParameterizedTest
  @CsvSource({"'', /x", "basePath: /v1, /v1/x", "'schemes: [https, http]', /x", "host: $host, /x"})
  void absentHostOrSchemeIsThatOfTheDownload(String fields, String target) {
    URI url = URI.create(api.server.url() + "/docs/swagger.yaml");
    String text = document("/x: {get: {}}", fields.replace("$host", url.getAuthority()));
    api.server.replies(Reply.of(200, text, "Connection: close"));
    api.register(OpenApiImporter.named("Api").read(url));
    api.server.take();
    assertThat(api.sent("{}").target()).isEqualTo(target);
  }

  @Test
  void fileWithoutAHostAsksForABaseUrl() {
    assertThatThrownBy(
            () -> OpenApiImporter.named("Api").readText(document("/x: {get: {}}", "basePath: /v1")))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContainingAll("\"/v1\"", "Give a base URL.");
  }

  @Test
  void queryOfAnAzurePathOnlyTellsOperationsApart() {
    String text =
        document(
            "/x: {get: {operationId: all}}",
            """
            x-ms-paths:
              /x?comp=list&overload: {get: {operationId: list, parameters: [{in: query, name: comp, type: string}]}}
            """);
    api.register(api.importer().paths("/x").readText(text));
    assertThat(api.names()).containsExactlyInAnyOrder("api_all", "api_list");
    assertThat(api.sent(api.rack.view().call("api_list", "{\"comp\":\"list\"}")).target())
        .isEqualTo("/x?comp=list");
  }

  @Test
  void vendorsConventionsHoldAsInOpenApi3() {
    load(
        """
        '/{scope}/{name}': {put: {consumes: [application/xml], parameters: [
          {in: path, name: scope, type: string, x-ms-skip-url-encoding: true},
          {in: path, name: name, type: string, pattern: '^shelves/[^/]+$'},
          {in: header, name: Version, type: string, required: true, enum: ['7']},
          {in: body, name: b, schema: {$ref: '#/definitions/Pet'}}]}}""",
        "definitions: {Pet: {type: object, properties: {age: {type: integer}}}}");
    Received sent = api.sent("{'scope':'a/b','name':'shelves/1','age':3}");
    assertThat(sent.target()).isEqualTo("/a/b/shelves/1");
    assertThat(sent.header("Version")).containsExactly("7");
    assertThat(sent.body()).endsWith("<Pet><age>3</age></Pet>");
  }

  @Test
  void referencesReachOtherFilesAndOtherOperations(@TempDir Path folder) throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("parts")).resolve("common.yaml"),
        """
        parameters:
          list: {in: query, %s}
          body: {in: body, name: b, schema: {$ref: '../api.yaml#/definitions/Pet'}}
        definitions: {Pet: {properties: {name: {type: string, x-nullable: true}}}}
        item: {post: {operationId: add, parameters: [$ref: '#/parameters/list', $ref: '#/parameters/body']}}
        """
            .formatted(LIST));
    String text =
        document(
            """
            /x: {$ref: 'parts/common.yaml#/item'},
              /y: {post: {operationId: again, parameters: [$ref: '#/paths/~1x/post/parameters/1']}}""",
            "definitions: {$ref: 'parts/common.yaml#/definitions'}");
    api.register(api.importer().read(Files.writeString(folder.resolve("api.yaml"), text)));
    Received sent =
        api.sent(api.rack.view().call("api_add", Api.json("{'v':['a','b'],'name':null}")));
    assertThat(sent.target() + " " + sent.body()).isEqualTo("/x?v=a,b {\"name\":null}");
    assertThat(api.sent(api.rack.view().call("api_again", Api.json("{'name':'Rex'}"))).body())
        .isEqualTo("{\"name\":\"Rex\"}");
  }

  @Test
  void brokenReferenceCostsOneOperation() {
    load(
        "/a: {get: {parameters: [$ref: '#/parameters/gone']}}, /b: {get: {}}, /c: {get: {$ref: '#/gone'}}",
        "");
    assertThat(api.names()).containsExactly("api_get_b");
    assertThat(api.imported.skipped()).map(Remark::operation).containsExactly("GET /a", "GET /c");
  }

  @Test
  void documentsTextIsNeverAPlaceholder() {
    load(
        """
        /x: {post: {consumes: ['a/{{secret:s}}+json'], parameters: [{in: body, name: b, schema: {}}]},
          get: {produces: ['a/{{secret:s}}+json'], responses: {200: {schema: {}}}},
          put: {parameters: [{in: formData, name: '{{secret:s}}', type: string}]}}""",
        "");
    assertThat(api.imported.connector().tools())
        .isNotEmpty()
        .allSatisfy(tool -> assertThat(HttpTarget.secretsOf(tool)).isEmpty());
  }
}
