package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemasTest {
  @AutoClose final Api api = new Api();

  private static String ref(String name) {
    return "{$ref: '#/components/schemas/" + name + "'}";
  }

  private JsonNode converted(String version, String schema) {
    return api.jsonBody(
            version, "{properties: {v: " + schema + "}}", "S: {type: string, maxLength: 3}")
        .schema()
        .at("/properties/v");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          3.0.3 | {type: string, nullable: true} | {'type':['string','null']}
          3.0.3 | {type: string, enum: [a], nullable: true} | {'type':['string','null'],'enum':['a',null]}
          3.0.3 | {minimum: 1, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false} | {'exclusiveMinimum':1,'maximum':9}
          3.1.0 | {exclusiveMinimum: 1} | {'exclusiveMinimum':1}
          3.0.3 | {type: string, enum: [1, true]} | {'type':'string','enum':['1','true']}
          3.0.3 | {allOf: [{type: number, minimum: 1}, {type: integer, minimum: 3}]} | {'type':'integer','minimum':3}
          3.1.0 | {allOf: [enum: [1, 2, 3], enum: [1.0, 2]]} | {'enum':[1,2]}
          3.1.0 | {allOf: [enum: [1, 2], enum: ['1', 2]]} | {'enum':[2]}
          3.1.0 | {allOf: [enum: [1, 2], const: '1']} | {'enum':[1]}
          3.0.3 | {type: string, allOf: [enum: [1, a, b], enum: ['1', a]]} | {'type':'string','enum':['1','a']}
          3.0.3 | {allOf: [$ref: '#/components/schemas/S'], nullable: true} | {'type':['string','null'],'maxLength':3}
          3.0.3 | {$ref: '#/components/schemas/S', maxLength: 1} | {'type':'string','maxLength':3}
          3.1.0 | {$ref: '#/components/schemas/S', maxLength: 1} | {'type':'string','maxLength':1}
          3.0.3 | {type: string, xml: {name: a}, x-more: 1, externalDocs: {}} | {'type':'string'}
          3.1.0 | {enum: [NO, on, 2020-01-01, 007, 1.10]} | {'enum':['NO','on','2020-01-01','007',1.10]}
          3.1.0 | {maximum: 9223372036854775807} | {'maximum':9223372036854775807}
          """)
  void schemaIsStatedIn202012(String version, String schema, String expected) {
    assertThat(converted(version, schema)).isEqualTo(Api.json(expected));
    assertThat(api.notes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          pattern: '[a' | pattern
          default: 5 | default
          minLength: -1 | minLength
          maxLength: ten | maxLength
          required: true | required
          enum: [] | enum
          multipleOf: 0 | multipleOf
          """)
  void sloppyDetailCostsOnlyItself(String detail, String keyword) {
    assertThat(converted("3.0.3", "{type: string, " + detail + "}"))
        .isEqualTo(Api.json("{'type':'string'}"));
    assertThat(api.notes()).singleElement().asString().contains("the " + keyword + " of \"v\"");
  }

  @Test
  void propertiesNamedLikeKeywordsStay() {
    api.jsonBody(
        "3.0.3",
        "{properties: {o: {nullable: true, type: object, properties: {nullable: {type: boolean}, readOnly: {}, default: {}, $ref: {type: string}}}}}",
        "");
    assertThat(api.schema().at("/properties/o"))
        .isEqualTo(
            Api.json(
                "{'type':['object','null'],'properties':{'nullable':{'type':'boolean'},'readOnly':{},'default':{},'$ref':{'type':'string'}}}"));
  }

  @Test
  void readOnlyPropertyIsNeitherOfferedNorRequired() {
    api.jsonBody(
        "3.0.3",
        "{required: [serial, label], properties: {serial: "
            + ref("Id")
            + ", label: {type: string}}}",
        "Id: {readOnly: true}");
    assertThat(api.tool().inputSchema().parameters()).containsExactly("label");
    api.assertSentWhole("{'label':'x'}");
  }

  @Test
  void readOnlyPropertyIsSentIfTheModelGivesIt() {
    api.jsonBody(
        "3.0.3",
        "{properties: {id: {readOnly: true}, line: {additionalProperties: false, properties: {no: {readOnly: true}}}}}",
        "");
    api.assertSentWhole("{'id':7,'line':{'no':1}}");
    api.assertRefused("{'colour':1}", "colour");
    api.assertRefused("{'line':{'colour':1}}", "colour");
  }

  @Test
  void updateOffersReadOnlyPropertiesWithoutRequiringThem() {
    api.load(
        """
        '/x/{id}': {put: {parameters: [{name: id, in: path}], requestBody: {required: true, content: {application/json:
          {schema: {required: [id], properties: {id: {type: integer, readOnly: true}, a: {}}}}}}}}""");
    assertThat(api.schema().at("/properties/body_id/description").asText()).startsWith("Read-only");
    assertThat(api.sent("{'id':7,'body_id':7,'a':1}").body()).isEqualTo("{\"a\":1,\"id\":7}");
    assertThat(api.sent("{'id':7,'a':1}").body()).isEqualTo("{\"a\":1}");
  }

  @Test
  void recursiveBodyIsFiniteAndSentWhole() {
    api.jsonBody(
        "3.0.3",
        ref("Node"),
        "Node: {type: object, properties: {n: {type: integer}, next: " + ref("Node") + "}}");
    api.assertSentWhole("{'n':1,'next':{'n':2,'next':{'n':3,'next':{}}}}");
    api.assertRefused("{'next':{'next':{'next':{'n':'x'}}}}", "integer");
  }

  @Test
  void allOfGivesPlainRoot() {
    api.jsonBody(
        "3.0.3",
        "{allOf: [" + ref("A") + ", {required: [b], properties: {b: {}}}]}",
        "A: {required: [a], properties: {a: {}}}");
    assertThat(api.schema())
        .isEqualTo(
            Api.json(
                "{'type':'object','properties':{'a':{},'b':{}},'required':['a','b'],'additionalProperties':false}"));
  }

  @Test
  void discriminatorSelectsTheBranch() {
    api.jsonBody(
        "3.0.3",
        ref("Pet"),
        """
        Pet: {oneOf: [%s, %s], discriminator: {propertyName: kind, mapping: {cat: '#/components/schemas/Cat'}}},
        Cat: {allOf: [%s, {properties: {lives: {type: integer}}}]},
        Dog: {allOf: [%3$s, {required: [bark], properties: {bark: {type: boolean}}}]}"""
            .formatted(ref("Cat"), ref("Dog"), ref("Pet")));
    assertThat(api.sent("{'body':{'kind':'cat','lives':9}}").body())
        .isEqualTo("{\"kind\":\"cat\",\"lives\":9}");
    assertThat(api.call("{'body':{'kind':'Dog','bark':true}}").isError()).isFalse();
    api.server.take();
    api.assertRefused("{'body':{'kind':'Dog'}}", "bark");
    api.assertRefused("{'body':{'kind':'fish'}}", "kind");
  }

  @Test
  void discriminatorWithoutValuesIsNoted() {
    api.jsonBody(
        "3.1.0",
        "{oneOf: [{$ref: '#/components/schemas'}, {$ref: '#/info'}], discriminator: {propertyName: kind}}",
        "");
    assertThat(api.notes()).anyMatch(note -> note.contains("the discriminator of"));
  }

  @Test
  void operationWithoutParametersRefusesAnyArgument() {
    api.load("/users: {delete: {summary: S}}");
    api.assertRefused("{'id':7}", "id");
    assertThat(api.sent("{}").target()).isEqualTo("/users");
  }

  @Test
  void overlappingAlternativesDoNotRefuseValidCall() {
    api.jsonBody("3.0.3", "{properties: {v: {oneOf: [{type: number}, {type: integer}]}}}", "");
    api.assertSentWhole("{'v':1}");
  }

  @Test
  void budgetLoosensTheDeepestPartsOnly() {
    String levels =
        IntStream.range(0, 20)
            .mapToObj(
                i ->
                    "L%d: {type: object, description: %s, required: [n], properties: {n: {type: integer}, next: %s}}"
                        .formatted(i, "w".repeat(300), ref("L" + (i + 1))))
            .collect(Collectors.joining(","));
    String paths =
        "/x: {post: {summary: S, requestBody: {content: {application/json: {schema: "
            + ref("L0")
            + "}}}}}";
    api.register(
        api.importer()
            .maxSchemaBytes(2000)
            .readText(
                Api.document("3.1.0", paths, "components: {schemas: {" + levels + ", L20: {}}}")));
    assertThat(api.tool().inputSchema().toJson()).hasSizeBetween(1000, 2000);
    assertThat(api.notes()).singleElement().asString().contains("budget of 2000 bytes");
    api.assertSentWhole("{'n':1,'next':".repeat(19) + "{'n':1}" + "}".repeat(19));
    api.assertRefused("{'n':1,'next':{'n':'x'}}", "integer");
  }

  @Test
  void referencesThatDoubleAtEachLevelStayLinear() {
    String levels =
        IntStream.range(0, 200)
            .mapToObj(
                i ->
                    "L%d: {allOf: [{type: object}], properties: {a: %s, b: %2$s}}"
                        .formatted(i, ref("L" + (i + 1))))
            .collect(Collectors.joining(","));
    api.jsonBody("3.0.3", ref("L0"), levels + ", L200: {}");
    assertThat(api.tool().inputSchema().toJson()).hasSizeLessThan(10_000);
    api.assertSentWhole("{'a':{'b':{'a':{}}}}");
  }

  @Test
  void referenceLoopCostsItsOperation() {
    api.jsonBody("3.0.3", ref("A"), "A: " + ref("B") + ", B: " + ref("A"));
    assertThat(api.imported.skipped()).singleElement().asString().contains("POST /x", "is a loop");
  }

  @Test
  void alternativeThatIsItselfCostsNoMoreThanItsRules() {
    api.jsonBody(
        "3.1.0",
        "{properties: {v: " + ref("A") + "}}",
        "A: {anyOf: ["
            + ref("B")
            + ", {type: string}]}, B: {anyOf: ["
            + ref("A")
            + ", {type: integer}]}");
    api.assertSentWhole("{'v':1}");
  }

  @Test
  void requirementThatNoFiniteValueMeetsIsDropped() {
    api.jsonBody(
        "3.0.3",
        ref("Node"),
        "Node: {required: [id, up], properties: {id: {}, up: " + ref("Node") + "}}");
    api.assertSentWhole("{'id':1,'up':{'id':2}}");
    api.assertRefused("{'id':1,'up':{}}", "id");
    assertThat(api.notes()).singleElement().asString().contains("the required of \"Node\"");
  }

  @Test
  void referenceToNothingTakesAnyValue() {
    assertThat(converted("3.1.0", ref("Missing"))).isEmpty();
    assertThat(api.notes()).singleElement().asString().contains("Missing", "points to nothing");
  }
}
