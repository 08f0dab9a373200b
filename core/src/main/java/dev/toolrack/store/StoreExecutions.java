package dev.toolrack.store;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Execution;
import dev.toolrack.ExecutionQuery;
import dev.toolrack.Executions;
import dev.toolrack.Store;
import dev.toolrack.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A query of a store's log. Each method returns a narrower copy. */
public final class StoreExecutions implements Executions {
  private final Store store;
  private final @Nullable String tenant;

  // Set only on a fresh copy, before anyone else sees it.
  private @Nullable String tool;
  private @Nullable Verdict verdict;
  private @Nullable String caller;
  private @Nullable Instant since;
  private @Nullable Instant until;
  private @Nullable String olderThan;
  private int limit = 100;

  /** Starts with the newest hundred records of a tenant or, given none, of all. */
  public StoreExecutions(Store store, @Nullable String tenant) {
    this.tenant = tenant;
    this.store = store;
  }

  @Override
  public Executions tool(String name) {
    return with(query -> query.tool = requireNonNull(name, "name"));
  }

  @Override
  public Executions verdict(Verdict verdict) {
    return with(query -> query.verdict = requireNonNull(verdict, "verdict"));
  }

  @Override
  public Executions caller(String id) {
    return with(query -> query.caller = requireNonNull(id, "id"));
  }

  @Override
  public Executions since(Instant time) {
    return with(query -> query.since = requireNonNull(time, "time"));
  }

  @Override
  public Executions until(Instant time) {
    return with(query -> query.until = requireNonNull(time, "time"));
  }

  @Override
  public Executions olderThan(String executionId) {
    return with(query -> query.olderThan = UUID.fromString(executionId).toString());
  }

  @Override
  public Executions limit(int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("the limit must be at least 1");
    }
    return with(query -> query.limit = limit);
  }

  @Override
  public List<Execution> list() {
    List<Execution> found =
        store.find(
            new ExecutionQuery(
                Optional.ofNullable(tenant),
                Optional.ofNullable(tool),
                Optional.ofNullable(verdict),
                Optional.ofNullable(caller),
                Optional.ofNullable(since),
                Optional.ofNullable(until),
                Optional.ofNullable(olderThan),
                limit));
    // A store that knows nothing of tenants would answer with everyone's calls.
    return tenant == null
        ? found
        : found.stream().filter(call -> call.tenant().equals(Optional.of(tenant))).toList();
  }

  private Executions with(Consumer<StoreExecutions> change) {
    StoreExecutions copy = new StoreExecutions(store, tenant);
    copy.tool = tool;
    copy.verdict = verdict;
    copy.caller = caller;
    copy.since = since;
    copy.until = until;
    copy.olderThan = olderThan;
    copy.limit = limit;
    change.accept(copy);
    return copy;
  }
}
