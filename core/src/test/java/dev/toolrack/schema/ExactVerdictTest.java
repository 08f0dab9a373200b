package dev.toolrack.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.json.Json;
import dev.toolrack.schema.cost.WorkBudget;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cases that Vert.x JSON Schema, used bare, gets wrong or throws on. */
class ExactVerdictTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      textBlock =
          """
          false; {'enum':[{'role':'user'}]}; {'admin':null}
          false; {'const':{'role':'user'}}; {'admin':null}
          false; {'maximum':9007199254740992}; 9007199254740993
          false; {'multipleOf':0.01}; 1.0000001
          false; {'multipleOf':2}; 9007199254740993
          false; {'contains':{'const':1},'maxContains':2}; [2]
          false; {'pattern':'^[a-z]+$'}; 'abc\\n'
          false; {'if':{'properties':{'a':true,'b':false}},'unevaluatedProperties':{'type':'null'}}; {'a':1,'b':null}
          false; {'$ref':'#/$defs/named','allOf':[{'unevaluatedProperties':false}]}; {'name':'a'}
          false; {'$ref':'#/$defs/named','unevaluatedProperties':false}; {'name':'a','b':1}
          true;  {'$ref':'#/$defs/named','unevaluatedProperties':false}; {'name':'a'}
          true;  {'multipleOf':0.01}; -19.99
          true;  {'type':'integer'}; 1.0
          true;  {'const':1.50}; 1.5
          false; {'uniqueItems':true}; [1,1.0]
          true;  {'pattern':'^\\\\s$'}; '\\u00a0'
          true;  {'pattern':'^[^]$'}; '\\n'
          true;  {'pattern':'^\\\\p{Letter}+$'}; 'é'
          true;  {'pattern':'^[[]$'}; '['
          false; {'pattern':'^\\\\w$'}; 'é'
          false; {'pattern':'^.$'}; '\\u2028'
          false; {'patternProperties':{'^a$':true},'additionalProperties':false}; {'a\\n':1}
          true;  {'format':'email'}; ''
          true;  {'format':'uri'}; 'no uri'
          true;  {'x-extra':{'properties':'x'}}; {}
          true;  {'dependentRequired':{'a':['b']}}; {'__absolute_uri__':1}
          """)
  void bothPathsGiveTheRightVerdict(boolean valid, String schema, String value) {
    CompiledSchema compiled =
        CompiledSchema.compile(
            json(
                "{'type':'object','properties':{'v':"
                    + schema
                    + "},'$defs':{'named':{'properties':{'name':true}}}}"));
    JsonNode arguments = json("{'v':" + value + "}");

    assertThat(compiled.validate(arguments).isEmpty()).isEqualTo(valid);
    assertThat(new QuickCheck(compiled, new WorkBudget()).accepts(compiled.root(), arguments))
        .isEqualTo(valid);
    assertThat(compiled.vertx().accepts(compiled.root(), arguments, new WorkBudget()))
        .isEqualTo(valid);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      textBlock =
          """
          {'type':'strng'}; properties.v.type
          {'required':'a'}; properties.v.required: must be an array
          {'pattern':'('}; pattern at #/properties/v/pattern
          {'$ref':'#/$defs/none'}; where there is no schema
          {'$ref':'#/properties/v'}; leads back to itself
          {'$ref':'https://example.com/s'}; $ref at #/properties/v/$ref, which points outside
          {'$dynamicRef':'#a'}; $dynamicRef at #/properties/v/$dynamicRef
          {'$id':'urn:x'}; $id at #/properties/v/$id
          """)
  void aSchemaThatCannotBeJudgedIsRefusedWithItsPlace(String schema, String message) {
    assertThatThrownBy(
            () -> InputSchema.fromJson(json("{'type':'object','properties':{'v':" + schema + "}}")))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aClientSeesTheAuthorsSchemaEvenAfterVertxHasRun() {
    String text = "{\"x-z\":1,\"not\":{\"required\":[\"a\"]},\"type\":\"object\",\"title\":\"T\"}";
    InputSchema schema = InputSchema.fromJson(text);

    assertThat(schema.validate("{\"a\":1}")).hasSize(1);
    assertThat(schema.toJson()).isEqualTo(text);
  }

  private static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }
}
