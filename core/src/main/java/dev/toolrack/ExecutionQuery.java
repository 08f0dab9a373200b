package dev.toolrack;

import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a {@link Store} is asked for when {@link Executions} are listed. Immutable. */
public final class ExecutionQuery {
  // Set only by Executions, on a fresh copy and before anyone else sees it.
  @Nullable String tool;
  @Nullable Verdict verdict;
  @Nullable String caller;
  @Nullable Instant since;
  @Nullable Instant until;
  @Nullable UUID olderThan;
  int limit = 100;

  ExecutionQuery() {}

  ExecutionQuery(ExecutionQuery other) {
    tool = other.tool;
    verdict = other.verdict;
    caller = other.caller;
    since = other.since;
    until = other.until;
    olderThan = other.olderThan;
    limit = other.limit;
  }

  /** Returns the tool to match. */
  public Optional<String> tool() {
    return Optional.ofNullable(tool);
  }

  /** Returns the verdict to match. */
  public Optional<Verdict> verdict() {
    return Optional.ofNullable(verdict);
  }

  /** Returns the caller's id to match. */
  public Optional<String> caller() {
    return Optional.ofNullable(caller);
  }

  /** Returns the earliest time to match. */
  public Optional<Instant> since() {
    return Optional.ofNullable(since);
  }

  /** Returns the time that every match is before. */
  public Optional<Instant> until() {
    return Optional.ofNullable(until);
  }

  /** Returns the id that every match sorts before. */
  public Optional<String> olderThan() {
    return Optional.ofNullable(olderThan).map(UUID::toString);
  }

  /** Returns the most records to return. */
  public int limit() {
    return limit;
  }

  boolean matches(Execution execution) {
    return (tool == null || tool.equals(execution.tool()))
        && (verdict == null || verdict == execution.verdict())
        && (caller == null || caller.equals(execution.caller()))
        && (since == null || !execution.time().isBefore(since))
        && (until == null || execution.time().isBefore(until))
        && (olderThan == null || execution.uuid().compareTo(olderThan) < 0);
  }
}
