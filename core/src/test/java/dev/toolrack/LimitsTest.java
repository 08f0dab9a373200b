package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  private static final InputSchema ANYTHING =
      InputSchema.fromJson("{\"type\":\"object\",\"properties\":{\"a\":{}}}");

  @Test
  void theDefaultsAreTheDocumentedOnes() {
    Limits limits = Limits.defaults();

    assertThat(
            List.of(
                limits.maxArgumentBytes(),
                limits.maxArgumentDepth(),
                limits.maxResultBytes(),
                limits.maxDefinitionBytes()))
        .containsExactly(4 << 20, 64, 8 << 20, 2 << 20);
    assertThatIllegalArgumentException().isThrownBy(() -> limits.withMaxResultBytes(0));
    assertThatIllegalArgumentException().isThrownBy(() -> limits.withMaxArgumentDepth(501));
  }

  @Test
  void argumentsAreMeasuredInUtf8Bytes() {
    ToolView view = view(Limits.defaults().withMaxArgumentBytes(10), call -> ToolResult.of(null));

    assertThat(view.call("t", "{\"a\":\"é\"}").verdict()).isEqualTo(Verdict.OK);
    assertExceeds(view.call("t", "{\"a\":\"€\"}"), "10 bytes");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 64, 500})
  void argumentsMayBeAsDeepAsTheLimit(int depth) {
    ToolView view =
        view(
            Limits.defaults().withMaxArgumentDepth(depth), call -> ToolResult.of(call.arguments()));

    assertThat(view.call("t", nested(depth)).text()).isEqualTo(nested(depth));
    assertExceeds(view.call("t", nested(depth + 1)), depth + " levels");
    assertExceeds(view.call("t", nested(100_000)), depth + " levels");
  }

  @Test
  void aTreeOrMapTooDeepToWriteIsRefusedLikeText() {
    ToolView view = view(Limits.defaults(), call -> ToolResult.of(null));
    Map<String, ?> map = Map.of();
    ObjectNode tree = JsonNodeFactory.instance.objectNode();
    for (int i = 0; i < 20_000; i++) {
      map = Map.of("a", map);
      tree = JsonNodeFactory.instance.objectNode().set("a", tree);
    }

    assertExceeds(view.call("t", map), "64 levels");
    assertExceeds(view.call("t", tree), "64 levels");
  }

  @Test
  void aHugeNumberIsRefused() {
    ToolView view = view(Limits.defaults(), call -> ToolResult.of(null));

    assertExceeds(view.call("t", "{\"a\":1e9999999}"), "exponent");
    assertExceeds(view.call("t", "{\"a\":" + "9".repeat(1001) + "}"), "1,000 digits");
  }

  @Test
  void aResultIsMeasuredOverAllItsParts() {
    ToolHandler handler =
        call ->
            ToolResult.parts(List.of(Content.text("é"), Content.bytes(new byte[3], "image/png")));

    assertThat(view(Limits.defaults().withMaxResultBytes(5), handler).call("t", "{}").isError())
        .isFalse();
    assertExceeds(
        view(Limits.defaults().withMaxResultBytes(4), handler).call("t", "{}"), "4 bytes");
  }

  @Test
  void errorsAndDiagnosticsAreCutBetweenCharacters() {
    ToolResult result =
        view(
                Limits.defaults().withMaxMessageChars(5),
                call -> {
                  call.diagnostic("ab");
                  call.diagnostic("cdefg");
                  throw new ToolException("1234🧾6789");
                })
            .call("t", "{}");

    assertThat(result.text()).isEqualTo("1234...");
    assertThat(result.diagnostics()).isEqualTo("ab\ncd...");
  }

  private static String nested(int depth) {
    return "{\"a\":" + "[".repeat(depth - 1) + "]".repeat(depth - 1) + "}";
  }

  private static ToolView view(Limits limits, ToolHandler handler) {
    Toolrack rack = Toolrack.builder().limits(limits).build();
    rack.tools().register(Tool.builder("t").inputSchema(ANYTHING).build(), handler);
    return rack.view();
  }

  private static void assertExceeds(ToolResult result, String limit) {
    assertThat(result.verdict()).as(result.text()).isEqualTo(Verdict.LIMIT_EXCEEDED);
    assertThat(result.text()).contains(limit);
  }

  @Test
  void whatAnInterceptorOrRedactionMakesOfAResultIsCheckedToo() {
    InputSchema output =
        InputSchema.builder().required("id", Parameter.integer()).allowOthers().build();
    Toolrack own =
        Toolrack.builder()
            .limits(Limits.defaults().withMaxResultBytes(30))
            .interceptor(
                (call, next) -> {
                  ToolResult result = next.handle(call);
                  return call.arguments().has("swap")
                      ? ToolResult.of(call.arguments().get("swap"))
                      : result;
                })
            .build();
    own.secrets().put("pin", "1234");
    own.tools()
        .register(
            Tool.builder("t").outputSchema(output).build(),
            call -> {
              call.secret("pin");
              return ToolResult.of(call.arguments().get("give"));
            });
    Function<String, String> outcome =
        json -> {
          ToolResult result = own.view().call("t", json.replace('\'', '"'));
          return result.verdict() + " " + result.text();
        };

    assertThat(outcome.apply("{'give':{'id':1},'swap':{'id':2}}")).startsWith("OK");
    assertThat(outcome.apply("{'give':{'id':1},'swap':{'id':'x'}}"))
        .startsWith("FAILED")
        .contains("output schema");
    assertThat(outcome.apply("{'give':{'id':1},'swap':{'id':1,'a':'" + "x".repeat(30) + "'}}"))
        .startsWith("LIMIT_EXCEEDED");
    assertThat(outcome.apply("{'give':{'id':1234}}"))
        .startsWith("FAILED")
        .contains("with a secret redacted");
    assertThat(outcome.apply("{'give':{'id':1,'a':'1234 1234'}}")).startsWith("LIMIT_EXCEEDED");
  }
}
