package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.schema.CompiledSchema;
import dev.toolrack.text.Text;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call, as its interceptors and its handler see it. Its methods are thread-safe. */
public final class ToolCall {
  private final Attempt attempt;
  private final Offer offer;
  private final ObjectNode arguments;
  private final List<List<String>> droppedNulls;

  ToolCall(Attempt attempt, Offer offer, CompiledSchema.Prepared prepared) {
    this.attempt = attempt;
    this.offer = offer;
    this.arguments = (ObjectNode) prepared.arguments();
    this.droppedNulls = prepared.droppedNulls();
  }

  /** Returns the id that this call will have in the log. */
  public String executionId() {
    return attempt.id().toString();
  }

  /** Returns the tool as it was registered, whatever name the client used. */
  public Tool tool() {
    return offer.installed().tool();
  }

  /** Returns the slug of the tool's connector. */
  public Optional<String> connector() {
    return Optional.ofNullable(offer.installed().connector());
  }

  /** Returns the toolset that the call came through. */
  public Optional<String> toolset() {
    return Optional.ofNullable(attempt.context().toolset());
  }

  /** Returns who is calling. */
  public Caller caller() {
    return attempt.context().caller();
  }

  /**
   * Returns the arguments: repaired, with fixed arguments and defaults, and valid. The tree belongs
   * to this call alone. A change that an interceptor makes to it is not validated again.
   */
  public ObjectNode arguments() {
    return arguments;
  }

  /** Returns the {@linkplain #arguments() arguments} as JSON text. */
  public String argumentsJson() {
    return Json.write(arguments);
  }

  /**
   * Returns the {@linkplain #arguments() arguments} as a record, a bean or a {@code Map}.
   *
   * @throws ToolException with {@link Verdict#INVALID_ARGUMENTS} if a value does not fit its Java
   *     type, or whichever one the type's constructor threw
   */
  public <T> T argumentsAs(Class<T> type) {
    return ArgumentBinding.bind(arguments, type);
  }

  /**
   * Returns the names of the arguments that the toolset has fixed. A target must not let another
   * argument take the place of one.
   */
  public Set<String> fixedArguments() {
    return offer.fixed().keySet();
  }

  /**
   * Returns where the client sent a {@code null} that the schema does not allow, and that repair
   * has therefore removed. Each is a path of property names, to which an array adds no step. A tool
   * that updates something should refuse these, since they may have meant "clear it".
   */
  public List<List<String>> droppedNulls() {
    return droppedNulls;
  }

  /** Returns the rack's limits. A target should stop reading a result that passes them. */
  public Limits limits() {
    return attempt.settings().limits();
  }

  /**
   * Waits until the rack has memory for an answer of this size, which it then keeps until the call
   * ends. A target calls this before it reads a large answer, and again as the answer grows.
   *
   * @param bytes the size of the whole answer so far
   * @param patience how long to wait at most; the caller's deadline can shorten it
   * @throws ToolException with {@link Verdict#LIMIT_EXCEEDED} if there was no room in time
   * @see Limits#maxHeldResultBytes()
   */
  public void reserve(long bytes, Duration patience) throws InterruptedException {
    attempt.reserve(bytes, timeout(patience));
  }

  /** Returns when the caller stops waiting, if it used {@link ToolView#withTimeout}. */
  public Optional<Instant> deadline() {
    Duration timeout = attempt.context().timeout();
    return timeout == null ? Optional.empty() : Optional.of(attempt.startedAt().plus(timeout));
  }

  /** Returns the shorter of a tool's own time limit and the time left until the deadline. */
  public Duration timeout(Duration own) {
    Duration left = attempt.timeLeft();
    return left != null && left.compareTo(own) < 0 ? left : own;
  }

  /**
   * Returns a secret that is not bound to hosts. From now on it is redacted in this call.
   *
   * @throws ToolException with {@link Verdict#FAILED} if it is not set, or {@link Verdict#DENIED}
   *     if it is bound to hosts, in which case use {@link #secret(String, String)}
   */
  public String secret(String name) {
    return valueFor(name, attempt.secret(name), null);
  }

  /** Like {@link #secret(String)}, for a secret that is about to be sent to {@code host}. */
  public String secret(String name, String host) {
    return valueFor(name, attempt.secret(name), requireNonNull(host, "host"));
  }

  /** Like {@link #secret(String)}, for a secret that is a URL and so names its own host. */
  public String secretUrl(String name) {
    Secret secret = attempt.secret(name);
    String host;
    try {
      host = new URI(secret.value()).getHost();
    } catch (URISyntaxException e) {
      host = null;
    }
    if (host == null) {
      throw new ToolException("The secret " + Text.quote(name) + " is not a URL with a host.");
    }
    return valueFor(name, secret, host);
  }

  private static String valueFor(String name, Secret secret, @Nullable String host) {
    AllowedHosts hosts = secret.hosts();
    if (host == null ? !hosts.equals(AllowedHosts.any()) : !hosts.allows(host)) {
      throw new ToolException(
          Verdict.DENIED,
          "The secret " + Text.quote(name) + " may not be sent to this destination.");
    }
    return secret.value();
  }

  /** Redacts a value in this call as if it were a secret: for a token derived from one. */
  public void conceal(String value) {
    attempt.conceal(value);
  }

  /** Tells the caller how far the call has come, if it used {@link ToolView#withProgress}. */
  public void progress(Progress progress) {
    Consumer<Progress> listener = attempt.context().progress();
    if (listener != null) {
      listener.accept(progress.withMessage(attempt.clean(progress.message())));
    }
  }

  /** Adds a line to {@link ToolResult#diagnostics()}. Lines past the limit are dropped. */
  public void diagnostic(String line) {
    attempt.addDiagnostic(line);
  }

  Attempt attempt() {
    return attempt;
  }

  Offer offer() {
    return offer;
  }

  /** Names the call and leaves its arguments out. */
  @Override
  public String toString() {
    return "ToolCall[" + tool().name() + ", " + executionId() + "]";
  }
}
