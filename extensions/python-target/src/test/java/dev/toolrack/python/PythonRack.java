package dev.toolrack.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.script.ScriptSource;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One rack with one worker for every test, since a worker is slow to start. Each call so meets
 * whatever the last one left behind. The worker ends with this JVM.
 */
final class PythonRack {
  static final PythonTarget TARGET =
      PythonTarget.builder().maxWorkers(1).timeout(Duration.ofMinutes(1)).build();
  static final Toolrack RACK = Toolrack.builder().target(TARGET).build();

  private static final InputSchema ANY_ARGUMENTS =
      InputSchema.fromJson("{\"type\":\"object\",\"additionalProperties\":true}");
  private static final AtomicInteger NAMES = new AtomicInteger();

  private PythonRack() {}

  static ToolResult run(String code, String arguments) {
    String name = "script_" + NAMES.incrementAndGet();
    Tool.Builder tool = Tool.builder(name).inputSchema(ANY_ARGUMENTS);
    RACK.tools().register(tool.target("python", Map.of("code", code)).build());
    return RACK.view().call(name, arguments);
  }

  /** Runs the body of a main without parameters. Its first line is line 2. */
  static ToolResult run(String body) {
    return run("def main():\n" + body.indent(4), "{}");
  }

  static String text(ToolResult result, Verdict expected) {
    assertThat(result.verdict()).as(result.text()).isEqualTo(expected);
    return result.text();
  }

  static Tool toolOf(String code) {
    return TARGET.connector(ScriptSource.of("tool.py", code)).tools().get(0);
  }
}
