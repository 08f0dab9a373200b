package dev.toolrack.sandbox;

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
import java.util.function.Supplier;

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

  private final SandboxSettings settings;
  private final Runner runner;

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
  public ToolHandler bind(Tool tool) {
    Configuration configuration = Configuration.of(tool);
    configuration.allowOnly("code", "timeoutMs");
    String code = configuration.string("code");
    int timeoutMs =
        configuration
            .optionalInt("timeoutMs", 1, (int) settings.maxTimeout().toMillis())
            .orElse((int) settings.timeout().toMillis());
    Frame reply = askForHost(new ScriptJob(Kind.CHECK, code, "", 0, CHECK_LIMIT));
    return switch (reply.kind()) {
      case DONE -> call -> run(code, Duration.ofMillis(timeoutMs), call);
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
      return runner.ask(request, Requester.HOST, new StringBuffer());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ToolException(Verdict.CANCELLED, "Checking the script was interrupted.");
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private ToolResult run(String code, Duration timeout, ToolCall call)
      throws IOException, InterruptedException {
    // Not argumentsJson(), which spells out 1e20 and so makes a quantity look like a large id.
    String arguments = call.arguments().toString();
    ScriptJob request =
        new ScriptJob(Kind.RUN, code, arguments, call.limits().maxResultBytes(), timeout);
    StringBuffer output = new StringBuffer();
    try {
      Frame reply = runner.ask(request, new Requester(call), output);
      return switch (reply.kind()) {
        case DONE -> result(reply.text());
        case TOO_LARGE ->
            ToolResult.error(
                Verdict.LIMIT_EXCEEDED, "The script's result is over " + reply.text() + ".");
        case TIMED_OUT -> stopped(Verdict.TIMEOUT, reply);
        case OUT_OF_MEMORY -> stopped(Verdict.LIMIT_EXCEEDED, reply);
        default -> ToolResult.error(Verdict.FAILED, reply.text());
      };
    } finally {
      if (!output.isEmpty()) {
        call.diagnostic(output.toString().stripTrailing());
      }
    }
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
