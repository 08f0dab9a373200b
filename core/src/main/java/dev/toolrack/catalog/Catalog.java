package dev.toolrack.catalog;

import dev.toolrack.Limits;
import dev.toolrack.Subscription;
import dev.toolrack.Target;
import dev.toolrack.ToolDescriptor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the rack or one tenant has, and the way to change it. */
public abstract class Catalog {
  Catalog() {}

  /** Returns the id of its tenant, or null if it is the rack's own. */
  public abstract @Nullable String tenant();

  public abstract Snapshot snapshot();

  /** The same, unless the rack is closed. */
  public abstract Snapshot openSnapshot();

  /**
   * Runs an action after each change to what a view offers. It may also run after another, such as
   * to a toolset's settings.
   */
  public abstract Subscription subscribe(@Nullable String toolset, Runnable action);

  /** Searches the enabled tools of a toolset or, given none, of the whole catalog. */
  public final List<ToolDescriptor> search(@Nullable String toolset, String query, int limit) {
    Snapshot now = snapshot();
    return search(now, toolset, query, limit, tool -> now.offered(toolset, tool.name()) != null);
  }

  abstract List<ToolDescriptor> search(
      Snapshot now,
      @Nullable String toolset,
      String query,
      int limit,
      Predicate<ToolDescriptor> filter);

  /** Returns the snapshot once it has caught up with the store. */
  abstract Snapshot latest();

  /** Refuses a draft as {@link #change} would, and keeps nothing. */
  abstract void check(Draft draft);

  abstract Map<String, Target> targets();

  abstract Limits limits();

  /** Returns why tools of this target may not be defined or run here. */
  public Optional<String> objectionTo(Target target) {
    return Optional.empty();
  }

  /** Applies a change to the latest state of the store. The edit may run more than once. */
  abstract void change(Consumer<Draft> edit);

  /** Applies a change that stores nothing, and so works while the store is down. */
  abstract void changeLocally(Consumer<Draft> edit);

  /** Applies a change that reports something, such as whether it found what it was to remove. */
  final boolean changeIf(Predicate<Draft> edit) {
    AtomicBoolean answer = new AtomicBoolean();
    change(draft -> answer.set(edit.test(draft)));
    return answer.get();
  }

  /**
   * Has a tenant that has stored nothing be listed, so that an operator finds its waiting calls.
   */
  public void ensureListed() {}
}
