package dev.toolrack;

import java.time.Instant;
import java.util.List;

/**
 * A query of the log. Immutable: each method returns a narrower query.
 *
 * <pre>{@code
 * rack.executions().tool("lookup_order").verdict(Verdict.TIMEOUT).limit(20).list();
 * }</pre>
 */
public interface Executions {
  /** Keeps the calls of the tool with this registered name. */
  Executions tool(String name);

  /** Keeps the calls that ended so. */
  Executions verdict(Verdict verdict);

  /** Keeps the calls of the caller with this id. */
  Executions caller(String id);

  /** Keeps the calls that began at this time or later. */
  Executions since(Instant time);

  /** Keeps the calls that began before this time. */
  Executions until(Instant time);

  /** Keeps the calls after this one in the list: pass the last id of a page to get the next. */
  Executions olderThan(String executionId);

  /** Sets the most records to list. The default is 100. */
  Executions limit(int limit);

  /** Returns the matching records, newest first. */
  List<Execution> list();
}
