package dev.toolrack.schema.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllOfTest {
  static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'type':['number','null']},{'type':'integer'} | {'type':['integer']}
          {'type':'string'},{'type':'number'} | {'type':[]}
          {'minimum':1,'maxLength':2},{'minimum':3,'maxLength':4} | {'minimum':3,'maxLength':2}
          {'enum':[1,2,{'a':1,'b':2}]},{'enum':[1.0,'2',{'b':2,'a':1}]} | {'enum':[1,{'a':1,'b':2}]}
          {'required':['a']},{'required':['b','a']} | {'required':['a','b']}
          {'title':'A'},{'title':'B'} | {'title':'A'}
          {'pattern':'a'},{'pattern':'b'} | {'pattern':'a','allOf':[{'pattern':'b'}]}
          {'additionalProperties':true},{'additionalProperties':false} | {'additionalProperties':false}
          {'additionalProperties':false},{'additionalProperties':{'type':'string'}} | {'additionalProperties':false}
          {'items':{'minimum':1}},{'items':{'maximum':2}} | {'items':{'allOf':[{'minimum':1},{'maximum':2}]}}
          {'if':{'const':1},'then':{}},{'if':{'const':2},'else':{'not':{}}} | {'if':{'const':1},'then':{},'allOf':[{'if':{'const':2},'else':{'not':{}}}]}
          {'contains':{'const':1}},{'contains':{'const':2},'minContains':2} | {'contains':{'const':1},'allOf':[{'contains':{'const':2},'minContains':2}]}
          """)
  void mergeStatesWhatAllPartsAllowAndLeavesThePartsUnchanged(String parts, String expected) {
    String text = "{'allOf':[" + parts + "]}";
    JsonNode schema = json(text);
    assertThat(AllOf.merge(schema, json("{}"))).isEqualTo(json(expected));
    assertThat(schema).isEqualTo(json(text));
  }

  @Test
  void keywordsKeepTheirAuthorsOrder() {
    JsonNode schema = json("{'maxContains':2,'title':'A','contains':{}}");
    assertThat(AllOf.merge(schema, json("{}"))).hasToString(schema.toString());
  }

  @Test
  void descriptionBesideAReferenceStandsAndALoopEnds() {
    assertThat(
            AllOf.merge(
                json("{'allOf':[{'$ref':'#/$defs/a'},{'description':'Near'}]}"),
                json("{'a':{'$ref':'#/$defs/a','description':'Far','minimum':1}}")))
        .isEqualTo(json("{'description':'Near','minimum':1}"));
  }

  @ParameterizedTest
  @CsvSource({"AS_WRITTEN, abcd", "NEAREST_FIRST, abdc"})
  void partsComeInTheOrderAskedFor(Subschemas.Order order, String titles) {
    JsonNode schema =
        json("{'title':'a','allOf':[{'title':'b','allOf':[{'title':'c'}]},{'title':'d'}]}");
    assertThat(Subschemas.conjuncts(List.of(schema), order, node -> null, node -> node))
        .map(part -> part.path("title").asText())
        .containsExactly(titles.split(""));
  }
}
