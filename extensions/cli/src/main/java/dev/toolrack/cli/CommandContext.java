package dev.toolrack.cli;

import dev.toolrack.Caller;
import dev.toolrack.Connector;
import dev.toolrack.Tool;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Tools;
import dev.toolrack.Toolset;
import dev.toolrack.Toolsets;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.python.PythonTarget;
import dev.toolrack.script.ScriptSource;
import dev.toolrack.script.ScriptTarget;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What one command works with. The rack is opened when it is first asked for. */
final class CommandContext implements AutoCloseable {
  /** Longer than a server takes to drain. */
  private static final long PATIENCE_SECONDS = 45;

  private final Shell shell;
  private final Output out;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Map<String, ScriptTarget> scripts = new HashMap<>();
  private @Nullable Toolrack rack;
  private @Nullable Telemetry telemetry;

  CommandContext(Shell shell, boolean json) {
    this.shell = shell;
    this.out = new Output(shell, json);
  }

  Shell shell() {
    return shell;
  }

  Output out() {
    return out;
  }

  Toolrack rack() {
    return rack != null ? rack : open(null, List.of());
  }

  /** Opens the rack, and has its log pruned if that is given a size. */
  Toolrack open(@Nullable Long maxLogRecords, List<String> ignoredArguments) {
    HttpTarget http = http().build();
    Toolrack.Builder builder =
        Toolrack.builder().ignoreArguments(ignoredArguments.toArray(String[]::new));
    telemetry = Telemetry.of(shell.environment());
    if (telemetry != null) {
      builder.listener(telemetry.listener());
    }
    builder.store(new Home(shell).open(maxLogRecords));
    // No target starts a worker or an HTTP client before a tool needs it.
    builder.target(http);
    for (ScriptTarget target : List.of(JavaScriptTarget.create(), PythonTarget.create())) {
      scripts.put(target.type(), target);
      builder.target(target);
    }
    Toolrack opened = builder.build();
    rack = opened;
    return opened;
  }

  /** Returns the settings for any HTTP request that a command makes. */
  HttpTarget.Builder http() {
    try {
      return HttpTarget.builder().proxyFromEnvironment(shell.environment());
    } catch (IllegalArgumentException e) {
      throw new CommandException(String.valueOf(e.getMessage()));
    }
  }

  /** Returns the script targets of the rack, once that is open. */
  Collection<ScriptTarget> scriptTargets() {
    return scripts.values();
  }

  /** Returns the connector for a script, which may take a worker to describe. */
  Connector connectorFor(ScriptSource source) {
    rack();
    return Objects.requireNonNull(scripts.get(source.type())).connector(source);
  }

  Tool tool(String name) {
    Tools tools = rack().tools();
    return tools
        .get(name)
        .orElseThrow(
            () ->
                CommandException.unknown(
                    "tool", name, tools.list().stream().map(Tool::name).toList()));
  }

  Toolset toolset(String name) {
    Toolsets toolsets = rack().toolsets();
    return toolsets
        .get(name)
        .orElseThrow(
            () ->
                CommandException.unknown(
                    "toolset", name, toolsets.list().stream().map(Toolset::name).toList()));
  }

  List<String> slugs() {
    return rack().connectors().list().stream().map(Connector::slug).toList();
  }

  /** Returns the view of a toolset, which must exist, or of every tool. */
  ToolView view(@Nullable String toolset) {
    return toolset == null ? rack().view() : rack().view(toolset(toolset).name());
  }

  /** Names whoever runs this process, for the log. No API key's name has a colon. */
  static Caller localCaller(String through) {
    return Caller.of(through + ":" + System.getProperty("user.name"));
  }

  /** Has Ctrl-C or SIGTERM interrupt this thread and wait for it, so that its calls are logged. */
  void finishOnSignal() {
    Thread command = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> interruptAndWait(command)));
  }

  private void interruptAndWait(Thread command) {
    try {
      if (closed.getCount() > 0) {
        command.interrupt();
        if (!closed.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
          out.warn("stopped before the last calls were logged.");
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    Thread.interrupted(); // It has done its job, and must not cut the writing of the log short.
    try {
      if (rack != null) {
        rack.close();
      }
    } finally {
      if (telemetry != null) {
        telemetry.close();
      }
      closed.countDown();
    }
  }
}
