package dev.toolrack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.plain.PlainReader;
import dev.toolrack.redaction.Redactor;
import dev.toolrack.schema.CompiledSchema;
import dev.toolrack.schema.TooCostlyException;
import dev.toolrack.text.Text;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a call: resolve, parse, repair and validate, intercept, handle, redact, check the output,
 * log. Each step ends the call early with a {@link ToolException}.
 */
final class Pipeline {
  /** As a tree, a result takes as much memory as this many results do as text. */
  private static final int TREE_WEIGHT = 4;

  private static final Duration TREE_PATIENCE = Duration.ofSeconds(30);

  private final Catalog catalog;
  private final Settings settings;
  private final Limits limits;
  private final AnswerBudget answers;
  private final ToolHandler chain;

  /** Starts at random, so that racks which share a log do not share ids. */
  private final AtomicLong sequence =
      new AtomicLong(UUID.randomUUID().getLeastSignificantBits() & ((1L << 61) - 1));

  Pipeline(Catalog catalog, Settings settings) {
    this.catalog = catalog;
    this.settings = settings;
    this.limits = settings.limits();
    this.answers = new AnswerBudget(limits.maxHeldResultBytes());
    ToolHandler inner = call -> settle(this::handle, call);
    for (int i = settings.interceptors().size() - 1; i >= 0; i--) {
      Interceptor interceptor = settings.interceptors().get(i);
      ToolHandler next = inner;
      inner = call -> settle(c -> interceptor.intercept(c, next), call);
    }
    this.chain = inner;
  }

  ToolResult call(CallContext context, String name, String json) {
    Snapshot snapshot = catalog.openSnapshot();
    Attempt attempt = new Attempt(sequence.incrementAndGet(), settings, answers, snapshot, context);
    ToolResult refusal = awaitLogRoom(attempt);
    if (refusal != null) {
      return refusal;
    }
    long size = json.getBytes(UTF_8).length;
    Offer offer = snapshot.resolve(context.toolset(), name);
    ToolResult result;
    try {
      if (offer == null) {
        String called = attempt.clean(name);
        throw new ToolException(
            Verdict.UNKNOWN_TOOL, Messages.unknownTool(called, snapshot.list(context.toolset())));
      }
      if (!snapshot.isEnabled(offer.installed())) {
        throw new ToolException(Verdict.DISABLED, Messages.disabled(name));
      }
      CompiledSchema schema = offer.installed().tool().argumentRules();
      CompiledSchema.Prepared arguments = prepare(schema, offer, parse(json, size, schema));
      result = chain.handle(new ToolCall(attempt, offer, arguments));
    } catch (Throwable failure) {
      result = redactError(attempt, toResult(attempt, name, failure));
    } finally {
      attempt.end();
    }
    result =
        new ToolResult(result.verdict(), result.content(), attempt.id(), attempt.diagnostics());
    log(attempt, offer, name, json, size, result);
    return result;
  }

  /** Returns null if the call can be logged. If it cannot, it must not run, and has no record. */
  private @Nullable ToolResult awaitLogRoom(Attempt attempt) {
    try {
      return settings.store().awaitLogRoom(attempt.context().timeout())
          ? null
          : ToolResult.error(
              Verdict.LIMIT_EXCEEDED,
              "The host cannot log calls at the moment, so nothing was run. Try again shortly.");
    } catch (InterruptedException e) {
      return cancelled();
    }
  }

  private static ToolResult cancelled() {
    Thread.currentThread().interrupt();
    return ToolResult.error(Verdict.CANCELLED, "The call was cancelled.");
  }

  private JsonNode parse(String json, long size, CompiledSchema schema) {
    if (size > limits.maxArgumentBytes()) {
      throw new ToolException(
          Verdict.LIMIT_EXCEEDED,
          "The arguments are over the limit of " + limits.maxArgumentBytes() + " bytes.");
    }
    if (settings.repair() && json.isBlank()) {
      return JsonNodeFactory.instance.objectNode();
    }
    try {
      JsonNode plain = PlainReader.read(json, limits.maxArgumentDepth(), schema.expectedNames());
      return plain != null ? plain : Json.parse(json, limits.maxArgumentDepth());
    } catch (JsonException e) {
      throw new ToolException(
          e.isLimitExceeded() ? Verdict.LIMIT_EXCEEDED : Verdict.INVALID_ARGUMENTS,
          "The arguments are " + e.summary() + ".");
    }
  }

  private CompiledSchema.Prepared prepare(CompiledSchema schema, Offer offer, JsonNode sent) {
    CompiledSchema.Prepared prepared;
    try {
      prepared = schema.prepare(sent, offer.fixed(), settings.repair(), limits.maxArgumentDepth());
    } catch (TooCostlyException e) {
      throw new ToolException(
          Verdict.LIMIT_EXCEEDED,
          "Checking the arguments passed the limit on work. Send smaller or less deeply nested"
              + " values.");
    }
    if (!prepared.faults().isEmpty()) {
      throw new ToolException(Verdict.INVALID_ARGUMENTS, Messages.invalid(prepared.faults()));
    }
    return prepared;
  }

  private ToolResult handle(ToolCall call) throws Exception {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedException();
    }
    if (Duration.ZERO.equals(call.attempt().timeLeft())) {
      throw new ToolException(
          Verdict.TIMEOUT, "The caller's time limit passed before the tool ran.");
    }
    return requireNonNull(
        call.offer().installed().handler().handle(call), "the handler returned null");
  }

  /**
   * Runs one link of the chain, so that the link outside it sees only a result that is redacted and
   * has passed the checks. The outermost link's is what leaves.
   */
  private ToolResult settle(ToolHandler link, ToolCall call) {
    Attempt attempt = call.attempt();
    try {
      ToolResult result = requireNonNull(link.handle(call), "an interceptor returned null");
      if (result.isError()) {
        return redactError(attempt, result);
      }
      if (attempt.isSettled(result)) {
        return result;
      }
      checkSize(result);
      Redactor redactor = attempt.redactor();
      ToolResult clean = redactor.isEmpty() ? result : result.redacted(redactor);
      checkSize(clean);
      checkSchema(call, clean, !clean.equals(result));
      attempt.settled(clean, redactor);
      return clean;
    } catch (Throwable failure) {
      return redactError(attempt, toResult(attempt, call.tool().name(), failure));
    }
  }

  private void checkSize(ToolResult result) {
    if (result.size() > limits.maxResultBytes()) {
      throw new ToolException(
          Verdict.LIMIT_EXCEEDED,
          "The tool ran, but its result is over the limit of "
              + limits.maxResultBytes()
              + " bytes.");
    }
  }

  private static void checkSchema(ToolCall call, ToolResult result, boolean redacted)
      throws InterruptedException {
    InputSchema schema = call.tool().outputSchema().orElse(null);
    if (schema == null) {
      return;
    }
    call.reserve(TREE_WEIGHT * result.size(), TREE_PATIENCE);
    List<Violation> violations = schema.validate(result.json().orElse(NullNode.instance));
    if (!violations.isEmpty()) {
      throw new ToolException(
          "The tool ran, but its result"
              + (redacted ? ", with a secret redacted," : "")
              + " does not match its output schema: "
              + violations.stream().map(Violation::toString).collect(Collectors.joining("; ")));
    }
  }

  private static ToolResult toResult(Attempt attempt, String tool, Throwable failure) {
    if (failure instanceof ToolException meantForTheModel) {
      return meantForTheModel.toResult();
    }
    if (isOwnInterruption(failure)) {
      return cancelled();
    }
    report(attempt, "tool " + Text.quote(tool) + " failed", failure);
    return ToolResult.error(Verdict.FAILED, Messages.failed(attempt.id()));
  }

  /**
   * Returns whether it was this thread that was interrupted. Libraries wrap an interruption in
   * exceptions of their own, and not all restore the flag. A future hands on that of another
   * thread.
   */
  private static boolean isOwnInterruption(Throwable failure) {
    if (failure instanceof InterruptedException || Thread.currentThread().isInterrupted()) {
      return true;
    }
    return !(failure instanceof ExecutionException || failure instanceof CompletionException)
        && failure.getCause() instanceof InterruptedException cause
        && Stream.of(cause.getStackTrace())
            .anyMatch(frame -> frame.getClassName().equals(Pipeline.class.getName()));
  }

  private static ToolResult redactError(Attempt attempt, ToolResult error) {
    return ToolResult.error(error.verdict(), attempt.clean(error.text()));
  }

  private void log(
      Attempt attempt,
      @Nullable Offer offer,
      String name,
      String json,
      long size,
      ToolResult result) {
    Execution.Builder record =
        new Execution.Builder(attempt.id(), attempt.startedAt())
            .tool(
                offer == null
                    ? Text.printable(attempt.clean(name))
                    : offer.installed().tool().name())
            .toolset(attempt.context().toolset())
            .connector(offer == null ? null : offer.installed().connector())
            .caller(attempt.context().caller().id())
            .verdict(result.verdict())
            .duration(attempt.elapsed())
            .argumentBytes(size)
            .resultBytes(result.size());
    if (settings.logPayloads()) {
      record
          .arguments(size > limits.maxArgumentBytes() ? null : attempt.clean(json))
          .result(Text.cut(result.text(), limits.maxMessageChars()))
          .diagnostics(result.diagnostics().isEmpty() ? null : result.diagnostics());
    }
    try {
      settings.store().log(record.build());
    } catch (RuntimeException e) {
      report(attempt, "the store lost the record of a call", e);
    }
  }

  /** Writes to the host's log. An exception that quotes a secret goes as redacted text. */
  private static void report(Attempt attempt, String what, Throwable failure) {
    String line = "Execution " + attempt.id() + ": " + what;
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    if (attempt.redactor().finds(trace.toString())) {
      Warnings.log(line + System.lineSeparator() + attempt.redactor().redact(trace.toString()));
    } else {
      Warnings.log(line, failure);
    }
  }
}
