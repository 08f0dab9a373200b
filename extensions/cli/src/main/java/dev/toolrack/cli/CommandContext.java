package dev.toolrack.cli;

import dev.toolrack.Caller;
import dev.toolrack.Connector;
import dev.toolrack.Rack;
import dev.toolrack.Target;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Tools;
import dev.toolrack.Toolset;
import dev.toolrack.Toolsets;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.mcptarget.McpTarget;
import dev.toolrack.oauth.OAuth;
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
  private @Nullable String tenant;
  private @Nullable OAuth oauth;
  private @Nullable McpTarget mcp;
  private @Nullable LocalCommands commands;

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

  /** Has the command act in one tenant. */
  void actIn(String id) {
    tenant = id;
  }

  /** Returns what the command acts on: the rack, or the tenant of {@code --tenant}. */
  Rack rack() {
    return tenant == null ? wholeRack() : wholeRack().tenant(tenant);
  }

  Toolrack wholeRack() {
    return rack != null ? rack : open(null, List.of());
  }

  /** Refuses {@code --tenant}, for a command that would otherwise reach further than was meant. */
  void refuseTenant(String why) {
    if (tenant != null) {
      throw new WrongUsage(why + " Leave out --tenant.");
    }
  }

  /** Returns what a suggested command needs to act where this one does. */
  String tenantOption() {
    return rack() instanceof Tenant own ? " --tenant " + own.id() : "";
  }

  /** Returns whether the secret that a tool names is set where this command acts. */
  boolean suppliesSecret(String tool, String secret) {
    boolean perTenant = rack().secrets().perTenant().containsKey(secret);
    return rack() instanceof Tenant own ? perTenant || own.ownsTool(tool) : !perTenant;
  }

  /** Opens the rack, and has its log pruned if that is given a size. */
  Toolrack open(@Nullable Long maxLogRecords, List<String> ignoredArguments) {
    HttpTarget http = http().build();
    Toolrack.Builder builder =
        Toolrack.builder().ignoreArguments(ignoredArguments.toArray(String[]::new));
    builder.tenantLimits(TenantLimitsVariable.read(shell));
    telemetry = Telemetry.of(shell.environment());
    if (telemetry != null) {
      builder.listener(telemetry.listener());
    }
    builder.store(new Home(shell).open(maxLogRecords));
    // No target starts a worker or an HTTP client before a tool needs it.
    builder.target(http);
    mcp = McpTarget.create(http);
    commands = new LocalCommands(new Home(shell).commands(), mcp);
    commands.allowAll();
    builder.target(mcp).interceptor(commands.beforeEachCall());
    oauth = OAuth.create(http, CommandContext::person);
    builder.secretType(oauth);
    for (ScriptTarget target : List.of(JavaScriptTarget.create(), PythonTarget.create())) {
      scripts.put(target.type(), target);
      builder.target(target);
    }
    Toolrack opened = builder.build();
    rack = opened;
    return opened;
  }

  LocalCommands commands() {
    wholeRack();
    return Objects.requireNonNull(commands);
  }

  /** Deletes the commands of connectors that this command has removed. */
  void forgetCommands() {
    commands().keepOnly(wholeRack().connectors());
  }

  McpTarget mcp() {
    wholeRack();
    return Objects.requireNonNull(mcp);
  }

  OAuth oauth() {
    wholeRack();
    return Objects.requireNonNull(oauth);
  }

  /** Whoever signs in with a command is then signed in on stdio too. */
  private static Caller person(Caller caller) {
    return caller.id().equals(localCaller("stdio").id()) ? localCaller("cli") : caller;
  }

  /** Returns the caller of this id, or whoever runs this process, where the command acts. */
  Caller user(@Nullable String id) {
    return (id == null ? localCaller("cli") : Caller.of(id)).inTenant(tenant);
  }

  /** Returns the settings for any HTTP request that a command makes. */
  HttpTarget.Builder http() {
    try {
      return HttpTarget.builder().proxyFromEnvironment(shell.environment());
    } catch (IllegalArgumentException e) {
      throw new CommandException(String.valueOf(e.getMessage()));
    }
  }

  /** Returns the settings for a download, which keeps to a tenant's limits. */
  HttpTarget.Builder download() {
    if (tenant == null) {
      return http();
    }
    try (HttpTarget http = http().build()) {
      checkAllowed(http);
    }
    return http().within(wholeRack().tenant(tenant).limits());
  }

  /** The rack refuses such tools too, but only after something was downloaded or run. */
  private void checkAllowed(Target target) {
    if (rack() instanceof Tenant own && !own.limits().allows(target)) {
      throw new CommandException(
          TenantLimitsVariable.NAME
              + " does not allow a tenant tools of type "
              + target.type()
              + ".");
    }
  }

  /** Returns the script targets of the rack, once that is open. */
  Collection<ScriptTarget> scriptTargets() {
    return scripts.values();
  }

  /** Returns the connector for a script, which may take a worker to describe. */
  Connector connectorFor(ScriptSource source) {
    wholeRack();
    ScriptTarget target = Objects.requireNonNull(scripts.get(source.type()));
    checkAllowed(target);
    return target.connector(source);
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
