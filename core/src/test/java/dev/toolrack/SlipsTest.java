package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The slips that models make, and those of them that have one meaning. */
class SlipsTest {
  private static final String SCHEMA =
      """
      {'type':'object','additionalProperties':false,'properties':{
       'zip':{'type':'string'},'n':{'type':'integer'},'on':{'type':'boolean'},
       'or':{'type':['integer','null']},'code':{'type':'string','minLength':2},
       'level':{'enum':['URGENT','IN_PROGRESS','NONE']},'unit':{'enum':['mb','Mb']},
       'sort':{'enum':['created']},'both':{'type':['integer','boolean']},
       'pick':{'anyOf':[{'enum':['auto']},{'type':'integer'}]},
       'tags':{'type':'array','items':{'type':'string'}},
       'ids':{'type':'array','items':{'type':'integer'}},
       'rows':{'type':'array','items':{'type':'object','properties':{'a':{'type':'integer'}}}},
       'zone':{'type':'string','enum':['eu'],'x-mcp-header':'Zone'},
       'shape':{'oneOf':[
         {'type':'object','required':['kind'],'properties':{'kind':{'const':'CIRCLE'},'r':{'type':'number'}}},
         {'type':'object','required':['kind'],'properties':{'kind':{'const':'SQUARE'}}}]}}}
      """
          .replace('\'', '"');

  private final Toolrack rack = echoing(Toolrack.builder(), SCHEMA);

  private static Toolrack echoing(Toolrack.Builder builder, String schema) {
    Toolrack rack = builder.build();
    rack.tools()
        .register(
            Tool.builder("echo").inputSchema(InputSchema.fromJson(schema)).build(),
            call -> ToolResult.of(call.arguments()));
    return rack;
  }

  @AfterEach
  void close() {
    rack.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      {"on":"","n":" ","level":"","pick":""}  | {}
      {"n":"null","on":"None","or":"NULL"}    | {"or":null}
      {"zip":75001,"code":true}               | {"zip":"75001","code":"true"}
      {"on":"True","n":" +8 "}                | {"on":true,"n":8}
      {"tags":"New York","ids":"7"}           | {"tags":["New York"],"ids":[7]}
      {"rows":{"a":"1"},"tags":75001}         | {"rows":[{"a":1}],"tags":["75001"]}
      {"level":"Urgent","pick":"AUTO"}        | {"level":"URGENT","pick":"auto"}
      {"level":"in progress","pick":"3"}      | {"level":"IN_PROGRESS","pick":3}
      {"level":"None"}                        | {"level":"NONE"}
      {"level":["urgent"],"n":[3]}            | {"level":"URGENT","n":3}
      {"shape":{"kind":"circle","r":"2"}}     | {"shape":{"kind":"CIRCLE","r":2}}
      {"tags":"['a','b',]"}                   | {"tags":["a","b"]}
      {"zip":"Oslo",}                         | {"zip":"Oslo"}
      {zip:'Oslo' /* a city */,n:+1}          | {"zip":"Oslo","n":1}
      ```json {"n":1} ```                     | {"n":1}
      """)
  void aSlipWithOneMeaningIsRepairedUnlessRepairIsOff(String sent, String received) {
    assertThat(rack.view().call("echo", sent).text()).isEqualTo(received);
    try (Toolrack exact = echoing(Toolrack.builder().repair(false), SCHEMA)) {
      assertThat(exact.view().call("echo", sent).verdict()).isEqualTo(Verdict.INVALID_ARGUMENTS);
    }
  }

  @Test
  void aRawLineBreakInAStringIsRead() {
    assertThat(
            rack.view()
                .call("echo", "{\"zip\":\"a\nb\"}")
                .json()
                .orElseThrow()
                .path("zip")
                .asText())
        .isEqualTo("a\nb");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      {"zip":1.10}
      {"zip":75001.0}
      {"zip":1234567890123456800}
      {"zip":["a"]}
      {"zip":{"a":1}}
      {"code":""}
      {"unit":"MB"}
      {"sort":"-created"}
      {"level":"urgen"}
      {"zone":"EU"}
      {"tags":"red, green"}
      {"tags":"[\\"red\\",\\"gre"}
      {"tags":""}
      {"n":"1,000"}
      {"n":[1,2]}
      {"n":007}
      {"zip":"C:\\dir"}
      {"n":1,"n":2}
      [{"n":1}]
      {"n":1} {"n":2}
      """)
  void whatHasTwoMeaningsOrNoneStaysAFault(String sent) {
    assertThat(rack.view().call("echo", sent).verdict()).isEqualTo(Verdict.INVALID_ARGUMENTS);
  }

  @Test
  void textThatWasCutOffIsNeverCompleted() {
    String whole = "{'zip':'a\nb',/* c */\"ids\":[1,20,],\"rows\":[{a:1}],}";
    assertThat(rack.view().call("echo", whole).isError()).isFalse();
    for (int end = 1; end < whole.length(); end++) {
      assertThat(rack.view().call("echo", whole.substring(0, end)).verdict())
          .as("at " + end)
          .isEqualTo(Verdict.INVALID_ARGUMENTS);
    }
  }

  @Test
  void anArgumentThatAClientAddsIsDroppedUnlessTheToolHasIt() {
    String sent = "{\"toolCallId\":\"c1\",\"n\":1}";
    assertThat(rack.view().call("echo", sent).verdict()).isEqualTo(Verdict.INVALID_ARGUMENTS);
    try (Toolrack ignoring =
        echoing(Toolrack.builder().ignoreArguments("toolCallId", "n"), SCHEMA)) {
      assertThat(ignoring.view().call("echo", sent).text()).isEqualTo("{\"n\":1}");
    }
  }

  private static final List<String> VALUES =
      List.of(
          "''", "' '", "'null'", "'None'", "'true'", "'True'", "'8'", "'a'", "'A'", "'a b'",
          "'[1]'", "'{}'", "null", "true", "8", "8.5", "[]", "{}");

  @Test
  void repairNeverChangesArgumentsThatWereValidAsSent() {
    Random random = new Random(7);
    int valid = 0;
    for (int i = 0; i < 150; i++) {
      String schema =
          "{'type':'object','properties':{'p':%s,'q':%s,'slip':{'type':'integer'}}}"
              .formatted(schema(random, 2), schema(random, 2))
              .replace('\'', '"');
      try (Toolrack own = echoing(Toolrack.builder(), schema)) {
        InputSchema rules = own.view().list().get(0).inputSchema();
        for (int j = 0; j < 60; j++) {
          String sent =
              "{'%s':%s".formatted(j % 2 == 0 ? "p" : "q", value(random, 2)).replace('\'', '"');
          if (rules.validate(sent + "}").isEmpty()) {
            valid++;
            assertThat(own.view().call("echo", sent + "}").text()).as(schema).isEqualTo(sent + "}");
            // A slip beside it makes repair look at every value.
            assertThat(own.view().call("echo", sent + ",\"slip\":\"1\"}").text())
                .as(schema)
                .isEqualTo(sent + ",\"slip\":1}");
          }
        }
      }
    }
    assertThat(valid).isGreaterThan(1500);
  }

  private static String schema(Random random, int depth) {
    List<String> types =
        List.of("string", "integer", "number", "boolean", "null", "array", "object");
    int first = random.nextInt(types.size());
    return switch (random.nextInt(depth == 0 ? 5 : 10)) {
      case 0 -> "{'type':'%s'}".formatted(types.get(first));
      case 1 ->
          "{'type':['%s','%s']}"
              .formatted(types.get(first), types.get((first + 1 + random.nextInt(6)) % 7));
      case 2 -> "{'enum':[%s,%s,'z']}".formatted(value(random, 0), value(random, 0));
      case 3 -> "{'minLength':2}";
      case 4 -> "{'const':%s}".formatted(value(random, 0));
      case 5 -> "{'items':%s}".formatted(schema(random, depth - 1));
      case 6 -> "{'properties':{'k':%s}}".formatted(schema(random, depth - 1));
      case 7 -> "{'not':%s}".formatted(schema(random, depth - 1));
      default ->
          "{'%s':[%s,%s]}"
              .formatted(
                  List.of("anyOf", "oneOf", "allOf").get(first % 3),
                  schema(random, depth - 1),
                  schema(random, depth - 1));
    };
  }

  private static String value(Random random, int depth) {
    return switch (random.nextInt(depth == 0 ? 1 : 4)) {
      case 2 -> "[" + value(random, depth - 1) + "]";
      case 3 -> "{'k':" + value(random, depth - 1) + "}";
      default -> VALUES.get(random.nextInt(VALUES.size()));
    };
  }
}
