package dev.toolrack;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The part of a {@link Store} that keeps each tenant's entries apart from the rack's and from each
 * other's.
 *
 * <p>A tenant's revision is the store's at its last change, or 0 while it has stored nothing. So a
 * change to a tenant is a new revision of the store, and its watchers are told.
 */
public interface TenantStore {
  /** Returns the kind of all of a tenant's {@linkplain Store#readPrivate private records}. */
  static String privateKind(String tenant) {
    return "tenant:" + tenant;
  }

  /** Like {@link Store#read}, for one tenant and by its revision. */
  Store.Changes read(String tenant, long sinceRevision);

  /** Like {@link Store#write}, for one tenant and by its revision. */
  long write(String tenant, long sinceRevision, Function<Store.Changes, List<Store.Entry>> change);

  /**
   * Returns the tenants that have changed after a revision of the store. After 0, that is all of
   * them.
   */
  Changed changedSince(long revision);

  /** Returns a tenant's revision. */
  long revisionOf(String tenant);

  /**
   * Removes a tenant's entries, private records and calls. Returns whether it had stored anything.
   */
  boolean remove(String tenant);

  /**
   * The tenants that a reader must look at.
   *
   * @param revision the store's revision
   * @param tenants the revision of each
   * @param complete whether these are all the tenants that exist, so that any other is removed
   */
  record Changed(long revision, Map<String, Long> tenants, boolean complete) {
    /** Copies the map. */
    public Changed {
      tenants = Map.copyOf(tenants);
    }
  }
}
