package dev.toolrack.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.InputSchema;
import dev.toolrack.Violation;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ViolationTest {
  private static final InputSchema ORDER =
      InputSchema.fromJson(
          """
          {"type":"object","additionalProperties":false,"required":["customer_id","items"],
           "properties":{
             "customer_id":{"type":"string","pattern":"^C-"},
             "speed":{"enum":["standard","express"]},
             "items":{"type":"array","items":{"type":"object","required":["sku"],"properties":{
               "sku":{"type":"string"},"qty":{"type":"integer","minimum":1,"maximum":99}}}},
             "pay":{"oneOf":[
               {"type":"object","properties":{"by":{"const":"card"},"last4":{"type":"string"}},
                "required":["by","last4"]},
               {"type":"object","properties":{"by":{"const":"cash"}},"required":["by"]}]}}}
          """);

  @Test
  void allFaultsComeAtOnceWithWhatIsExpectedAndNoValue() {
    String sent =
        """
        {"customerId":"MARK","speed":"MARK","items":[{"sku":"a"},{"qty":31337}],"pay":{"by":"card"}}
        """;

    assertThat(ORDER.validate(sent))
        .map(Violation::toString)
        .containsExactly(
            "customer_id: is required and must be a string, matching the pattern ^C- (\"customerId\""
                + " was sent instead)",
            "customerId: is not a known property. Did you mean customer_id?",
            "speed: must be one of \"standard\", \"express\"",
            "items[1].sku: is required and must be a string",
            "items[1].qty: must be an integer, at least 1, at most 99",
            "pay.last4: is required and must be a string");
  }

  @Test
  void aWrongTagListsTheTagsOfAllBranches() {
    assertThat(ORDER.validate("{\"customer_id\":\"C-1\",\"items\":[],\"pay\":{\"by\":\"gold\"}}"))
        .map(Violation::toString)
        .containsExactly("pay.by: must be one of \"card\", \"cash\"");
  }

  @Test
  void theNumberOfViolationsIsCapped() {
    assertThat(ORDER.validate(Map.of("customer_id", "C-1", "items", Collections.nCopies(5_000, 1))))
        .hasSize(20);
  }
}
