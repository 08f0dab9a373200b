package dev.toolrack.schema.rewrite;

import static dev.toolrack.schema.rewrite.AllOfTest.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.InputSchema;
import org.junit.jupiter.api.Test;

class PortableSchemaTest {
  /** Checks the schema as a rack would, before and after it is rewritten. */
  private static JsonNode portable(String rest) {
    InputSchema schema = InputSchema.fromJson(json("{'type':'object'," + rest + "}"));
    JsonNode tree = new PortableSchema(schema.toJson()).tree();
    InputSchema.fromJson(tree);
    return tree;
  }

  @Test
  void draft7AndEveryKindOfReferenceBecomeOneForm() {
    assertThat(
            portable(
                "'$schema':'http://json-schema.org/draft-07/schema#','definitions':{'a b':{'$id':'#id','type':'string'},'unused':{}},"
                    + "'properties':{'p':{'type':'array','items':[{'$ref':'#id'}],'additionalItems':false},'q':{'$ref':'#/definitions/a%20b','minLength':9},'list':{'type':'array'},'never':false}"))
        .isEqualTo(
            json(
                "{'type':'object','properties':{'p':{'type':'array','prefixItems':[{'$ref':'#/$defs/id'}],'items':{'not':{}}},'q':{'$ref':'#/$defs/id'},'list':{'type':'array','items':{}}},'$defs':{'id':{'type':'string'}}}"));
  }

  @Test
  void eachConditionAtTheRootKeepsItsOwnConsequence() {
    JsonNode schema =
        portable(
            "'allOf':[{'if':{'required':['a']},'then':{'properties':{'x':{}}}},{'if':{'required':['b']},'then':{'properties':{'y':{}}}}]");
    assertThat(schema.path("properties")).isEqualTo(json("{'x':{},'y':{}}"));
    assertThat(schema.path("description").asText())
        .contains(json("{'if':{'required':['b']},'then':{'properties':{'y':{}}}}").toString());
  }
}
