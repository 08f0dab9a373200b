package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepairTest {
  private static final String SCHEMA =
      """
      {'type':'object','required':['code'],'properties':{
        'code':{'type':'string'},'count':{'type':'integer'},'all':{'type':'boolean'},
        'price':{'type':'number'},'note':{'type':['string','null']},
        'either':{'type':['string','integer']},
        'lines':{'type':'array','items':{'$ref':'#/$defs/line'}},
        'maybe':{'anyOf':[{'$ref':'#/$defs/line'},{'type':'null'}]},
        'broken':{'type':'string','default':null}},
       '$defs':{'line':{'type':'object','properties':{
         'qty':{'type':'integer','default':1},'gift':{'type':'boolean'}}}}}
      """;

  @Test
  void anIntegerIsRespeltBesideAnyKeywordButNotInAnEnumOfNumbersOrWithRepairOff() {
    String schema =
        "{'type':'object','not':{'required':['x']},'properties':{'n':{'type':'integer'},'v':{'enum':[1.0,2.0]}}}";
    assertThat(call(schema, true, "{'n':1.0,'v':1.0}").text()).isEqualTo("{\"n\":1,\"v\":1.0}");
    assertThat(call(schema, false, "{'n':1.0}").text()).isEqualTo("{\"n\":1.0}");
  }

  @Test
  void theOnlyAlternativeWhoseRequiredNamesAreThereIsTheOneMeant() {
    String schema =
        "{'type':'object','properties':{'x':{'anyOf':[{'required':['a'],'properties':{'b':{'type':'integer'}}},{'required':['c','b']}]}}}";
    assertThat(call(schema, true, "{'x':{'a':1,'b':null}}").text()).isEqualTo("{\"x\":{\"a\":1}}");
    assertThat(call(schema, true, "{'x':{'a':1,'b':'many'}}").text())
        .contains("x.b: must be an integer");
  }

  private static ToolResult call(String schema, boolean repair, String arguments) {
    try (Toolrack rack = Toolrack.builder().repair(repair).build()) {
      InputSchema input = InputSchema.fromJson(schema.replace('\'', '"'));
      rack.tools()
          .register(
              Tool.builder("echo").inputSchema(input).build(),
              call -> ToolResult.of(call.arguments()));
      return rack.view().call("echo", arguments.replace('\'', '"'));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          'count':'8','all':'false'            | 'count':8,'all':false
          'price':'0.12345678901234567890123'  | 'price':0.12345678901234567890123
          'count':5.0,'price':5.0              | 'count':5,'price':5.0
          'count':'1e3','either':-2.00         | 'count':1000,'either':-2
          'lines':[{'qty':2.0}]                | 'lines':[{'qty':2}]
          'count':null                         |
          'note':null                          | 'note':null
          'either':'8'                         | 'either':'8'
          'lines':'[{\\'qty\\':\\'2\\'}]'      | 'lines':[{'qty':2}]
          'lines':[{'gift':'true'},{'qty':null}] | 'lines':[{'gift':true,'qty':1},{'qty':1}]
          'maybe':{'gift':'true'}              | 'maybe':{'gift':true,'qty':1}
          """)
  void whatLosesNothingIsRepairedAndDefaultsAreAdded(String sent, String received) {
    String expected = "{'code':'007'" + (received == null ? "" : "," + received) + "}";

    assertThat(call(SCHEMA, true, "{'code':'007'," + sent + "}").text())
        .isEqualTo(expected.replace('\'', '"'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          {'code':'a','count':'8.5'} | count: must be an integer
          {'code':'a','count':'007'} | count: must be an integer
              {'code':'a','all':'yes'}   | all: must be a boolean
          {'code':'a','all':1}       | all: must be a boolean
          {'code':1.10}                | code: must be a string
          {'code':null}              | code: must be a string
          {'code':'a','lines':{}}    | lines: must be an array
          """)
  void whatWouldBeAGuessIsRefused(String sent, String message) {
    ToolResult result = call(SCHEMA, true, sent);

    assertThat(result.verdict()).isEqualTo(Verdict.INVALID_ARGUMENTS);
    assertThat(result.text()).endsWith("\n- " + message);
  }

  @Test
  void emptyTextIsAnEmptyObjectOnlyWithRepair() {
    assertThat(call("{'type':'object'}", true, " ").text()).isEqualTo("{}");
    assertThat(call("{'type':'object'}", false, " ").verdict())
        .isEqualTo(Verdict.INVALID_ARGUMENTS);
  }

  @Test
  void withoutRepairDefaultsStillApply() {
    assertThat(call(SCHEMA, false, "{'code':'a','count':'8'}").isError()).isTrue();
    assertThat(call(SCHEMA, false, "{'code':'a','lines':[{}]}").text())
        .isEqualTo("{\"code\":\"a\",\"lines\":[{\"qty\":1}]}");
  }

  @Test
  void aDefaultThatBreaksTheObjectAroundItIsLeftOut() {
    String schema =
        "{'type':'object','maxProperties':1,'properties':{'a':{'default':1},'b':{'type':'integer'}}}";

    assertThat(call(schema, true, "{'b':'2'}").text()).isEqualTo("{\"b\":2}");
  }

  @Test
  void aRecursiveDefaultIsAppliedOnce() {
    String schema = "{'type':'object','properties':{'next':{'$ref':'#','default':{}}}}";

    assertThat(call(schema, true, "{}").text()).isEqualTo("{\"next\":{}}");
  }
}
