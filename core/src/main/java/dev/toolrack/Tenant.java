package dev.toolrack;

/**
 * One customer's part of a rack. It sees the rack's tools, toolsets and connectors beside its own,
 * and its own name hides the rack's. It can add guards to what the rack shares, and lift none. Its
 * secrets, log, approvals and records are its own alone.
 *
 * <p>This object is only a name, so it is cheap to make and safe to keep. The tenant is read from
 * the store when it is used, so any method may throw {@link StoreException}.
 */
public interface Tenant extends Rack {
  /** Returns its id. */
  String id();

  /** Returns what it may define. */
  TenantLimits limits();

  /** Returns whether the tool that it sees under this name is its own, and not the rack's. */
  boolean ownsTool(String name);
}
