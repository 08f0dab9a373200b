package dev.toolrack.jdbc;

/**
 * The store's one row about itself.
 *
 * @param revision that of the last change, or 0
 * @param keyCheck identifies the master key that is in force
 */
record HeadRow(long revision, String keyCheck) {}
