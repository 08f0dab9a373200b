package dev.toolrack.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import dev.toolrack.DefinitionException;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.json.JsonException;
import dev.toolrack.sandbox.Frame.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Checks and runs the scripts of one language, and turns whatever happens to them into a verdict.
 * It does all the work of a {@link dev.toolrack.Target} whose configuration is {@code code} and
 * {@code timeoutMs}. Thread-safe.
 */
@SuppressWarnings("JdkObsolete") // In process, another thread writes the StringBuffer.
public final class Sandbox {
  /** Parsing takes milliseconds; this only stops a parser that hostile code has sent astray. */
  private static final Duration CHECK_LIMIT = Duration.ofSeconds(30);

  private static final int MAX_DESCRIPTION_BYTES = 1 << 20;
  private static final int MAX_PRINTED_CHARS = 2000;

  private final SandboxSettings settings;
  private final Runner runner;

  /** Scripts' calls run on these. Each ends when it has been idle for a second. */
  private final Executor callThreads =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), Sandbox::callThread);

  /**
   * On a thread that makes a script's call, that script's turn. A script that the call leads to
   * runs in this turn. If it queued for its own, all turns could be held by scripts that wait for
   * it.
   */
  @SuppressWarnings("ThreadLocalUsage") // A turn means nothing to another sandbox.
  private final ThreadLocal<@Nullable Semaphore> loan = new ThreadLocal<>();

  private Sandbox(Runner runner, SandboxSettings settings) {
    this.settings = settings;
    this.runner = runner;
    runner.warm();
  }

  /** Returns a sandbox, whose {@code minWorkers} are starting in the background. */
  public static Sandbox open(Language language, SandboxSettings settings) {
    return new Sandbox(new WorkerRunner(language, settings), settings);
  }

  /** Returns one that starts no process, and so cannot limit a script's memory. */
  public static Sandbox inProcess(
      String type, Supplier<Interpreter> interpreter, SandboxSettings settings) {
    return new Sandbox(new ThreadRunner(type, interpreter, settings), settings);
  }

  /** Checks a tool's configuration, has a worker parse its code, and returns what runs it. */
  public ToolHandler bind(Tool tool, boolean canCallTools) {
    Configuration configuration = Configuration.of(tool);
    configuration.allowOnly(
        canCallTools
            ? new String[] {"code", "timeoutMs", "tools"}
            : new String[] {"code", "timeoutMs"});
    Kind kind = configuration.strings("tools").isEmpty() ? Kind.RUN : Kind.START;
    String code = configuration.string("code");
    int timeoutMs =
        configuration
            .optionalInt("timeoutMs", 1, (int) settings.maxTimeout().toMillis())
            .orElse((int) settings.timeout().toMillis());
    Frame reply = askForHost(new ScriptJob(Kind.CHECK, code, "", 0, CHECK_LIMIT));
    return switch (reply.kind()) {
      case DONE -> call -> run(kind, code, Duration.ofMillis(timeoutMs), call);
      case FAILED -> throw configuration.refuse("code", reply.text());
      default ->
          throw configuration.refuse(
              "code", "cannot be parsed within " + reply.text() + ". Make it smaller.");
    };
  }

  /**
   * Returns the JSON of {@link Interpreter.Session#describe}, which runs under a script's limits.
   *
   * @throws DefinitionException if the script cannot be described
   */
  public String describe(String code, String options) {
    Frame reply =
        askForHost(
            new ScriptJob(Kind.DESCRIBE, code, options, MAX_DESCRIPTION_BYTES, settings.timeout()));
    return switch (reply.kind()) {
      case DONE -> reply.text();
      case FAILED -> throw new DefinitionException(reply.text());
      default ->
          throw new DefinitionException(
              "cannot be loaded and described within "
                  + reply.text()
                  + ". Do the work inside main.");
    };
  }

  private Frame askForHost(ScriptJob request) {
    try {
      return runner.ask(request, new Requester(null, loan.get(), null), new StringBuffer());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ToolException(Verdict.CANCELLED, "Checking the script was interrupted.");
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private ToolResult run(Kind kind, String code, Duration timeout, ToolCall call)
      throws IOException, InterruptedException {
    // argumentsJson() spells out 1e20, and so would make a quantity look like a large id.
    JsonNode tree = call.arguments();
    String arguments = hasExponent(tree) ? tree.toString() : call.argumentsJson();
    return run(
        new ScriptJob(kind, code, arguments, call.limits().maxResultBytes(), timeout),
        call,
        new StringBuffer());
  }

  private static boolean hasExponent(JsonNode value) {
    for (JsonNode child : value) {
      if (hasExponent(child)) {
        return true;
      }
    }
    return value.isBigDecimal() && value.decimalValue().scale() < 0;
  }

  /**
   * Runs a model's own code, which may call tools. The model is its author, so it reads what that
   * prints.
   */
  public ToolResult runForModel(String code, ToolCall call)
      throws IOException, InterruptedException {
    StringBuffer output = new StringBuffer();
    ToolResult result =
        run(
            new ScriptJob(
                Kind.START, code, "{}", call.limits().maxResultBytes(), settings.timeout()),
            call,
            output);
    String printed = output.toString().stripTrailing();
    return printed.isEmpty()
        ? result
        : result.withNote(
            "Printed:\n"
                + (printed.length() > MAX_PRINTED_CHARS
                    ? printed.substring(0, MAX_PRINTED_CHARS) + " [cut; return it instead]"
                    : printed));
  }

  private ToolResult run(ScriptJob job, ToolCall call, StringBuffer output)
      throws IOException, InterruptedException {
    ScriptCalls tools =
        job.kind() == Kind.START
            ? new ScriptCalls(call, callThreads, lending(new Semaphore(1)))
            : null;
    try {
      ToolResult result = resultOf(runner.ask(job, new Requester(call, loan.get(), tools), output));
      if (tools == null) {
        return result;
      }
      tools.finish();
      return tools.withUnreadPages(result);
    } finally {
      if (tools != null) {
        tools.cancel();
      }
      if (!output.isEmpty()) {
        call.diagnostic(output.toString().stripTrailing());
      }
    }
  }

  private UnaryOperator<Callable<ScriptCalls.Ended>> lending(Semaphore turn) {
    return task ->
        () -> {
          loan.set(turn);
          try {
            return task.call();
          } finally {
            loan.remove();
          }
        };
  }

  private static Thread callThread(Runnable task) {
    Thread thread = new Thread(null, task, "toolrack-script-call", 0, false);
    thread.setDaemon(true);
    return thread;
  }

  private static ToolResult resultOf(Frame reply) {
    return switch (reply.kind()) {
      case DONE -> result(reply.text());
      case TOO_LARGE ->
          ToolResult.error(
              Verdict.LIMIT_EXCEEDED, "The script's result is over " + reply.text() + ".");
      case TIMED_OUT -> stopped(Verdict.TIMEOUT, reply);
      case OUT_OF_MEMORY -> stopped(Verdict.LIMIT_EXCEEDED, reply);
      default -> ToolResult.error(Verdict.FAILED, reply.text());
    };
  }

  private static ToolResult stopped(Verdict verdict, Frame reply) {
    return ToolResult.error(
        verdict, "The script was stopped at its limit of " + reply.text() + ".");
  }

  private static ToolResult result(String json) {
    try {
      return ToolResult.json(json);
    } catch (JsonException e) {
      return ToolResult.error(
          e.isLimitExceeded() ? Verdict.LIMIT_EXCEEDED : Verdict.FAILED,
          "The script's result is " + e.summary() + ".");
    }
  }

  /** Kills every worker and returns once they are gone. */
  public void close() {
    runner.close();
  }
}
