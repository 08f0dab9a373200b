package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SchemaBuilderTest {
  @Test
  void theBuilderWritesTheSchemaInTheOrderGiven() {
    InputSchema schema =
        InputSchema.builder()
            .required("query", Parameter.string().description("Words").minLength(1).pattern("\\S"))
            .optional("limit", Parameter.integer().minimum(1).maximum(50).defaultValue(10))
            .optional("price", Parameter.number().minimum(0.5))
            .optional(
                "tags", Parameter.array(Parameter.string().choices("new", "sale")).maxItems(2))
            .optional(
                "ship",
                Parameter.object(
                    InputSchema.builder().required("fast", Parameter.bool()).allowOthers()))
            .build();

    assertThat(schema.toJson())
        .isEqualToIgnoringWhitespace(
            """
            {"type":"object","properties":{
              "query":{"type":"string","description":"Words","minLength":1,"pattern":"\\\\S"},
              "limit":{"type":"integer","minimum":1,"maximum":50,"default":10},
              "price":{"type":"number","minimum":0.5},
              "tags":{"type":"array","items":{"type":"string","enum":["new","sale"]},"maxItems":2},
              "ship":{"type":"object","properties":{"fast":{"type":"boolean"}},"required":["fast"]}},
             "required":["query"],"additionalProperties":false}
            """);
  }

  @Test
  void aRuleThatCannotHoldIsRefused() {
    assertThatThrownBy(() -> Parameter.string().minimum(1))
        .hasMessage("minimum applies to the type number or integer, not string.");
    assertThatThrownBy(() -> Parameter.integer().minimum(5).maximum(1))
        .hasMessage("minimum is greater than maximum, so nothing is valid.");
    assertThatThrownBy(() -> Parameter.integer().choices(1, "two"))
        .hasMessage("one of the choices must be an integer.");
    assertThatThrownBy(
            () ->
                InputSchema.builder().optional("n", Parameter.integer().defaultValue(0).minimum(1)))
        .hasMessage("the default of \"n\" must be an integer, at least 1.");
    assertThatThrownBy(
            () ->
                InputSchema.builder()
                    .optional("n", Parameter.bool())
                    .required("n", Parameter.bool()))
        .isInstanceOf(DefinitionException.class)
        .hasMessage("the parameter \"n\" is added twice.");
  }
}
