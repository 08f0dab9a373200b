package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XmlImportTest {
  private static final String HEAD = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>";

  @AutoClose final Api api = new Api();

  private void load(String schema, String schemas) {
    api.body(
        "3.0.3",
        "application/xml",
        "{schema: " + schema.replace("@", "#/components/schemas/") + "}",
        schemas.replace("@", "#/components/schemas/"));
  }

  private void assertSent(String arguments, String singleQuotedXml) {
    assertThat(api.sent(arguments).body()).isEqualTo(HEAD + singleQuotedXml.replace('\'', '"'));
  }

  @Test
  void fieldsAreOfferedAndSentInTheDocumentsOrder() {
    load(
        "{$ref: '@Pet'}",
        """
        Pet: {type: object, required: [name], properties: {name: {type: string}, id: {type: integer, xml: {attribute: true}},
          owner: {allOf: [$ref: '@Person'], xml: {name: Owner}}}},
        Person: {xml: {name: person}, properties: {first: {}, last: {xml: {name: Last}}}}""");
    assertThat(api.tool().inputSchema().parameters()).containsExactly("name", "id", "owner");
    assertThat(api.notes()).isEmpty();
    assertSent(
        "{'owner':{'last':'</Last>','first':'A&B'},'id':7,'name':'Rex'}",
        "<Pet id='7'><name>Rex</name><Owner><first>A&amp;B</first><Last>&lt;/Last&gt;</Last></Owner></Pet>");
    assertThat(api.sent("{'name':'Rex'}").header("Content-Type"))
        .containsExactly("application/xml");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      xml: {}, items: {} | <v>1</v><v>2</v>
      xml: {name: list}, items: {} | <v>1</v><v>2</v>
      items: {xml: {name: i}} | <i>1</i><i>2</i>
      xml: {wrapped: true}, items: {} | <v><v>1</v><v>2</v></v>
      xml: {wrapped: true, name: list}, items: {} | <list><list>1</list><list>2</list></list>
      xml: {wrapped: true, name: list}, items: {xml: {name: i}} | <list><i>1</i><i>2</i></list>
      xml: {nodeType: element}, items: {xml: {name: i}} | <v><i>1</i><i>2</i></v>
      """)
  void listFollowsItsXmlObject(String list, String sent) {
    load("{xml: {name: r}, properties: {v: {type: array, " + list + "}}}", "");
    assertSent("{'v':[1,2]}", "<r>" + sent + "</r>");
  }

  @Test
  void namespacesAreDeclaredWhereTheyAreFirstNeeded() {
    load(
        """
        {xml: {name: r, prefix: a, namespace: 'urn:a'}, properties: {b: {xml: {prefix: a, namespace: 'urn:a'}},
          c: {xml: {namespace: 'urn:c'}, properties: {value: {xml: {x-ms-text: true}}}}, d: {xml: {attribute: true, namespace: 'urn:d'}}}}""",
        "");
    assertSent(
        "{'b':1,'c':{'value':2},'d':3}",
        "<a:r xmlns:a='urn:a' xmlns:ns='urn:d' ns:d='3'><a:b>1</a:b><c xmlns='urn:c'>2</c></a:r>");
  }

  @Test
  void recursiveSchemaKeepsItsLayoutAtEveryDepth() {
    load(
        "{$ref: '@Node'}",
        "Node: {properties: {n: {xml: {attribute: true}}, kids: {type: array, items: {$ref: '@Node'}}}}");
    assertSent(
        "{'n':1,'kids':[{'n':2,'kids':[{'n':3}]}]}",
        "<Node n='1'><kids n='2'><kids n='3'></kids></kids></Node>");
  }

  @Test
  void listIsOneArgument() {
    load("{type: array, xml: {name: Pets}, items: {$ref: '@Pet'}}", "Pet: {properties: {a: {}}}");
    assertSent("{'body':[{'a':1},{'a':2}]}", "<Pets><Pet><a>1</a></Pet><Pet><a>2</a></Pet></Pets>");
  }

  @Test
  void rootWithoutNameIsItsOnlyObjectOrIsNoted() {
    load("{properties: {Tagging: {properties: {a: {}}}}}", "");
    assertSent("{'Tagging':{'a':1}}", "<Tagging><a>1</a></Tagging>");
    load("{properties: {a: {}}}", "");
    assertSent("{'a':1}", "<root><a>1</a></root>");
    assertThat(api.notes()).singleElement().asString().contains("does not name its root");
  }

  @Test
  void stringIsSentAsItIs() {
    load("{type: string}", "");
    assertThat(api.sent("{'body':'<a>1</a>'}").body()).isEqualTo("<a>1</a>");
  }
}
