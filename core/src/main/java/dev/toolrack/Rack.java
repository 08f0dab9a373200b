package dev.toolrack;

import java.util.List;
import java.util.function.Consumer;

/**
 * Tools, and the means to call them: the whole {@link Toolrack}, or one {@link Tenant} of it. Take
 * this type in code that should work for either. Thread-safe.
 */
public interface Rack {
  /** Returns the tools. */
  Tools tools();

  /** Returns the toolsets: what each kind of client is offered. */
  Toolsets toolsets();

  /** Returns the connectors: tools that come and go together. */
  Connectors connectors();

  /**
   * Makes several changes as one: all of them or, if the function throws, none. If it changes
   * nothing, nothing is written.
   *
   * @param steps runs again, with the store locked, if something else changed the rack meanwhile.
   *     So it should do nothing but read and change its batch.
   */
  void change(Consumer<Batch> steps);

  /** Runs and checks what {@link #change} would, on the store's latest state, and keeps nothing. */
  void dryRun(Consumer<Batch> steps);

  /** Returns the secrets. */
  Secrets secrets();

  /** Returns a query for the log of calls, to be narrowed and then listed. */
  Executions executions();

  /** Returns the calls that wait for a person. A tenant's are only in its own. */
  Approvals approvals();

  /**
   * Returns a place in the store for an extension's own records.
   *
   * @param kind names the collection: up to 64 lower-case letters, digits or {@code -}
   */
  Records records(String kind);

  /** Returns a live view of every tool, under its own name. */
  ToolView view();

  /** Returns a live view of one toolset. It is empty while there is no such toolset. */
  ToolView view(String toolset);

  /**
   * Runs work that needs what a tool of this rack or tenant has, such as its secrets and limits:
   * for an importer that must ask a server. The result is redacted, and a failure is a result too.
   * No interceptor or listener hears of it, and it is not logged.
   */
  ToolResult run(Caller caller, ToolHandler work);

  /**
   * Says what is in a shared store but cannot be offered by this process, such as a tool whose
   * target is not installed here, or one with a field that this version lacks. Each line names the
   * cause. Usually there are none.
   */
  List<String> warnings();
}
