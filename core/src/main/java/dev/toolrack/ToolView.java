package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What one client may see and call. A view is live: it always reflects the rack as it is now. It is
 * immutable, thread-safe and cheap, so derive one for each request with {@link #as}.
 */
public final class ToolView {
  /** As good as for ever, and still a count of nanoseconds. */
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private final Catalog catalog;
  private final Pipeline pipeline;
  private final CallContext context;

  ToolView(Catalog catalog, Pipeline pipeline, CallContext context) {
    this.catalog = catalog;
    this.pipeline = pipeline;
    this.context = context;
  }

  /** Returns the tools that can be called now, ordered by name. */
  public List<ToolDescriptor> list() {
    return catalog.snapshot().list(context.toolset());
  }

  /** Returns the tool that {@link #list()} has under this name. */
  public Optional<ToolDescriptor> get(String name) {
    return Optional.ofNullable(catalog.snapshot().offered(context.toolset(), name));
  }

  /**
   * Calls a tool, on this thread, and logs the call.
   *
   * <p>Nothing that a model, a script or a server does makes this throw: every failure is a result.
   * Interrupting the thread cancels the call, and leaves the thread's interrupt flag set.
   *
   * @param arguments a JSON object as the model wrote it
   * @throws IllegalStateException if the rack is closed
   */
  public ToolResult call(String name, String arguments) {
    return pipeline.call(
        context, requireNonNull(name, "name"), requireNonNull(arguments, "arguments"));
  }

  /** Like {@link #call(String, String)}. The tree is not changed. */
  public ToolResult call(String name, JsonNode arguments) {
    return call(name, arguments.isMissingNode() ? "" : write(arguments));
  }

  /** Like {@link #call(String, String)}, for maps, lists and scalars. */
  public ToolResult call(String name, Map<String, ?> arguments) {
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

  /** Returns this view with its calls made in the name of a caller. */
  public ToolView as(Caller caller) {
    requireNonNull(caller, "caller");
    return with(new CallContext(context.toolset(), caller, context.timeout(), context.progress()));
  }

  /**
   * Returns this view with a time limit on each call. It can shorten a tool's own limit, but not
   * lengthen it. A Java handler is not stopped: it should heed {@link ToolCall#timeout}.
   */
  public ToolView withTimeout(Duration timeout) {
    if (timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("the timeout must be positive");
    }
    Duration bounded = timeout.compareTo(LONGEST) < 0 ? timeout : LONGEST;
    return with(new CallContext(context.toolset(), context.caller(), bounded, context.progress()));
  }

  /** Returns this view with a listener for the progress that its calls report. */
  public ToolView withProgress(Consumer<Progress> listener) {
    requireNonNull(listener, "listener");
    return with(new CallContext(context.toolset(), context.caller(), context.timeout(), listener));
  }

  private ToolView with(CallContext changed) {
    return new ToolView(catalog, pipeline, changed);
  }

  /** Returns in whose name this view calls. */
  public Caller caller() {
    return context.caller();
  }

  /**
   * Runs a listener after each change that alters {@link #list()}, and after no other.
   *
   * <p>It runs on the thread that made or noticed the change, with no lock held, so it should be
   * quick. An exception from it is logged and does not undo the change.
   */
  public Subscription onChange(Runnable listener) {
    return catalog.subscribe(context.toolset(), requireNonNull(listener, "listener"));
  }
}
