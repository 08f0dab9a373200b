package dev.toolrack.js;

import static dev.toolrack.js.ScriptRack.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Verdict;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class RunawayScriptTest {
  @AutoClose private static final ScriptRack RACK = new ScriptRack();

  @AfterEach
  void nextScriptIsUnharmed() {
    assertThat(RACK.answer("return 6 * 7;")).isEqualTo("42");
  }

  /** The benchmarks module's tests run the whole range of hostile scripts, in a small host. */
  @Test
  void endlessPromiseJobsAreStoppedAtTheTimeLimit() {
    String code = "(async () => { for (;;) await 1; })(); return 1;";
    String name = RACK.register(script -> script.put("code", code).put("timeoutMs", 200));
    assertThat(text(RACK.call(name, "{}"), Verdict.TIMEOUT)).contains("200 ms");
  }

  @Test
  void memoryLimitIsNamed() {
    String code = "return new ArrayBuffer(1e9).byteLength;";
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
