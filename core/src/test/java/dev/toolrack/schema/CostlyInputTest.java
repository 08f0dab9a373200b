package dev.toolrack.schema;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The budget counts steps, so these verdicts do not depend on the machine. */
@Tag("slow")
class CostlyInputTest {
  private static Verdict verdict(String schema, String value) {
    String document = "{'type':'object','properties':{'v':" + schema + "}}";
    try (Toolrack rack = Toolrack.builder().build()) {
      InputSchema input = InputSchema.fromJson(document.replace('\'', '"'));
      rack.tools().register(Tool.builder("t").inputSchema(input).build(), c -> ToolResult.of(null));
      return rack.view().call("t", "{\"v\":" + value.replace('\'', '"') + "}").verdict();
    }
  }

  @Test
  void aBacktrackingPatternGetsItsExactAnswer() {
    assertThat(verdict("{'pattern':'^(.*a){20}$'}", "'" + "a".repeat(60) + "!'"))
        .isEqualTo(Verdict.INVALID_ARGUMENTS);
    assertThat(verdict("{'pattern':'^(a|b)*$'}", "'" + "ab".repeat(50_000) + "'"))
        .isEqualTo(Verdict.OK);
  }

  @Test
  void backtrackingThatHasNoLinearFormIsRefused() {
    assertThat(verdict("{'pattern':'^(a)(?:.*a){20}\\\\1$'}", "'" + "a".repeat(60) + "!'"))
        .isEqualTo(Verdict.LIMIT_EXCEEDED);
    assertThat(
            verdict(
                "{'not':false,'patternProperties':{'^(.*a){20}$':true}}",
                "{'" + "a".repeat(60) + "!':1}"))
        .isEqualTo(Verdict.LIMIT_EXCEEDED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "'not':false,"})
  void recursiveAlternativesAreRefused(String onlyVertx) {
    String branch = "{'type':'array','items':{'$ref':'#/properties/v'}}";
    assertThat(
            verdict(
                "{" + onlyVertx + "'anyOf':[" + branch + "," + branch + "]}",
                "[".repeat(50) + "1" + "]".repeat(50)))
        .isEqualTo(Verdict.LIMIT_EXCEEDED);
  }

  @Test
  void hugeExponentsAndDeepNestingAreRefused() {
    assertThat(verdict("{'type':'integer'}", "1e9999999")).isEqualTo(Verdict.LIMIT_EXCEEDED);
    assertThat(verdict("{'type':'integer'}", "'1e9999999'")).isEqualTo(Verdict.INVALID_ARGUMENTS);
    assertThat(verdict("true", "[".repeat(64) + "]".repeat(64))).isEqualTo(Verdict.LIMIT_EXCEEDED);
  }

  @Test
  void ordinaryLargeInputIsAccepted() {
    String items =
        IntStream.range(0, 50_000)
            .mapToObj(i -> "{'id':" + i + "}")
            .collect(joining(",", "[", "]"));
    String item = "{'type':'object','properties':{'id':{'type':'integer','minimum':0}}}";

    assertThat(verdict("{'pattern':'^[a-z ]+$'}", "'" + "word ".repeat(600_000) + "'"))
        .isEqualTo(Verdict.OK);
    assertThat(verdict("{'pattern':'^(?:[a-z]+ )*$'}", "'" + "word ".repeat(600_000) + "'"))
        .isEqualTo(Verdict.OK);
    assertThat(verdict("{'uniqueItems':true,'items':" + item + "}", items)).isEqualTo(Verdict.OK);
    assertThat(verdict("{'contains':" + item + ",'items':" + item + "}", items))
        .isEqualTo(Verdict.OK);
  }
}
