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

  /**
   * Returns a fresh secret in place of one from {@link #find} that a server has refused, or empty
   * if there is none. The request is then made once more.
   */
  default Optional<Secret> renew(String name, Caller caller, Secret rejected) {
    return Optional.empty();
  }
}
