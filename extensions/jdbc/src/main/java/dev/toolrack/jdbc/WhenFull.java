package dev.toolrack.jdbc;

/** What a call does with its record when the queue of the log has no room. */
public enum WhenFull {
  /** Drops the record, which is counted and reported. Calls never wait for the database. */
  DROP,

  /**
   * Waits for room, so calls slow to the pace of the database, and stop while it is down. A call
   * that is interrupted stops waiting and drops its record.
   */
  WAIT
}
