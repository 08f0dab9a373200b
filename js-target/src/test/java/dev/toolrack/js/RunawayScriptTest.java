package dev.toolrack.js;

import static dev.toolrack.js.ScriptRack.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Verdict;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunawayScriptTest {
  @AutoClose private static final ScriptRack RACK = new ScriptRack();

  @AfterEach
  void nextScriptIsUnharmed() {
    assertThat(RACK.answer("return 6 * 7;")).isEqualTo("42");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "try { for (;;) {} } finally { for (;;) {} }",
        "return { toJSON() { for (;;) {} } };",
        "(async () => { for (;;) await 1; })(); return 1;",
        "return /^(a+)+\\1$/.test('a'.repeat(64) + '!');",
        "return 7n ** 300000000n > 0n;"
      })
  void endlessWorkIsStoppedAtTheTimeLimit(String code) {
    String name = RACK.register(script -> script.put("code", code).put("timeoutMs", 200));
    assertThat(text(RACK.call(name, "{}"), Verdict.TIMEOUT)).contains("200 ms");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const all = []; for (;;) { try { all.push(new Array(1e5).fill(1.5)); } catch {} }",
        "return new ArrayBuffer(1e9).byteLength;"
      })
  void fillingTheHeapIsStoppedAtTheMemoryLimit(String code) {
    assertThat(text(RACK.run(code), Verdict.LIMIT_EXCEEDED)).contains("128 MiB");
  }

  @Test
  void garbageDoesNotCountAgainstTheMemoryLimit() {
    assertThat(
            RACK.answer(
                "let n = 0; while (n < 1e9) n += new ArrayBuffer(1e6).byteLength; return n"))
        .isEqualTo("1000000000");
  }

  @Test
  void resultIsMeasuredInBytes() {
    assertThat(text(RACK.run("return '€'.repeat(3e6);"), Verdict.LIMIT_EXCEEDED))
        .contains("8388608 bytes");
  }

  @Test
  void resultNestedTooDeeplyIsOverALimit() {
    String code = "let nest = []; for (let i = 0; i < 600; i++) nest = [nest]; return nest;";
    assertThat(text(RACK.run(code), Verdict.LIMIT_EXCEEDED)).contains("500");
  }

  @Test
  void endlessRecursionIsTheScriptsOwnError() {
    assertThat(RACK.failure("\nconst f = () => f() + 1;\nf();")).contains("line 2", "call stack");
  }

  @Test
  void promiseThatNeverSettlesFailsWithoutWaiting() {
    assertThat(RACK.failure("await new Promise(() => {});")).contains("nothing will ever settle");
  }
}
