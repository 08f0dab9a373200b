package dev.toolrack;

import dev.toolrack.redaction.Redactor;
import dev.toolrack.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a call has from its first moment, even if it is refused: an id, a clock, a snapshot, and the
 * secrets that must be kept out of whatever leaves it.
 */
final class Attempt {
  private final UUID id;
  private final long startMillis;
  private final long startNanos = System.nanoTime();
  private final Settings settings;
  private final AnswerBudget answers;
  private final Snapshot snapshot;
  private final CallContext context;

  private volatile Redactor redactor;
  private volatile @Nullable StringBuilder diagnostics;
  private @Nullable Set<String> concealed;

  private volatile AnswerBudget.@Nullable Claim claim;
  private volatile boolean ended;
  private @Nullable Settled settled;

  private record Settled(ToolResult result, Redactor redactor) {}

  Attempt(
      long sequence,
      Settings settings,
      AnswerBudget answers,
      Snapshot snapshot,
      CallContext context) {
    this.startMillis = System.currentTimeMillis();
    // A version 7 UUID whose low bits count this rack's calls, so that ids sort by start.
    this.id = new UUID((startMillis << 16) | 0x7000, Long.MIN_VALUE | sequence);
    this.settings = settings;
    this.answers = answers;
    this.snapshot = snapshot;
    this.context = context;
    this.redactor = snapshot.secrets().redactor();
  }

  UUID id() {
    return id;
  }

  Settings settings() {
    return settings;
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
    Secret own = snapshot.secrets().get(name);
    Secret secret = settings.secretSource().find(name, context.caller()).orElse(own);
    if (secret == null) {
      throw new ToolException(
          "The tool needs the secret "
              + Text.quote(name)
              + ", which is not set. Retrying will not help.");
    }
    if (!secret.equals(own) || !secret.isRandom()) {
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
}
