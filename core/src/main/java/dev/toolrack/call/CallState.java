package dev.toolrack.call;

import dev.toolrack.CallInfo;
import dev.toolrack.Caller;
import dev.toolrack.Target;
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
import java.util.function.LongFunction;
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

  /** Where the tool was found. */
  private final Snapshot source;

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
  private volatile @Nullable String approvalReason;
  private volatile boolean running;
  private volatile @Nullable Frozen approval;
  private volatile boolean isRepeat;
  private boolean isDryRun;
  private boolean isCatalogs;
  private @Nullable CallSecrets secrets;

  private record Settled(ToolResult result, Redactor redactor) {}

  CallState(
      LongFunction<String> ids,
      CallSettings settings,
      AnswerBudget answers,
      Snapshot snapshot,
      CallContext context,
      Route route,
      String name) {
    this.route = route;
    this.startMillis = System.currentTimeMillis();
    this.id = ids.apply(startMillis);
    this.name = name;
    this.source = route.source(snapshot, name);
    this.offered = route.resolve(source, context.toolset(), name);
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
    if (!source.isEnabled(offered.entry())) {
      throw new ToolException(Verdict.DISABLED, ModelMessages.disabled(name));
    }
    Target target = isTenants() ? offered.entry().target() : null;
    if (target != null && context.catalog().objectionTo(target).isPresent()) {
      throw new ToolException(Verdict.DENIED, "The host no longer allows tools of this kind.");
    }
    route.gate().accept(offered);
    return offered;
  }

  /** Returns whether the tool is a tenant's own. */
  boolean isTenants() {
    if (isCatalogs) {
      return context.catalog().tenant() != null;
    }
    return offered != null && route.builtIn() == null && source.isTenants(offered.entry().name());
  }

  Snapshot snapshot() {
    return snapshot;
  }

  Snapshot source() {
    return source;
  }

  void requireApproval(String reason) {
    if (running) {
      throw new IllegalStateException(
          "the tool is running, so only an interceptor can ask for approval");
    }
    approvalReason = reason;
  }

  @Nullable String approvalReason() {
    return approvalReason;
  }

  void running(boolean now) {
    running = now;
  }

  /** Notes the approval that the call waits for or runs under, for the log. */
  void under(Frozen call) {
    approval = call;
  }

  @Nullable Frozen approval() {
    return approval;
  }

  /** Notes that the call only fetches the result of one that has run and has been logged. */
  void repeats() {
    isRepeat = true;
  }

  boolean isRepeat() {
    return isRepeat;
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
    if (calls == null) {
      return result;
    }
    ToolResult told = calls.withWaiting(result);
    // Only the outermost call reports writes, or a script that hands an error on would list them
    // twice.
    return route.outer() != null ? told : calls.report(told);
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
      own = answers.new Claim(context.caller().qualifiedId());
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

  synchronized CallSecrets secrets() {
    if (secrets == null) {
      secrets = new CallSecrets(this);
    }
    return secrets;
  }

  boolean hasCalledTools() {
    return inner != null;
  }

  /** Notes that a tool which is in no catalog counts as the own tool of the one that it runs in. */
  void belongsToCatalog() {
    isCatalogs = true;
  }

  void dry() {
    isDryRun = true;
  }

  boolean isDryRun() {
    return isDryRun;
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
