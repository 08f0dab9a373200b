package dev.toolrack.openapi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.http.WireServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BodiesTest {
  private static final String FORM = "application/x-www-form-urlencoded";

  @AutoClose final Api api = new Api();

  @Test
  void arrayIsOneArgument() {
    api.jsonBody("3.0.3", "{type: array, items: {type: integer}}", "");
    assertThat(api.sent("{'body':[3,4]}").body()).isEqualTo("[3,4]");
  }

  @Test
  void objectWithoutNamedFieldsIsOneArgument() {
    api.jsonBody("3.0.3", "{type: object, additionalProperties: {type: string}}", "");
    assertThat(api.sent("{'body':{'a':'b'}}").body()).isEqualTo("{\"a\":\"b\"}");
  }

  @Test
  void openObjectTakesFieldsThatItDoesNotName() {
    api.jsonBody(
        "3.0.3",
        "{type: object, properties: {a-b: {}}, additionalProperties: {type: integer}}",
        "");
    assertThat(api.sent("{'a_b':'x','more':1}").body()).isEqualTo("{\"a-b\":\"x\",\"more\":1}");
    api.assertRefused("{'a_b':'x','a-b':1}", "Did you mean a_b?");
  }

  @Test
  void jsonKeepsTheDocumentsMediaType() {
    api.body(
        "3.0.3",
        "application/merge-patch+json",
        "{schema: {properties: {due: {type: string, nullable: true}}}}",
        "");
    WireServer.Received request = api.sent("{'due':null}");
    assertThat(request.header("Content-Type")).containsExactly("application/merge-patch+json");
    assertThat(request.body()).isEqualTo("{\"due\":null}");
    assertThat(api.sent("{}").body()).isEqualTo("{}");
  }

  @Test
  void optionalBodyIsLeftOutOrComplete() {
    api.load(
        "/x: {post: {requestBody: {content: {application/json: {schema: {required: [a], properties: {a: {}, b: {}}}}}}}}");
    WireServer.Received request = api.sent("{}");
    assertThat(request.bytes()).isEmpty();
    assertThat(request.header("Content-Type")).isEmpty();
    api.assertRefused("{'b':1}", "a");
    api.assertSentWhole("{'a':1,'b':2}");
  }

  @Test
  void formIsEncoded() {
    api.body(
        "3.0.3", FORM, "{schema: {properties: {note: {type: string}, n: {type: integer}}}}", "");
    WireServer.Received request = api.sent("{'note':'a&b c'}");
    assertThat(request.body()).isEqualTo("note=a%26b+c");
    assertThat(request.header("Content-Type")).containsExactly(FORM);
  }

  @Test
  void formFieldsFollowTheirEncoding() {
    api.body(
        "3.0.3",
        FORM,
        """
        {schema: {properties: {meta: {type: object}, ids: {type: array}, tags: {type: array}, raw: {type: object}}},
          encoding: {meta: {style: deepObject, explode: true}, ids: {explode: false}}}""",
        "");
    assertThat(api.sent("{'meta':{'a':1},'ids':[1,2],'tags':['x','y'],'raw':{'b':2}}").body())
        .isEqualTo("meta%5Ba%5D=1&ids=1,2&tags=x&tags=y&raw=%7B%22b%22%3A2%7D");
  }

  @Test
  void multipartCarriesTextAndBytes() {
    api.body(
        "3.0.3",
        "multipart/form-data",
        "{schema: {properties: {note: {type: string}, meta: {type: object}, file: {type: string, format: binary}}}}",
        "");
    assertThat(parts(api.sent("{'note':'é','meta':{'a':1},'file':'iVBORwD/'}")))
        .containsExactly(
            "Content-Disposition: form-data; name=\"note\"\r\n\r\n" + latin1(0xC3, 0xA9),
            "Content-Disposition: form-data; name=\"meta\"\r\nContent-Type: application/json\r\n\r\n{\"a\":1}",
            "Content-Disposition: form-data; name=\"file\"; filename=\"file\"\r\nContent-Type: application/octet-stream\r\n\r\n"
                + latin1(0x89, 0x50, 0x4E, 0x47, 0, 0xFF));
  }

  @Test
  void multipartBodyThatIsOnlyBytesGoesInAPartNamedFile() {
    api.body("3.0.3", "multipart/form-data", "{schema: {type: string, format: binary}}", "");
    assertThat(parts(api.sent("{'file':'data:text/csv;name=a.csv;base64,QQ=='}")))
        .containsExactly(
            "Content-Disposition: form-data; name=\"file\"; filename=\"a.csv\"\r\nContent-Type: text/csv\r\n\r\nA");
    assertThat(api.notes()).containsExactly("the body does not name its part, so \"file\" is used");
  }

  @Test
  void formWhoseSchemaIsNoObjectTakesAnyFields() {
    api.body("3.0.3", "application/x-www-form-urlencoded", "{schema: {type: string}}", "");
    assertThat(api.sent("{'body':{'q':'a&b'}}").body()).isEqualTo("q=a%26b");
    assertThat(api.notes()).singleElement().asString().contains("any fields are taken");
  }

  @Test
  void multipartWhosePartsGoByPositionIsSkipped() {
    api.body("3.1.0", "multipart/mixed", "{schema: {type: array}}", "");
    assertThat(api.imported.skipped()).singleElement().asString().contains("parts have no names");
  }

  @Test
  void dataUrlNamesAndTypesEachFile() {
    api.body(
        "3.1.0",
        "multipart/form-data",
        "{schema: {properties: {files: {type: array, items: {contentMediaType: 'image/*'}}}}}",
        "");
    assertThat(
            parts(
                api.sent(
                    "{'files':['data:image/png;name=a%22%0D%0AX:%20y.png;base64,QQ==','Qg==']}")))
        .containsExactly(
            "Content-Disposition: form-data; name=\"files\"; filename=\"a%22%0D%0AX: y.png\"\r\nContent-Type: image/png\r\n\r\nA",
            "Content-Disposition: form-data; name=\"files\"; filename=\"files\"\r\nContent-Type: application/octet-stream\r\n\r\nB");
    api.assertRefused("{'files':['not Base64!']}", "must be Base64");
    api.assertRefused("{'files':['data:;name=..%2Fa;base64,QQ==']}", "without a folder");
  }

  @Test
  void plainTextIsSentUnquoted() {
    api.body("3.0.3", "text/plain", "{schema: {type: string}}", "");
    WireServer.Received request =
        api.sent(api.rack.view().call(api.tool().name(), Map.of("body", "buy \"tea\"")));
    assertThat(request.body()).isEqualTo("buy \"tea\"");
    assertThat(request.header("Content-Type")).singleElement().asString().startsWith("text/plain");
  }

  @Test
  void xmlWhoseSchemaHasNamesThatXmlCannotHoldIsTakenAsText() {
    api.body("3.0.3", "application/xml", "{schema: {properties: {'a b': {}}}}", "");
    assertThat(api.sent("{'body':'<a>1</a>'}").body()).isEqualTo("<a>1</a>");
    assertThat(api.notes()).singleElement().asString().contains("taken as text");
  }

  @Test
  void binaryBodyIsPassedAsBase64() {
    api.body("3.1.0", "image/png", "{}", "");
    WireServer.Received request = api.sent("{'body':'iVBORwD/'}");
    assertThat(request.bytes()).containsExactly(0x89, 0x50, 0x4E, 0x47, 0, 0xFF);
    assertThat(request.header("Content-Type")).containsExactly("image/png");
  }

  @ParameterizedTest
  @ValueSource(strings = {"format: base64", "format: byte", "contentEncoding: base64"})
  void bodyThatTheDocumentWantsAsBase64StaysText(String rule) {
    api.body("3.1.0", "image/jpeg", "{schema: {type: string, " + rule + "}}", "");
    WireServer.Received request = api.sent("{'body':'iVBORwD/'}");
    assertThat(request.body()).isEqualTo("iVBORwD/");
    assertThat(request.header("Content-Type")).containsExactly("image/jpeg");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{schema: {}}", "{schema: {description: Anything}}"})
  void bodyOfAnyTypeTakesFileOrJson(String media) {
    api.body("3.0.3", "*/*", media, "");
    WireServer.Received file = api.sent("{'body':'data:image/png;base64,iVBORwD/'}");
    assertThat(file.bytes()).containsExactly(0x89, 0x50, 0x4E, 0x47, 0, 0xFF);
    assertThat(file.header("Content-Type")).containsExactly("image/png");
    WireServer.Received json = api.sent("{'body':{'a':1}}");
    assertThat(json.body()).isEqualTo("{\"a\":1}");
    assertThat(json.header("Content-Type")).containsExactly("application/json");
    assertThat(api.sent("{'body':'data: none'}").body()).isEqualTo("\"data: none\"");
    api.assertRefused("{'body':'data:image/png;base64,!'}", "must be Base64");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "application/json | \"more\":\"a&b\"",
        FORM + " | a=1&more=a%26b",
        "multipart/form-data | name=\"more\""
      })
  void fieldThatTheDocumentLacksIsRefusedUnlessBodiesAreOpened(String type, String sent) {
    String document =
        Api.document(
            "3.0.3",
            "/x: {post: {requestBody: {content: {%s: {schema: {properties: {a: {type: integer}}}}}}}}"
                .formatted(type),
            "");
    api.register(api.importer().readText(document));
    api.assertRefused("{'a':1,'more':'a&b'}", "more");
    api.register(api.importer().openBodies(true).readText(document));
    assertThat(api.sent("{'a':1,'more':'a&b'}").body()).contains(sent);
  }

  @Test
  void jsonIsChosenAmongSeveralTypes() {
    api.load(
        "/x: {post: {requestBody: {content: {application/xml: {}, "
            + FORM
            + ": {}, application/json: {}}}}}");
    assertThat(api.sent("{'body':'a'}").body()).isEqualTo("\"a\"");
  }

  private static String latin1(int... bytes) {
    return new String(bytes, 0, bytes.length);
  }

  private static List<String> parts(WireServer.Received request) {
    String[] type = request.header("Content-Type").get(0).split("; boundary=");
    assertThat(type[0]).isEqualTo("multipart/form-data");
    String open = "--" + type[1] + "\r\n";
    String close = "\r\n--" + type[1] + "--\r\n";
    String body = new String(request.bytes(), ISO_8859_1);
    assertThat(body).startsWith(open).endsWith(close);
    return List.of(
        body.substring(open.length(), body.length() - close.length()).split("\r\n" + open));
  }
}
