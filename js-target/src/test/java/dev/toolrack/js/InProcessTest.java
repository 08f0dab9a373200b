package dev.toolrack.js;

import static dev.toolrack.js.ScriptRack.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class InProcessTest {
  @AutoClose private final ScriptRack rack = new ScriptRack(JavaScriptTarget.builder().inProcess());

  @Test
  void scriptRunsInAFreshContextAndStartsNoProcess() {
    String name =
        rack.register("console.log('hi'); return [typeof Java, typeof seen, seen = args.n];");
    for (int call = 0; call < 2; call++) {
      ToolResult result = rack.call(name, "{\"n\":1}");
      assertThat(result.text()).isEqualTo("[\"undefined\",\"undefined\",1]");
      assertThat(result.diagnostics()).isEqualTo("hi");
    }
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void endlessLoopIsStoppedAndGivesUpItsTurn() {
    String name = rack.register(script -> script.put("code", "for (;;) {}").put("timeoutMs", 100));
    assertThat(text(rack.call(name, "{}"), Verdict.TIMEOUT)).contains("100 ms");
    assertThat(rack.failure("\nnull.x;")).contains("line 2: TypeError");
  }

  @Test
  void closingCancelsARunningScript() {
    String name = rack.register("for (;;) {}");
    CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(rack::close);
    assertThat(rack.call(name, "{}").verdict()).isEqualTo(Verdict.CANCELLED);
  }

  @Test
  void heapLimitThatCannotBeKeptIsRefused() {
    assertThatIllegalStateException()
        .isThrownBy(() -> JavaScriptTarget.builder().inProcess().heapMebibytes(64));
    assertThatIllegalStateException()
        .isThrownBy(() -> JavaScriptTarget.builder().heapMebibytes(64).inProcess());
  }
}
