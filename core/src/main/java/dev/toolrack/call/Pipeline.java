package dev.toolrack.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Execution;
import dev.toolrack.Interceptor;
import dev.toolrack.Limits;
import dev.toolrack.StoreException;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolOverride;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.binding.UnwritableResult;
import dev.toolrack.catalog.CatalogEntry;
import dev.toolrack.catalog.OfferedTool;
import dev.toolrack.json.Json;
import dev.toolrack.text.Text;
import dev.toolrack.text.Warnings;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a call: resolve, parse, repair and validate, intercept, await approval, handle, redact,
 * check the output, log. Each step ends the call early with a {@link ToolException}.
 */
public final class Pipeline {

  private final CallSettings settings;
  private final AnswerBudget answers;
  private final Listeners listeners;
  private final CursorSeal cursors;
  private final RateLimits rates = new RateLimits(System::nanoTime);

  /** Starts at random, so that racks which share a log do not share ids. */
  private final AtomicLong sequence =
      new AtomicLong(UUID.randomUUID().getLeastSignificantBits() & ((1L << 61) - 1));

  /** Makes the one pipeline of a rack. */
  public Pipeline(CallSettings settings) {
    this.settings = settings;
    this.answers = new AnswerBudget(settings.limits().maxHeldResultBytes());
    this.listeners = new Listeners(settings.listeners());
    this.cursors = new CursorSeal(settings.store());
  }

  public CallSettings settings() {
    return settings;
  }

  /** Answers a call whose tenant cannot be read from the store. */
  public static ToolResult unloadable(StoreException cause) {
    Warnings.log("A tenant could not be loaded, so its call was refused", cause);
    return ToolResult.error(
        Verdict.FAILED,
        "The host cannot read its tools at the moment, so nothing was run. Try again shortly.");
  }

  /** Returns a version 7 UUID whose low bits count this rack's calls, so that ids sort by start. */
  String nextId(long millis) {
    return new UUID((millis << 16) | 0x7000, Long.MIN_VALUE | sequence.incrementAndGet())
        .toString();
  }

  CursorSeal cursors() {
    return cursors;
  }

  /** Makes a call, and logs it. */
  public ToolResult call(CallContext context, Route route, String name, String json) {
    CallState state;
    try {
      state = begin(context, route, name);
    } catch (StoreException e) {
      return unloadable(e);
    }
    listeners.started(state);
    ToolResult result = refusalIfLogIsFull(state);
    if (result == null) {
      long size = json.getBytes(UTF_8).length;
      result = markIfInner(state, state.withWrites(run(state, json, size)));
      Frozen earlier = state.isRepeat() ? state.approval() : null;
      result =
          result.withExecution(
              earlier == null ? state.executionId() : earlier.executionId(), state.diagnostics());
      if (earlier == null) {
        log(state, json, size, result);
      }
    }
    InnerCalls outer = route.outer();
    if (outer != null) {
      outer.ended(state, json, result);
    }
    listeners.ended(state, result);
    return result;
  }

  /** Tells the host that the tool itself has run, so that repeating the call would run it again. */
  private static ToolResult markIfInner(CallState state, ToolResult result) {
    String awaited = result.approvalId().orElse(null);
    if (awaited == null) {
      return result;
    }
    Frozen own = state.approval();
    return own != null && own.id().equals(awaited)
        ? result
        : result.withMetadata("innerCall", true);
  }

  /** Nothing runs, so interceptors, listeners and the log do not hear of it. */
  public ToolResult dryRun(CallContext context, String name, String json) {
    CallState state = begin(context, Route.DIRECT, name);
    state.dry();
    try {
      OfferedTool tool = state.requireTool();
      ToolCall call = accept(state, tool, json, json.getBytes(UTF_8).length);
      return ResultChecks.redact(state, tool.entry().handler().dryRun(call));
    } catch (RuntimeException failure) {
      return ResultChecks.redactError(state, Failures.toResult(state, failure));
    } finally {
      state.end();
    }
  }

  /**
   * Checks the arguments of one of the rack's own tools, and hands them on. The tool is only a way
   * to others, so it has no record of its own.
   */
  public ToolResult serve(
      CallContext context,
      OfferedTool builtIn,
      String json,
      Function<ObjectNode, ToolResult> work) {
    CallState state = begin(context, Route.to(builtIn), builtIn.entry().name());
    try {
      return work.apply(accept(state, builtIn, json, json.getBytes(UTF_8).length).arguments());
    } catch (ToolException | StoreException failure) {
      return ResultChecks.redactError(state, Failures.toResult(state, failure));
    }
  }

  /** Runs the host's own work as if it were a tool of the catalog's. */
  public ToolResult runAsTool(CallContext context, ToolHandler work) {
    OfferedTool tool = CatalogEntry.builtIn(Tool.builder("host").build(), work);
    CallState state = begin(context, Route.to(tool), tool.entry().name());
    state.belongsToCatalog();
    ToolResult result;
    try {
      result = ResultChecks.redact(state, work.handle(accept(state, tool, "{}", 2)));
    } catch (Exception failure) {
      result = ResultChecks.redactError(state, Failures.toResult(state, failure));
    } finally {
      state.end();
    }
    return result.withExecution(state.executionId(), state.diagnostics());
  }

  private CallState begin(CallContext context, Route route, String name) {
    return new CallState(
        this::nextId, settings, answers, context.catalog().openSnapshot(), context, route, name);
  }

  private ValidCall accept(CallState state, OfferedTool tool, String json, long size) {
    return ArgumentChecks.accept(new ClientArguments(state, tool, json, this), size);
  }

  /** A call that cannot be logged must not run, and has no record. */
  private @Nullable ToolResult refusalIfLogIsFull(CallState state) {
    try {
      if (settings.store().awaitLogRoom(state.context().timeout())) {
        return null;
      }
    } catch (InterruptedException e) {
      return Failures.cancelled();
    } catch (RuntimeException e) {
      Failures.report(state, "the store cannot take the record of a call", e);
    }
    return ToolResult.error(
        Verdict.LIMIT_EXCEEDED,
        "The host cannot log calls at the moment, so nothing was run. Try again shortly.");
  }

  private ToolResult run(CallState state, String json, long size) {
    try {
      OfferedTool tool = state.requireTool();
      ToolResult tooSoon = rates.refusal(state);
      if (tooSoon != null) {
        return tooSoon;
      }
      ClientArguments client = new ClientArguments(state, tool, json, this);
      ToolCall call = ArgumentChecks.accept(client, size);
      ToolResult result =
          proceed(
              client, state.route().builtIn() == null ? 0 : settings.interceptors().size(), call);
      // An override's filter comes last, so that no interceptor's own result gets round it.
      ToolOverride override = tool.override();
      return override == null
          ? result
          : ResultChecks.filter(call, override.response().orElse(null), result);
    } catch (Throwable failure) {
      return ResultChecks.redactError(state, Failures.toResult(state, failure));
    } finally {
      state.end();
    }
  }

  /**
   * Runs the interceptor at an index or, after the last, the wait for any approval and then the
   * handler. Whoever called this sees only a result that is redacted and has passed the checks, and
   * the first one's is what leaves.
   */
  private ToolResult proceed(ClientArguments client, int index, ToolCall call) {
    CallState state = client.state();
    List<Interceptor> interceptors = settings.interceptors();
    try {
      String reason =
          index == interceptors.size() ? ApprovalGate.reasonFor(state, client.tool()) : null;
      ToolResult result;
      if (index < interceptors.size()) {
        result =
            written(
                requireNonNull(
                    interceptors
                        .get(index)
                        .intercept(call, next -> proceed(client, index + 1, next)),
                    "an interceptor returned null"));
      } else if (reason != null) {
        result =
            new ApprovalGate(client, call, reason)
                .pass(approved -> proceed(client, index + 1, approved));
      } else {
        result = handle(state, client.tool(), call);
      }
      return ResultChecks.accept(state, call, result);
    } catch (Throwable failure) {
      state.failedWith(failure);
      return ResultChecks.redactError(state, Failures.toResult(state, failure));
    }
  }

  private ToolResult written(ToolResult result) {
    try {
      return settings.rewriter().apply(result);
    } catch (RuntimeException e) {
      throw new UnwritableResult(e);
    }
  }

  private ToolResult handle(CallState state, OfferedTool tool, ToolCall call) throws Exception {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedException();
    }
    if (Duration.ZERO.equals(state.timeLeft())) {
      throw new ToolException(
          Verdict.TIMEOUT, "The caller's time limit passed before the tool ran.");
    }
    InnerCalls outer = state.route().outer();
    if (outer != null && call.tool().sideEffect().writes() && tool.entry().callees().isEmpty()) {
      outer.began(state, tool, state.clean(Json.write(call.clientArguments())));
    }
    state.running(true);
    try {
      ToolResult result =
          written(requireNonNull(tool.entry().handler().handle(call), "the handler returned null"));
      return ResultChecks.filter(call, call.tool().response().orElse(null), result);
    } finally {
      state.running(false);
    }
  }

  private void log(CallState state, String json, long size, ToolResult result) {
    Execution.Builder record =
        Execution.builder(state.executionId(), state.startedAt())
            .parentId(state.context().parentId())
            .tool(state.toolName().orElseGet(state::calledName))
            .toolset(state.context().toolset())
            .connector(state.connector().orElse(null))
            .caller(state.caller().id())
            .tenant(state.context().catalog().tenant())
            .verdict(result.verdict())
            .duration(state.elapsed())
            .argumentBytes(size)
            .resultBytes(result.size());
    Frozen approval = state.approval();
    if (approval != null) {
      record.approvalId(approval.id()).decidedBy(approval.decidedBy());
    }
    Limits limits = settings.limits();
    if (settings.logPayloads()) {
      record
          .arguments(size > limits.maxArgumentBytes() ? null : state.clean(json))
          .result(Text.cut(result.text(), limits.maxMessageChars()))
          .diagnostics(result.diagnostics().isEmpty() ? null : result.diagnostics());
    }
    try {
      settings.store().log(record.build());
    } catch (RuntimeException e) {
      Failures.report(state, "the store lost the record of a call", e);
    }
  }
}
