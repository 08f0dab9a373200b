package dev.toolrack.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Approval;
import dev.toolrack.Store;
import dev.toolrack.StoreException;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.ToolOverride;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolset;
import dev.toolrack.Verdict;
import dev.toolrack.catalog.CatalogEntry;
import dev.toolrack.catalog.OfferedTool;
import dev.toolrack.json.Json;
import dev.toolrack.schema.JsonValues;
import dev.toolrack.text.Hashes;
import java.time.Duration;
import java.util.Arrays;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets one call through only once a person has approved it, and at most once on all nodes. Each
 * step is a compare-and-set of the call's record, and whoever loses one looks again.
 */
final class ApprovalGate {
  /** How long a call waits for the result of the same call, which another thread or node runs. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private static final Duration PAUSE = Duration.ofMillis(50);

  private final ClientArguments client;
  private final CallState state;
  private final ToolCall call;
  private final String reason;
  private final FrozenCalls calls;
  private final boolean resumed;

  /** The call as its client made it, before any interceptor. */
  private final ValidCall asSent;

  private final String hash;

  /**
   * The request that this call has joined. It gets that one's outcome, even if another caller has
   * had it first.
   */
  private @Nullable String joined;

  ApprovalGate(ClientArguments client, ToolCall call, String reason) {
    this.client = client;
    this.state = client.state();
    this.call = call;
    this.reason = reason;
    this.calls = new FrozenCalls(state.settings().store(), state.context().catalog().tenant());
    this.joined = state.route().resumes();
    this.resumed = joined != null;
    this.asSent = ArgumentChecks.accept(client, 0);
    // The model reads the id, and could guess a fixed argument from a hash that covered it.
    JsonNode visible = asSent.arguments().deepCopy().remove(asSent.fixedArguments());
    this.hash =
        Hashes.sha256(
            Json.write(
                Arrays.asList(
                    new TreeMap<>(state.caller().attributes()),
                    state.context().toolset(),
                    call.tool().name(),
                    JsonValues.key(visible),
                    asSent.cursor().orElse(null))));
  }

  /**
   * Returns why a call needs approval, or null if it does not. A script's writes are judged one by
   * one, as it makes them.
   */
  static @Nullable String reasonFor(CallState state, OfferedTool tool) {
    Tool definition = tool.entry().definition();
    ToolOverride override = tool.override();
    if (state.approvalReason() != null) {
      return state.approvalReason();
    }
    if (definition.requiresApproval()
        || (override != null && override.requiresApproval())
        || state.route().resumes() != null) {
      return "The tool always needs approval.";
    }
    Toolset toolset = state.snapshot().toolset(state.context().toolset());
    return toolset != null
            && state.route().builtIn() == null
            && toolset.approve().covers(definition.sideEffect())
        ? "In this toolset, a " + definition.sideEffect().jsonName() + " call needs approval."
        : null;
  }

  ToolResult pass(Function<ToolCall, ToolResult> run) throws InterruptedException {
    String key =
        joined != null ? Frozen.keyOf(joined).orElseThrow() : Frozen.keyOf(state.caller(), hash);
    String definition =
        Frozen.definitionOf(state.source(), state.context().toolset(), client.tool());
    long patience = System.nanoTime() + call.timeout(PATIENCE).toNanos();
    while (true) {
      Frozen found = calls.atKey(key).orElse(null);
      boolean isVoid =
          found == null || (found.isWaiting() && !found.text("definition").equals(definition));
      ToolResult result;
      if (joined != null && (found == null || isVoid || !found.id().equals(joined))) {
        result = calls.resultOf(joined).orElseGet(ApprovalGate::voided);
      } else if (found == null || isVoid || (joined == null && found.isSpent())) {
        result = request(found == null ? Store.PrivateRecord.ABSENT : found.version());
      } else {
        result = follow(found, run, System.nanoTime() - patience < 0);
      }
      if (result != null) {
        return result;
      }
    }
  }

  static ToolResult voided() {
    return ToolResult.error(
        Verdict.DENIED,
        "The approval is void, because the tool has changed or its time has run out. Nothing was run.");
  }

  private @Nullable ToolResult request(long version) {
    Frozen fresh = Frozen.request(version, hash, client, call, reason);
    int most = state.settings().limits().maxPendingCalls();
    if (othersWaiting(fresh) < most) {
      state.context().catalog().ensureListed();
      if (!calls.write(fresh)) {
        return null;
      }
      // Counted again, since the same caller may be asking on other threads and nodes.
      if (othersWaiting(fresh) < most) {
        Approval approval =
            fresh.toApproval(state.context().catalog().tenant(), Approval.Status.PENDING, false);
        new Listeners(state.settings().listeners())
            .tell(listener -> listener.approvalRequested(approval));
        return pending(fresh);
      }
      calls.withdraw(fresh.id());
    }
    return ToolResult.error(
        Verdict.LIMIT_EXCEEDED,
        "This call needs approval, and "
            + most
            + " others are already waiting for it. Nothing was run. Wait until those are decided.");
  }

  private long othersWaiting(Frozen fresh) {
    return calls
        .list(Frozen.prefixOf(state.caller()))
        .filter(other -> other.isWaiting() && !other.key().equals(fresh.key()))
        .count();
  }

  private ToolResult pending(Frozen request) {
    state.under(request);
    return ToolResult.error(
            Verdict.PENDING,
            "This call needs a person's approval, so it has not run. Tell the user. Once approval "
                + request.id()
                + " is given, make the same call again.")
        .withMetadata("approvalId", request.id());
  }

  /** Returns null to have the record read again. */
  private @Nullable ToolResult follow(
      Frozen found, Function<ToolCall, ToolResult> run, boolean mayWait)
      throws InterruptedException {
    if (!resumed && !found.text("call").equals(hash)) {
      throw new ToolException(
          "Another call that waits for approval is in the way of this one. Nothing was run.");
    }
    joined = found.id();
    state.under(found);
    return switch (found.status()) {
      case PENDING -> pending(found);
      case APPROVED -> start(found, run);
      case STARTED ->
          mayWait
              ? pause()
              : ToolResult.error(
                  Verdict.FAILED,
                  "This call was approved and started, but has not reported how it ended. It may have happened, and will not be run again. Check before you do anything else.");
      case DENIED ->
          spend(
              found,
              ToolResult.error(
                  Verdict.DENIED,
                  "A person denied this call, so it did not run."
                      + (found.text("denial").isBlank()
                          ? ""
                          : " Their reason: " + found.text("denial"))));
      case DONE -> {
        state.repeats();
        yield spend(
            found,
            calls
                .resultOf(found.id())
                .orElseGet(
                    () ->
                        ToolResult.error(
                            Verdict.FAILED,
                            "This call was approved and has run, but its result could not be kept. Do not repeat it.")));
      }
      case VOID -> voided();
    };
  }

  private static @Nullable ToolResult pause() throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(PAUSE.toNanos());
    return null;
  }

  private ToolResult spend(Frozen found, ToolResult outcome) {
    if (!resumed && !found.isSpent()) {
      calls.write(found.spent());
    }
    return outcome;
  }

  /** The record says that it has started before it does, so that no crash can make it run twice. */
  private @Nullable ToolResult start(Frozen approved, Function<ToolCall, ToolResult> run)
      throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException(); // The approval is still good.
    }
    Frozen started = approved.started(state.executionId());
    if (!calls.write(started)) {
      return null;
    }
    ObjectNode frozen = (ObjectNode) Json.parse(approved.text("arguments"));
    ToolResult result =
        run.apply(frozen.equals(call.arguments()) ? call : asSent.withFrozen(frozen));
    boolean cancelled = Thread.interrupted();
    try {
      finish(started, result);
    } catch (StoreException e) {
      Failures.report(state, "the store lost the end of an approved call", e);
    } finally {
      if (cancelled) {
        Thread.currentThread().interrupt();
      }
    }
    return result;
  }

  private void finish(Frozen started, ToolResult result) {
    // A target that asks for a sign-in has sent nothing that took effect, so the approval still
    // holds. A Java handler or a script may have done anything by then.
    CatalogEntry tool = client.tool().entry();
    if (result.verdict() == Verdict.PENDING && tool.target() != null && !state.hasCalledTools()) {
      calls.withId(started.id()).ifPresent(running -> calls.write(running.unstarted()));
      return;
    }
    try {
      calls.keepResult(resumed ? started : started.spent(), result);
    } catch (StoreException e) {
      Failures.report(state, "the store cannot keep the result of an approved call", e);
    }
    calls
        .withId(started.id())
        .ifPresent(running -> calls.write(resumed ? running.done() : running.done().spent()));
  }
}
