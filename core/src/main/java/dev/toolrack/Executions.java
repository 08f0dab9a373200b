package dev.toolrack;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * A query of the log. Immutable: each method returns a narrower query.
 *
 * <pre>{@code
 * rack.executions().tool("lookup_order").verdict(Verdict.TIMEOUT).limit(20).list();
 * }</pre>
 */
public final class Executions {
  private final Store store;
  private final ExecutionQuery query;

  Executions(Store store) {
    this(store, new ExecutionQuery());
  }

  private Executions(Store store, ExecutionQuery query) {
    this.store = store;
    this.query = query;
  }

  /** Keeps the calls of the tool with this registered name. */
  public Executions tool(String name) {
    return with(q -> q.tool = requireNonNull(name, "name"));
  }

  /** Keeps the calls that ended so. */
  public Executions verdict(Verdict verdict) {
    return with(q -> q.verdict = requireNonNull(verdict, "verdict"));
  }

  /** Keeps the calls of the caller with this id. */
  public Executions caller(String id) {
    return with(q -> q.caller = requireNonNull(id, "id"));
  }

  /** Keeps the calls that began at this time or later. */
  public Executions since(Instant time) {
    return with(q -> q.since = requireNonNull(time, "time"));
  }

  /** Keeps the calls that began before this time. */
  public Executions until(Instant time) {
    return with(q -> q.until = requireNonNull(time, "time"));
  }

  /** Keeps the calls after this one in the list: pass the last id of a page to get the next. */
  public Executions olderThan(String executionId) {
    return with(q -> q.olderThan = UUID.fromString(executionId));
  }

  /** Sets the most records to list. The default is 100. */
  public Executions limit(int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("the limit must be at least 1");
    }
    return with(q -> q.limit = limit);
  }

  /** Returns the matching records, newest first. */
  public List<Execution> list() {
    return store.find(query);
  }

  private Executions with(Consumer<ExecutionQuery> change) {
    ExecutionQuery narrower = new ExecutionQuery(query);
    change.accept(narrower);
    return new Executions(store, narrower);
  }
}
