package dev.toolrack.view;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Approvals;
import dev.toolrack.Caller;
import dev.toolrack.Mode;
import dev.toolrack.Progress;
import dev.toolrack.StoreException;
import dev.toolrack.Subscription;
import dev.toolrack.Tickets;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolset;
import dev.toolrack.call.CallContext;
import dev.toolrack.call.Pipeline;
import dev.toolrack.call.RackApprovals;
import dev.toolrack.call.Route;
import dev.toolrack.call.SealedTickets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The view that a rack hands out: what its toolset has at each moment, in its mode. */
final class RackView implements ToolView {
  /** As good as for ever, and still a count of nanoseconds. */
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private final Views views;
  private final CallContext context;
  private final @Nullable Mode mode;
  private final OptionalInt maxResultChars;

  /** A mode or a budget that is not given is the toolset's. */
  RackView(Views views, CallContext context, @Nullable Mode mode, OptionalInt maxResultChars) {
    this.views = views;
    this.context = context;
    this.mode = mode;
    this.maxResultChars = maxResultChars;
  }

  private Offering now() {
    return Offering.of(context.catalog().snapshot(), context.toolset(), mode, maxResultChars);
  }

  @Override
  public List<ToolDescriptor> list() {
    return now().list();
  }

  @Override
  public Optional<ToolDescriptor> get(String name) {
    return now().get(name);
  }

  @Override
  public List<ToolDescriptor> search(String query, int limit) {
    return context.catalog().search(context.toolset(), requireNonNull(query, "query"), limit);
  }

  @Override
  public ToolResult call(String name, String arguments) {
    requireNonNull(name, "name");
    requireNonNull(arguments, "arguments");
    Offering offering;
    try {
      offering = now();
    } catch (StoreException e) {
      return Pipeline.unloadable(e);
    }
    return offering.isPlain()
        ? views.pipeline().call(context, Route.DIRECT, name, arguments)
        : new MetaCalls(views, context, offering).call(name, arguments);
  }

  @Override
  public ToolResult dryRun(String name, String arguments) {
    return views
        .pipeline()
        .dryRun(context, requireNonNull(name, "name"), requireNonNull(arguments, "arguments"));
  }

  @Override
  public ToolView withMode(Mode other) {
    return new RackView(views, context, requireNonNull(other, "mode"), maxResultChars);
  }

  @Override
  public ToolView withMaxResultChars(int chars) {
    if (chars != 0 && chars < Toolset.LEAST_RESULT_CHARS) {
      throw new IllegalArgumentException("the budget must be at least 1000, or 0 for none");
    }
    return new RackView(views, context, mode, OptionalInt.of(chars));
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
    return new RackView(views, changed, mode, maxResultChars);
  }

  @Override
  public Optional<Approvals> callerApprovals() {
    return Optional.ofNullable(now().snapshot().toolset(context.toolset()))
        .filter(Toolset::asksCaller)
        .map(toolset -> new RackApprovals(views.pipeline(), context, true));
  }

  @Override
  public Optional<Tickets> tickets() {
    return Optional.of(new SealedTickets(views.pipeline(), context));
  }

  @Override
  public Caller caller() {
    return context.caller();
  }

  @Override
  public Subscription onChange(Runnable listener) {
    requireNonNull(listener, "listener");
    if (context.toolset() == null
        && context.catalog().tenant() == null
        && now().mode() == Mode.LIST) {
      return context
          .catalog()
          .subscribe(null, listener); // Listing a whole rack for each change is slow.
    }
    AtomicReference<List<ToolDescriptor>> last = new AtomicReference<>(list());
    return context
        .catalog()
        .subscribe(
            context.toolset(),
            () -> {
              if (hasChanged(last)) {
                listener.run();
              }
            });
  }

  /** Reads and notes the list in one step, so that a slower thread cannot put an older one back. */
  private boolean hasChanged(AtomicReference<List<ToolDescriptor>> last) {
    synchronized (last) {
      List<ToolDescriptor> current = list();
      return !current.equals(last.getAndSet(current));
    }
  }
}
