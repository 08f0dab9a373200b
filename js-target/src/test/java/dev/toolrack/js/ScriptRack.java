package dev.toolrack.js;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A rack with one worker, so that each call meets whatever the last one left behind. */
final class ScriptRack implements AutoCloseable {
  private static final InputSchema ANY_ARGUMENTS =
      InputSchema.fromJson("{\"type\":\"object\",\"additionalProperties\":true}");

  private final AtomicInteger names = new AtomicInteger();
  private final Toolrack rack;

  ScriptRack() {
    this(JavaScriptTarget.builder());
  }

  ScriptRack(JavaScriptTarget.Builder target) {
    rack =
        Toolrack.builder()
            .target(target.maxWorkers(1).timeout(Duration.ofMinutes(1)).build())
            .build();
  }

  String register(Consumer<ObjectNode> configure) {
    String name = "script_" + names.incrementAndGet();
    ObjectNode script = JsonNodeFactory.instance.objectNode();
    configure.accept(script);
    Tool.Builder tool = Tool.builder(name).description("A script.").inputSchema(ANY_ARGUMENTS);
    rack.tools().register(tool.target("javascript", script).build());
    return name;
  }

  String register(String code) {
    return register(script -> script.put("code", code));
  }

  ToolResult call(String name, String arguments) {
    return rack.view().call(name, arguments);
  }

  ToolResult run(String code) {
    return run(code, "{}");
  }

  ToolResult run(String code, String arguments) {
    return call(register(code), arguments);
  }

  String answer(String code) {
    return answer(code, "{}");
  }

  String answer(String code, String arguments) {
    return text(run(code, arguments), Verdict.OK);
  }

  String failure(String code) {
    return text(run(code), Verdict.FAILED);
  }

  static String text(ToolResult result, Verdict expected) {
    assertThat(result.verdict()).as(result.text()).isEqualTo(expected);
    return result.text();
  }

  @Override
  public void close() {
    rack.close();
  }
}
