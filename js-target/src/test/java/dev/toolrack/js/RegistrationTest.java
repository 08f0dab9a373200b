package dev.toolrack.js;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.DefinitionException;
import java.time.Duration;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssertAlternative;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegistrationTest {
  @AutoClose private static final ScriptRack RACK = new ScriptRack();

  @ParameterizedTest
  @ValueSource(strings = {"const = 1;", "return /(/;", "let a; let a;", "import x from 'y';"})
  void syntaxErrorIsRefusedWithTheAuthorsLine(String fault) {
    refusalOf("// one\r\nconst two = 2;\n" + fault + "\nreturn two;")
        .withMessageContainingAll("script_", "code", "syntax error on line 3")
        .withMessageNotContaining("tool.js");
  }

  @ParameterizedTest
  @ValueSource(strings = {"if (args.a) {", "return [1,", "return `a", "/* open"})
  void unfinishedCodeIsRefusedAtItsLastLine(String fault) {
    refusalOf("const one = 1;\n" + fault).withMessageContaining("syntax error on line 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "}",
        "}); for (;;) {} (function () {",
        "}; for (;;) {} {",
        "}, function () {",
        "} + function () {",
        "}, g() {",
        "} }); ({ g() {",
        "} function g() {"
      })
  void codeCannotCloseItsOwnFunction(String code) {
    refusalOf(code).withMessageContaining("syntax error on line 1");
  }

  @Test
  void codeNestedTooDeeplyToParseIsRefused() {
    refusalOf("return " + "[".repeat(500_000) + "]".repeat(500_000))
        .withMessageContaining("cannot be parsed");
    assertThat(RACK.answer("return 1;")).isEqualTo("1");
  }

  @Test
  void nothingRunsAtRegistration() {
    String name = RACK.register("while (!args.stop) {} return 'stopped';");
    assertThat(RACK.call(name, "{\"stop\":true}").text()).isEqualTo("\"stopped\"");
  }

  @Test
  void wrongFieldIsNamed() {
    refusalOf(script -> script.put("timeoutMs", 100)).withMessageContaining("code");
    refusalOf(script -> script.put("code", 1)).withMessageContaining("code");
    refusalOf(script -> script.put("code", "return 1;").put("timeoutMS", 1))
        .withMessageContainingAll("timeoutMS", "timeoutMs");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 60_001})
  void timeoutOutsideWhatTheHostAllowsIsRefused(int timeoutMs) {
    refusalOf(script -> script.put("code", "return 1;").put("timeoutMs", timeoutMs))
        .withMessageContainingAll("timeoutMs", "60000");
  }

  @Test
  void builderRefusesSettingsThatCannotWork() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JavaScriptTarget.builder().timeout(Duration.ZERO))
        .withMessageContaining("timeout");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JavaScriptTarget.builder().maxWorkers(0))
        .withMessageContaining("maxWorkers");
    assertThatIllegalStateException()
        .isThrownBy(JavaScriptTarget.builder().minWorkers(3).maxWorkers(2)::build)
        .withMessageContainingAll("minWorkers", "maxWorkers");
    assertThatIllegalStateException()
        .isThrownBy(JavaScriptTarget.builder().timeout(Duration.ofHours(1))::build)
        .withMessageContaining("maxTimeout");
  }

  private static ThrowableAssertAlternative<DefinitionException> refusalOf(String code) {
    return refusalOf(script -> script.put("code", code));
  }

  private static ThrowableAssertAlternative<DefinitionException> refusalOf(
      Consumer<ObjectNode> configure) {
    return assertThatExceptionOfType(DefinitionException.class)
        .isThrownBy(() -> RACK.register(configure));
  }
}
