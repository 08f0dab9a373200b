package dev.toolrack.call;

import dev.toolrack.CallInfo;
import dev.toolrack.Caller;
import dev.toolrack.Secret;
import dev.toolrack.ToolException;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.catalog.OfferedTool;
import dev.toolrack.catalog.Snapshot;
import dev.toolrack.redaction.Redactor;
import dev.toolrack.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a call has from its first moment, even if it is refused: an id, a clock, a snapshot, and the
 * secrets that must be kept out of whatever leaves it.
 */
final class CallState implements CallInfo {
  private final String id;
  private final String name;
  private final @Nullable OfferedTool offered;
  private final long startMillis;
  private final long startNanos = System.nanoTime();
  private final CallSettings settings;
  private final AnswerBudget answers;
  private final Snapshot snapshot;
  private final CallContext context;
  private final Route route;
  private volatile @Nullable InnerCalls inner;

  private volatile Redactor redactor;
  private volatile @Nullable StringBuilder diagnostics;
  private @Nullable Set<String> concealed;

  private volatile AnswerBudget.@Nullable Claim claim;
  private volatile boolean ended;
  private @Nullable Settled settled;
  private volatile @Nullable Throwable failure;

  private record Settled(ToolResult result, Redactor redactor) {}

  CallState(
      long sequence,
      CallSettings settings,
      AnswerBudget answers,
      Snapshot snapshot,
      CallContext context,
      Route route,
      String name) {
    this.route = route;
    this.startMillis = System.currentTimeMillis();
    // A version 7 UUID whose low bits count this rack's calls, so that ids sort by start.
    this.id = new UUID((startMillis << 16) | 0x7000, Long.MIN_VALUE | sequence).toString();
    this.name = name;
    this.offered = route.resolve(snapshot, context.toolset(), name);
    this.settings = settings;
    this.answers = answers;
    this.snapshot = snapshot;
    this.context = context;
    this.redactor = snapshot.redactor();
  }

  @Override
  public String executionId() {
    return id;
  }

  @Override
  public Optional<String> parentId() {
    return Optional.ofNullable(context.parentId());
  }

  @Override
  public String calledName() {
    return offered != null ? name : Text.printable(clean(name));
  }

  @Override
  public Optional<String> toolName() {
    return offered == null ? Optional.empty() : Optional.of(offered.entry().name());
  }

  @Override
  public Optional<String> connector() {
    return Optional.ofNullable(offered == null ? null : offered.entry().connector());
  }

  @Override
  public Optional<String> toolset() {
    return Optional.ofNullable(context.toolset());
  }

  @Override
  public Caller caller() {
    return context.caller();
  }

  @Override
  public Map<String, String> metadata() {
    return context.metadata();
  }

  /** Returns the tool, or refuses the call if its view lacks it or it is switched off. */
  OfferedTool requireTool() {
    if (offered == null) {
      throw new ToolException(
          Verdict.UNKNOWN_TOOL,
          ModelMessages.unknownTool(clean(name), snapshot.list(context.toolset())));
    }
    if (!snapshot.isEnabled(offered.entry())) {
      throw new ToolException(Verdict.DISABLED, ModelMessages.disabled(name));
    }
    route.gate().accept(offered);
    return offered;
  }

  /** Notes what a handler or an interceptor threw, for the listeners. */
  void failedWith(Throwable thrown) {
    failure = thrown;
  }

  @Nullable Throwable failure() {
    return failure;
  }

  CallSettings settings() {
    return settings;
  }

  Route route() {
    return route;
  }

  /** Returns the calls that this one makes, unless it has ended. */
  synchronized InnerCalls innerCalls() {
    if (ended) {
      throw new ToolException(Verdict.CANCELLED, "The call that this one is for has ended.");
    }
    InnerCalls calls = inner;
    if (calls == null) {
      calls = new InnerCalls(route.outer());
      inner = calls;
    }
    return calls;
  }

  ToolResult withWrites(ToolResult result) {
    InnerCalls calls = inner;
    // Only the outermost call reports them, or a script that hands an error on would list them
    // twice.
    return calls == null || route.outer() != null ? result : calls.report(result);
  }

  CallContext context() {
    return context;
  }

  Instant startedAt() {
    return Instant.ofEpochMilli(startMillis);
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  /** Returns the time until the caller's deadline, never negative, or null if it set none. */
  @Nullable Duration timeLeft() {
    Duration timeout = context.timeout();
    if (timeout == null) {
      return null;
    }
    Duration left = timeout.minus(elapsed());
    return left.isNegative() ? Duration.ZERO : left;
  }

  void reserve(long bytes, Duration patience) throws InterruptedException {
    if (bytes > AnswerBudget.UNCOUNTED_BYTES && !claim().growTo(bytes, patience)) {
      throw new ToolException(
          Verdict.LIMIT_EXCEEDED,
          "The tool ran, but other large answers left no memory for its own in time.");
    }
  }

  private synchronized AnswerBudget.Claim claim() {
    AnswerBudget.Claim own = claim;
    if (own == null) {
      own = answers.new Claim(context.caller().id());
      claim = own;
      // A thread of the handler's may outlive the call, and nothing would release its claim.
      if (ended) {
        own.release();
      }
    }
    return own;
  }

  /** Gives back the memory that the call has reserved. */
  void end() {
    ended = true;
    AnswerBudget.Claim own = claim;
    if (own != null) {
      own.release();
    }
  }

  Secret secret(String name) {
    Secret own = snapshot.secret(name);
    Secret secret = settings.secretSource().find(name, context.caller()).orElse(own);
    if (secret == null) {
      throw new ToolException(
          "The tool needs the secret "
              + Text.quote(name)
              + ", which is not set. Retrying will not help.");
    }
    if (!secret.equals(own) || !snapshot.redacts(name)) {
      conceal(secret.value());
    }
    return secret;
  }

  synchronized void conceal(String value) {
    if (concealed == null) {
      concealed = new HashSet<>();
    }
    if (concealed.add(value)) {
      redactor = redactor.and(List.of(value));
    }
  }

  Redactor redactor() {
    return redactor;
  }

  /** Notes a result that has been redacted and checked. Most interceptors hand it on as it is. */
  void settled(ToolResult result, Redactor by) {
    settled = new Settled(result, by);
  }

  boolean isSettled(ToolResult result) {
    Settled last = settled;
    return last != null && last.result.equals(result) && last.redactor.equals(redactor);
  }

  /** Redacts, and only then cuts: the other order could leave half a secret. */
  String clean(String text) {
    return Text.cut(redactor.redact(text), settings.limits().maxMessageChars());
  }

  synchronized void addDiagnostic(String line) {
    StringBuilder lines = diagnostics;
    if (lines == null) {
      diagnostics = new StringBuilder(line);
    } else if (lines.length() <= settings.limits().maxMessageChars()) {
      lines.append('\n').append(line);
    }
  }

  String diagnostics() {
    if (diagnostics == null) {
      return "";
    }
    synchronized (this) {
      return clean(String.valueOf(diagnostics));
    }
  }

  /** Names the call and leaves all else out. */
  @Override
  public String toString() {
    return "Call[" + calledName() + ", " + id + "]";
  }
}
