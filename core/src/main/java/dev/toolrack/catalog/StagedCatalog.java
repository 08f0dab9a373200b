package dev.toolrack.catalog;

import dev.toolrack.Limits;
import dev.toolrack.Subscription;
import dev.toolrack.Target;
import dev.toolrack.ToolDescriptor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A catalog that only a batch sees. It gathers its changes in one draft for the real one. */
final class StagedCatalog extends Catalog {
  private final Catalog real;
  private final Draft all;
  private Snapshot now;
  private boolean ended;

  StagedCatalog(Catalog real, Snapshot start) {
    this.real = real;
    this.now = start;
    this.all = new Draft(start.own());
    all.within(start);
  }

  /** Returns a draft for the next step. */
  Draft draft() {
    Draft step = new Draft(now.own());
    step.within(now);
    step.follow(all.base());
    return step;
  }

  /** Returns all the steps as one draft of the snapshot that they started from. */
  Draft outcome() {
    all.forgetUnchangedToolsets();
    return all;
  }

  void end() {
    ended = true;
  }

  /** A toolset may have a problem between two steps, so only the outcome is checked for that. */
  @Override
  void change(Consumer<Draft> edit) {
    openSnapshot();
    Draft step = draft();
    edit.accept(step);
    Snapshot own = step.finish(false);
    now = tenant() == null ? own : Overlay.of(now.rack(), own, now);
    all.absorb(step);
  }

  @Override
  void changeLocally(Consumer<Draft> edit) {
    change(edit);
  }

  @Override
  void check(Draft draft) {
    real.check(draft);
  }

  @Override
  public @Nullable String tenant() {
    return real.tenant();
  }

  @Override
  public Snapshot snapshot() {
    return now;
  }

  @Override
  public Snapshot openSnapshot() {
    if (ended) {
      throw new IllegalStateException("the batch has ended");
    }
    return now;
  }

  @Override
  Snapshot latest() {
    return openSnapshot();
  }

  @Override
  public Subscription subscribe(@Nullable String toolset, Runnable action) {
    return real.subscribe(toolset, action);
  }

  @Override
  List<ToolDescriptor> search(
      Snapshot in,
      @Nullable String toolset,
      String query,
      int limit,
      Predicate<ToolDescriptor> filter) {
    return real.search(in, toolset, query, limit, filter);
  }

  @Override
  Map<String, Target> targets() {
    return real.targets();
  }

  @Override
  Limits limits() {
    return real.limits();
  }

  @Override
  public Optional<String> objectionTo(Target target) {
    return real.objectionTo(target);
  }
}
