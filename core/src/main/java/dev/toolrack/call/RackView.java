package dev.toolrack.call;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Caller;
import dev.toolrack.Progress;
import dev.toolrack.Subscription;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.catalog.Catalog;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The view that a rack hands out: the catalog's list, and calls through the pipeline. */
public final class RackView implements ToolView {
  /** As good as for ever, and still a count of nanoseconds. */
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private final Catalog catalog;
  private final Pipeline pipeline;
  private final CallContext context;

  private RackView(Catalog catalog, Pipeline pipeline, CallContext context) {
    this.catalog = catalog;
    this.pipeline = pipeline;
    this.context = context;
  }

  /** Returns the view of a toolset or, given none, of every tool. */
  public static ToolView of(Catalog catalog, Pipeline pipeline, @Nullable String toolset) {
    return new RackView(catalog, pipeline, CallContext.of(toolset));
  }

  @Override
  public List<ToolDescriptor> list() {
    return catalog.snapshot().list(context.toolset());
  }

  @Override
  public Optional<ToolDescriptor> get(String name) {
    return Optional.ofNullable(catalog.snapshot().offered(context.toolset(), name));
  }

  @Override
  public ToolResult call(String name, String arguments) {
    return pipeline.call(
        context, requireNonNull(name, "name"), requireNonNull(arguments, "arguments"));
  }

  @Override
  public ToolResult dryRun(String name, String arguments) {
    return pipeline.dryRun(
        context, requireNonNull(name, "name"), requireNonNull(arguments, "arguments"));
  }

  @Override
  public ToolView as(Caller caller) {
    requireNonNull(caller, "caller");
    return with(context.withCaller(caller));
  }

  @Override
  public ToolView withTimeout(Duration timeout) {
    if (timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("the timeout must be positive");
    }
    Duration bounded = timeout.compareTo(LONGEST) < 0 ? timeout : LONGEST;
    return with(context.withTimeout(bounded));
  }

  @Override
  public ToolView withProgress(Consumer<Progress> listener) {
    requireNonNull(listener, "listener");
    return with(context.withProgress(listener));
  }

  @Override
  public ToolView withMetadata(Map<String, String> metadata) {
    Map<String, String> all = new HashMap<>(context.metadata());
    all.putAll(metadata);
    return with(context.withMetadata(Map.copyOf(all)));
  }

  @Override
  public ToolView withParent(String executionId) {
    return with(context.withParent(UUID.fromString(executionId).toString()));
  }

  private ToolView with(CallContext changed) {
    return new RackView(catalog, pipeline, changed);
  }

  @Override
  public Caller caller() {
    return context.caller();
  }

  @Override
  public Subscription onChange(Runnable listener) {
    return catalog.subscribe(context.toolset(), requireNonNull(listener, "listener"));
  }
}
