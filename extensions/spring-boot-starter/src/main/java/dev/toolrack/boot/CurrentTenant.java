package dev.toolrack.boot;

import dev.toolrack.Caller;
import java.util.Optional;

/**
 * Says which {@link dev.toolrack.Tenant} a request belongs to. With such a bean, the MCP endpoint
 * and the tools for Spring AI serve that tenant, and refuse a request that has none or a malformed
 * one.
 *
 * <p>It is asked on the thread of each MCP request, and on the thread on which Spring AI lists or
 * calls a tool. The answer is never kept. An answer that is read from the caller holds on any
 * thread.
 */
@FunctionalInterface
public interface CurrentTenant {
  /** Returns the tenant's id, or empty if there is none. */
  Optional<String> of(Caller caller);

  /** Returns whether a request without a tenant may use the rack itself. By default none may. */
  default boolean usesRack(Caller caller) {
    return false;
  }
}
