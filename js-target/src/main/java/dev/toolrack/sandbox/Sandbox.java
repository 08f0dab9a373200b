package dev.toolrack.sandbox;

import dev.toolrack.Configuration;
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
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;

/**
 * Checks and runs the scripts of one language, and turns whatever happens to them into a verdict.
 * It does all the work of a {@link dev.toolrack.Target} whose configuration is {@code code} and
 * {@code timeoutMs}. Thread-safe.
 */
public final class Sandbox {
  /** Parsing takes milliseconds; this only stops a parser that hostile code has sent astray. */
  private static final Duration CHECK_LIMIT = Duration.ofSeconds(30);

  private final SandboxSettings settings;
  private final WorkerPool pool;

  private Sandbox(Language language, SandboxSettings settings) {
    this.settings = settings;
    this.pool = new WorkerPool(language, settings);
  }

  /** Returns a sandbox, whose {@code minWorkers} are starting in the background. */
  public static Sandbox open(Language language, SandboxSettings settings) {
    Sandbox sandbox = new Sandbox(language, settings);
    sandbox.pool.warm();
    return sandbox;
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
    check(code, configuration);
    return call -> run(code, Duration.ofMillis(timeoutMs), call);
  }

  private void check(String code, Configuration configuration) {
    try {
      Worker worker = readyWorker(UnaryOperator.identity());
      Frame reply;
      try {
        reply = worker.ask(Frame.of(Kind.CHECK, code), CHECK_LIMIT, 0, new StringBuilder());
      } finally {
        pool.release(worker);
      }
      if (reply.kind() != Kind.DONE) {
        throw configuration.refuse("code", reply.text());
      }
    } catch (TimeoutException e) {
      throw configuration.refuse("code", "takes too long to parse. Make it simpler.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ToolException(Verdict.CANCELLED, "Checking the script was interrupted.");
    } catch (IOException e) {
      if (e instanceof WorkerDiedException died && died.ranOutOfMemory()) {
        throw configuration.refuse(
            "code", "cannot be parsed within " + heap() + ". Make it smaller.");
      }
      cancelIfClosed();
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private ToolResult run(String code, Duration timeout, ToolCall call)
      throws IOException, InterruptedException {
    long maxBytes = call.limits().maxResultBytes();
    // Not argumentsJson(), which spells out 1e20 and so makes a quantity look like a large id.
    String arguments = call.arguments().toString();
    Frame request = Frame.of(Kind.RUN, code, arguments, Long.toString(maxBytes));
    StringBuilder output = new StringBuilder();
    Duration limit = timeout;
    Worker worker = readyWorker(call::timeout);
    try {
      // The script's clock starts here, after any queueing and start-up.
      limit = call.timeout(timeout);
      Frame reply = worker.ask(request, limit, maxBytes, output);
      return switch (reply.kind()) {
        case DONE -> result(reply.text());
        case TOO_LARGE ->
            ToolResult.error(
                Verdict.LIMIT_EXCEEDED, "The script's result is over " + maxBytes + " bytes.");
        default -> ToolResult.error(Verdict.FAILED, reply.text());
      };
    } catch (TimeoutException e) {
      return ToolResult.error(
          Verdict.TIMEOUT, "The script was stopped at its limit of " + limit.toMillis() + " ms.");
    } catch (WorkerDiedException e) {
      if (e.ranOutOfMemory()) {
        return ToolResult.error(
            Verdict.LIMIT_EXCEEDED, "The script was stopped at its limit of " + heap() + ".");
      }
      cancelIfClosed();
      throw e;
    } finally {
      pool.release(worker);
      if (!output.isEmpty()) {
        call.diagnostic(output.toString().stripTrailing());
      }
    }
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

  /**
   * Takes a worker whose session is open. One may have ended since its last call, through no fault
   * of this caller, who then gets the next.
   */
  private Worker readyWorker(UnaryOperator<Duration> patience)
      throws IOException, InterruptedException {
    while (true) {
      Worker worker = acquire(patience);
      boolean ready = false;
      try {
        worker.awaitReady(patience.apply(WorkerPool.START_LIMIT));
        ready = true;
        return worker;
      } catch (TimeoutException e) {
        throw late();
      } catch (WorkerDiedException e) {
        // This cannot go on for ever: a new worker is ready before it is lent.
      } finally {
        if (!ready) {
          pool.release(worker);
        }
      }
    }
  }

  private Worker acquire(UnaryOperator<Duration> patience)
      throws IOException, InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    try {
      return pool.acquire(patience).orElseThrow(this::busy);
    } catch (TimeoutException e) {
      throw late();
    } catch (IOException e) {
      cancelIfClosed();
      throw e;
    }
  }

  private ToolException busy() {
    return new ToolException(
        Verdict.LIMIT_EXCEEDED,
        "Too many scripts are running (the limit is %s). Try again shortly."
            .formatted(settings.maxWorkers()));
  }

  private static ToolException late() {
    return new ToolException(Verdict.TIMEOUT, "Time ran out before the script could start.");
  }

  private void cancelIfClosed() {
    if (pool.isClosed()) {
      throw new ToolException(Verdict.CANCELLED, "The script's target has been closed.");
    }
  }

  private String heap() {
    return settings.heapMebibytes() + " MiB of memory";
  }

  /** Kills every worker and returns once they are gone. */
  public void close() {
    pool.close();
  }
}
