package dev.toolrack;

import java.util.List;

/** The tenants of a rack. A tenant exists from the first thing that it stores. Thread-safe. */
public interface Tenants {
  /** Returns their ids, in order. It loads none of them. */
  List<String> list();

  /** Returns whether a tenant of this id exists. It asks the store, and loads nothing. */
  boolean contains(String id);

  /**
   * Removes a tenant with all its data: definitions, secrets, records, approvals, kept results and
   * its part of the log.
   *
   * @return whether it existed
   */
  boolean remove(String id);

  /**
   * Drops a tenant from this node's memory, until its next use. The rack does so by itself at
   * {@link Limits#maxLoadedTools()}.
   *
   * @return false if it was not loaded, or must stay because it has a Java tool or a listener
   */
  boolean unload(String id);
}
