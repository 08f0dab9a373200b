package dev.toolrack.schema.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.InputSchema;
import dev.toolrack.json.Json;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlatSchemaTest {
  private static JsonNode flat(String parameter, String definitions) {
    String schema =
        "{'type':'object','properties':{'v':%s},'$defs':{%s}}".formatted(parameter, definitions);
    InputSchema checked = InputSchema.fromJson(schema.replace('\'', '"'));
    return FlatSchema.of(new PortableSchema(checked.toJson())).at("/properties/v");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'$ref':'#/$defs/id','description':'A'} | {'type':'string','minLength':2,'description':'A'}
          {'type':['string','integer','null'],'maxLength':3,'minimum':1} | {'anyOf':[{'type':'string','maxLength':3},{'type':'integer','minimum':1},{'type':'null'}]}
          {'enum':['a',null],'default':null} | {'anyOf':[{'type':'string','enum':['a']},{'type':'null'}]}
          {'const':'a','default':'a'} | {'type':'string','enum':['a'],'default':'a'}
          {'type':'integer','enum':[1,2],'description':'A'} | {'type':'integer','description':'A\\nSchema also says: {\\'enum\\':[1,2]}'}
          {'type':'string','oneOf':[{'pattern':'a'},{'$ref':'#/$defs/id'},{'type':'integer'}]} | {'anyOf':[{'type':'string','pattern':'a'},{'type':'string','minLength':2}]}
          {'allOf':[{'$ref':'#/$defs/id'},{'maxLength':4}]} | {'type':'string','minLength':2,'maxLength':4}
          {'type':'array','maxItems':2} | {'type':'array','items':{},'description':'Schema also says: {\\'maxItems\\':2}'}
          {'type':'object','required':['a']} | {'type':'object','required':[],'description':'Schema also says: {\\'required\\':[\\'a\\']}'}
          """)
  void writesWhatGeminiHasAndDescribesTheRest(String parameter, String expected) {
    assertThat(flat(parameter, "'id':{'type':'string','minLength':2}"))
        .isEqualTo(Json.parse(expected.replace('\'', '"')));
  }

  @Test
  void aRecursiveFormIsRepeatedAndThenNamed() {
    JsonNode node =
        flat(
            "{'$ref':'#/$defs/node'}",
            "'node':{'type':'object','properties':{'in':{'$ref':'#/$defs/node'}}}");
    assertThat(node.path("description").asText()).isEqualTo("This form is called node.");
    assertThat(node.at("/properties/in".repeat(3)))
        .hasToString("{\"type\":\"object\",\"description\":\"Has the form called node.\"}");
  }

  @Test
  void referencesThatDoubleAtEachLevelAreCutOff() {
    String level =
        "'d%d':{'type':'object','properties':{'a':{'$ref':'#/$defs/d%2$d'},'b':{'$ref':'#/$defs/d%2$d'}}},";
    String definitions =
        IntStream.range(0, 40)
            .mapToObj(i -> level.formatted(i, i + 1))
            .collect(Collectors.joining());
    assertThat(flat("{'$ref':'#/$defs/d0'}", definitions + "'d40':{}").toString())
        .hasSizeBetween(10_000, 1024 * 1024)
        .contains("Its details are left out here.")
        .doesNotContain("$ref");
  }
}
