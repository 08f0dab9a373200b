package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * What one client may see and call. A view is live: it always reflects the rack as it is now. It is
 * immutable, thread-safe and cheap, so derive one for each request with {@link #as}.
 *
 * <p>A host may implement it, to decorate a view or to fake one in a test. A decorator wraps what
 * each {@code as} and {@code with} method of its view returns.
 */
public interface ToolView {
  /** Returns the tools that can be called now, ordered by name. */
  List<ToolDescriptor> list();

  /** Returns the tool that {@link #list()} has under this name. */
  default Optional<ToolDescriptor> get(String name) {
    return list().stream().filter(tool -> tool.name().equals(name)).findFirst();
  }

  /**
   * Returns the tools that fit some words, the best first, or none if nothing fits. It finds those
   * that this view would list in {@link Mode#LIST}, as it would show them.
   */
  List<ToolDescriptor> search(String query, int limit);

  /**
   * Calls a tool, on this thread, and logs the call.
   *
   * <p>Nothing that a model, a script or a server does makes this throw: every failure is a result.
   * Interrupting the thread cancels the call, and leaves the thread's interrupt flag set.
   *
   * @param arguments a JSON object as the model wrote it
   * @throws IllegalStateException if the rack is closed
   */
  ToolResult call(String name, String arguments);

  /** Like {@link #call(String, String)}. The tree is not changed. */
  default ToolResult call(String name, JsonNode arguments) {
    return call(name, arguments.isMissingNode() ? "" : write(arguments));
  }

  /** Like {@link #call(String, String)}, for maps, lists and scalars. */
  default ToolResult call(String name, Map<String, ?> arguments) {
    return call(name, write(arguments));
  }

  private static String write(Object arguments) {
    try {
      return Json.write(requireNonNull(arguments, "arguments"));
    } catch (JsonException e) {
      if (e.isLimitExceeded()) {
        // Too deep to write, which a model can cause. Text as deep is refused and logged as usual.
        return "[".repeat(Json.MAX_DEPTH + 1);
      }
      throw e;
    }
  }

  /**
   * Like {@link #call(String, String)}, on a thread of the executor.
   *
   * <p>Cancelling the future that this returns interrupts the call, which is then logged as {@link
   * Verdict#CANCELLED} unless its handler goes on regardless. A call that has not begun runs no
   * tool. Cancelling a stage that depends on the future does not reach the call.
   *
   * @throws java.util.concurrent.RejectedExecutionException if the executor refuses it
   */
  default CompletableFuture<ToolResult> callAsync(
      String name, String arguments, Executor executor) {
    requireNonNull(name, "name");
    requireNonNull(arguments, "arguments");
    return AsyncCall.start(() -> call(name, arguments), executor);
  }

  /**
   * Returns what a call would send, with secrets masked, and sends nothing. It is refused as the
   * call would be. No interceptor or listener runs, and nothing is logged.
   *
   * <p>The result shows a URL and headers, so it is for the host and never for a model. An HTTP
   * tool gives JSON with {@code method}, {@code url}, {@code headers} and {@code body}.
   */
  ToolResult dryRun(String name, String arguments);

  /** Returns this view with its calls made in the name of a caller. */
  ToolView as(Caller caller);

  /**
   * Returns this view with a time limit on each call. It can shorten a tool's own limit, but not
   * lengthen it. A Java handler is not stopped: it should heed {@link ToolCall#timeout}.
   */
  ToolView withTimeout(Duration timeout);

  /** Returns this view with a listener for the progress that its calls report. */
  ToolView withProgress(Consumer<Progress> listener);

  /**
   * Returns this view with more facts from the transport of its calls, such as {@code traceparent}.
   * Listeners, interceptors and handlers see them as {@link CallInfo#metadata()}. They are not
   * logged.
   */
  ToolView withMetadata(Map<String, String> metadata);

  /**
   * Returns this view for a tool that calls other tools. Each call is logged with this id as its
   * parent.
   *
   * @param executionId that of the outer call
   * @throws IllegalArgumentException if it is no such id
   */
  ToolView withParent(String executionId);

  /** Returns this view in a mode, whatever its toolset's is. */
  ToolView withMode(Mode mode);

  /**
   * Returns this view with a budget for each result, whatever its toolset's is. A longer result is
   * trimmed, and the view then also offers {@code read_result}, which gives the rest. Its tools
   * have no output schema, since a trimmed result might not meet it.
   *
   * @param chars at least 1,000, or 0 for no budget. The default is 24,000 in {@link Mode#SEARCH}
   *     and {@link Mode#CODE}, and none in {@link Mode#LIST}.
   */
  ToolView withMaxResultChars(int chars);

  /**
   * Returns the requests of this view's caller in its toolset, if the toolset {@linkplain
   * Toolset#asksCaller() lets the caller decide} them. They show no fixed argument. Put them to the
   * caller's user, never to its model.
   */
  default Optional<Approvals> callerApprovals() {
    return Optional.empty();
  }

  /** Returns the tickets of this view's caller. A rack's own views always have them. */
  default Optional<Tickets> tickets() {
    return Optional.empty();
  }

  /** Returns in whose name this view calls. */
  Caller caller();

  /**
   * Runs a listener after each change that alters {@link #list()}, and after no other.
   *
   * <p>It runs on the thread that made or noticed the change, with no lock held, so it should be
   * quick. An exception from it is logged and does not undo the change.
   */
  Subscription onChange(Runnable listener);
}
