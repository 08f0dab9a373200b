package dev.toolrack.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the verdicts. How soon each comes is for the {@code runaway} measurement. */
@Tag("slow")
class RunawayScriptsTest {
  @ParameterizedTest
  @ValueSource(strings = {"javascript", "python"})
  void smallHostOutlivesEveryHostileScriptAndKeepsAnswering(String language) throws Exception {
    assertThat(SmallHeap.run(RunawayScripts.class, language, "1000", "60000"))
        .containsOnlyKeys(
            "an endless loop: TIMEOUT",
            "a loop in finally: TIMEOUT",
            "a loop in a getter: TIMEOUT",
            "a loop while the result is written: TIMEOUT",
            "a backtracking pattern: TIMEOUT",
            "a flood of output: TIMEOUT",
            "endless recursion: FAILED",
            "a promise that never settles: FAILED",
            "a huge result: LIMIT_EXCEEDED",
            "a cyclic result: FAILED",
            "a huge power: TIMEOUT",
            "array growth: LIMIT_EXCEEDED",
            "string growth: LIMIT_EXCEEDED",
            "one huge allocation: LIMIT_EXCEEDED",
            RunawayScripts.ANSWERS,
            RunawayScripts.LONGEST_WAIT);
  }
}
