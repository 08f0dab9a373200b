package dev.toolrack;

import java.util.Optional;

/** Looks secrets up at call time: a vault, the environment, or each user's own token. */
@FunctionalInterface
public interface SecretSource {
  /**
   * Returns the secret for this caller, or empty to fall back on {@link Toolrack#secrets()}. It
   * runs on the calling thread each time that a tool asks, so cache whatever is slow. It is never
   * asked for a tenant's own tool. Two tenants may each have a caller of one id, so go by {@link
   * Caller#qualifiedId()}.
   */
  Optional<Secret> find(String name, Caller caller);
}
