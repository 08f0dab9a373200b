package dev.toolrack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One call, as its interceptors and its handler see it. Its methods are thread-safe. */
public interface ToolCall extends CallInfo {

  /** Returns the tool as it was registered, whatever name the client used. */
  Tool tool();

  /**
   * Returns the arguments: repaired, with fixed arguments and defaults, and valid. The tree belongs
   * to this call alone. A change that an interceptor makes to it is not validated again, as one
   * through {@link #withArguments} is.
   */
  ObjectNode arguments();

  /**
   * Returns this call with other arguments, for an interceptor to pass on. They are treated as if
   * the client had sent them, so the fixed arguments still hold. This call is unchanged.
   *
   * @throws ToolException if the client would have been refused
   */
  ToolCall withArguments(JsonNode arguments);

  /**
   * Returns a new tree of the arguments as the client sent them: without defaults, fixed arguments
   * or an interceptor's changes. Make those of {@linkplain ToolResult#withNextPage the next page}
   * from these, since the model will read them.
   */
  ObjectNode clientArguments();

  /**
   * Returns the arguments of a call whose {@link #cursor()} will be this one: for a tool that has
   * no parameter for its next page. They are the client's, with the cursor encrypted in {@code
   * _next}. It opens only for the same tool, caller and arguments.
   *
   * @return empty if the store cannot keep the key, or the tool has a parameter {@code _next}
   */
  Optional<ObjectNode> argumentsWithCursor(String cursor);

  /**
   * Returns what an earlier call gave to {@link #argumentsWithCursor}, if this one goes on from it.
   */
  Optional<String> cursor();

  /** Returns the {@linkplain #arguments() arguments} as JSON text. */
  default String argumentsJson() {
    return Json.write(arguments());
  }

  /**
   * Returns the {@linkplain #arguments() arguments} as a record, a bean or a {@code Map}.
   *
   * @throws ToolException with {@link Verdict#INVALID_ARGUMENTS} if a value does not fit its Java
   *     type, or whichever one the type's constructor threw
   */
  <T> T argumentsAs(Class<T> type);

  /**
   * Returns a value as this call's result: like {@link ToolResult#of}, with the rack's {@link
   * Binder}. A future or a publisher is awaited until the caller's deadline. A {@code Mono} gives
   * its value, and any other publisher a list.
   *
   * @throws Exception what the future or publisher failed with
   */
  ToolResult resultOf(@Nullable Object value) throws Exception;

  /** Returns what the rack's listeners want sent with a request, such as {@code traceparent}. */
  Map<String, String> outgoingHeaders();

  /**
   * Returns the names of the arguments that the toolset has fixed. A target must not let another
   * argument take the place of one.
   */
  Set<String> fixedArguments();

  /**
   * Returns where the client sent a {@code null} that the schema does not allow, and that repair
   * has therefore removed. Each is a path of property names, to which an array adds no step. A tool
   * that updates something should refuse these, since they may have meant "clear it".
   */
  List<List<String>> droppedNulls();

  /**
   * Calls another tool for this one, on this thread. That call has this one's caller, deadline and
   * toolset, with the toolset's guards, and is logged with this one as its parent. It is refused if
   * it writes and this tool does not. The writes are listed in this call's note.
   *
   * <p>One call may lead to 200 others, up to four levels deep.
   *
   * @param name the tool's registered name
   */
  ToolResult callTool(String name, String arguments);

  /**
   * Has this call wait for a person's approval. An interceptor calls this, and then hands the call
   * on as usual. It gets {@link Verdict#PENDING} back until the call is approved.
   *
   * @param reason what the approver reads
   * @throws IllegalStateException if the tool is already running
   */
  void requireApproval(String reason);

  /**
   * Returns the limits of the tenant that defined this tool, or empty for a tool of the rack's. A
   * target must keep to them.
   */
  Optional<TenantLimits> tenantLimits();

  /** Returns the rack's limits. A target should stop reading a result that passes them. */
  Limits limits();

  /**
   * Waits until the rack has memory for an answer of this size, which it then keeps until the call
   * ends. A target calls this before it reads a large answer, and again as the answer grows.
   *
   * @param bytes the size of the whole answer so far
   * @param patience how long to wait at most; the caller's deadline can shorten it
   * @throws ToolException with {@link Verdict#LIMIT_EXCEEDED} if there was no room in time
   * @see Limits#maxHeldResultBytes()
   */
  void reserve(long bytes, Duration patience) throws InterruptedException;

  /** Returns when the caller stops waiting, if it used {@link ToolView#withTimeout}. */
  Optional<Instant> deadline();

  /** Returns the shorter of a tool's own time limit and the time left until the deadline. */
  Duration timeout(Duration own);

  /**
   * Returns a secret that is not bound to hosts. From now on it is redacted in this call.
   *
   * @throws ToolException with {@link Verdict#FAILED} if it is not set, or {@link Verdict#DENIED}
   *     if it is bound to hosts, in which case use {@link #secret(String, String)}
   */
  String secret(String name);

  /** Like {@link #secret(String)}, for a secret that is about to be sent to {@code host}. */
  String secret(String name, String host);

  /** Returns whether a secret of this name would be a tenant's, and not the host's. */
  boolean isTenantsSecret(String name);

  /** Like {@link #secret(String)}, for a secret that is a URL and so names its own host. */
  String secretUrl(String name);

  /**
   * Asks for fresh values of the secrets that this call has used, after a server has refused them.
   * Returns whether any is new, in which case the target should make its request again. Only the
   * first use in a call asks.
   *
   * @throws ToolException if there can be none, as when the user must sign in again
   */
  boolean renewSecrets();

  /** Redacts a value in this call as if it were a secret: for a token derived from one. */
  void conceal(String value);

  /** Returns whether text holds anything that this call redacts. */
  boolean holdsSecret(String text);

  /** Tells the caller how far the call has come, if it used {@link ToolView#withProgress}. */
  void progress(Progress progress);

  /** Adds a line to {@link ToolResult#diagnostics()}. Lines past the limit are dropped. */
  void diagnostic(String line);
}
