package dev.toolrack.jdbc;

/** What happens to a call when the queue of the log has no room. */
public enum WhenFull {
  /** The call runs, and its record is dropped, counted and reported. Calls never wait. */
  DROP,

  /**
   * The call waits for room before it runs, so calls slow to the pace of the database, and stop
   * while it is down. A caller's own time limit ends the wait with a refusal. No record is dropped.
   */
  WAIT,

  /**
   * The call waits for room while the database is taking records, and is refused before it runs
   * when the database is not. Refusals are counted and reported. No record is dropped. The default.
   */
  REFUSE
}
