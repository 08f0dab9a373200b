package dev.toolrack.sandbox;

import dev.toolrack.Limits;
import dev.toolrack.Target;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;

/** A rack whose only target is the puppet language, built as a language module would build it. */
final class PuppetHost implements Target {
  static final Duration LONG = Duration.ofMinutes(2);

  private final Sandbox sandbox;
  private final Toolrack rack;
  private int tools;

  PuppetHost(int minWorkers, int maxWorkers, Duration maxWait, Duration idleTimeout) {
    this(
        Sandbox.open(
            Puppet.LANGUAGE,
            new SandboxSettings(
                LONG, LONG, 64, minWorkers, maxWorkers, maxWait, idleTimeout, null)),
        Limits.defaults());
  }

  PuppetHost(Sandbox sandbox, Limits limits) {
    this.sandbox = sandbox;
    rack = Toolrack.builder().target(this).limits(limits).build();
  }

  /** Runs one script as a host process of its own. */
  public static void main(String[] args) {
    new PuppetHost(0, 1, LONG, LONG).script(args[0]).get();
  }

  Supplier<ToolResult> script(String code) {
    return script(code, LONG);
  }

  Supplier<ToolResult> script(String code, Duration timeout) {
    String name = "script_" + ++tools;
    Map<String, ?> script = Map.of("code", code, "timeoutMs", timeout.toMillis());
    rack.tools()
        .register(Tool.builder(name).description("A script.").target(type(), script).build());
    ToolView view = rack.view();
    return () -> view.call(name, "{}");
  }

  Toolrack rack() {
    return rack;
  }

  @Override
  public String type() {
    return Puppet.LANGUAGE.type();
  }

  @Override
  public ToolHandler bind(Tool tool) {
    return sandbox.bind(tool, false);
  }

  @Override
  public void close() {
    sandbox.close();
  }
}
