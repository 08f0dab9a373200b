package dev.toolrack.server;

import dev.toolrack.Caller;
import dev.toolrack.oauth.TokenIssuer;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a request with an issuer's token may do.
 *
 * @param resource what the request is for
 * @param keepLoaded keeps the token's tenant in memory for a call that outlives its connection
 */
record TokenAccess(TokenIssuer.Token token, ProtectedResource resource, Runnable keepLoaded)
    implements Access {
  @Override
  public Caller caller() {
    return token.caller();
  }

  @Override
  public Access to(@Nullable String other) {
    return Objects.equals(other, resource.toolset())
        ? this
        : new TokenAccess(token, new ProtectedResource(resource.server(), null), keepLoaded);
  }

  @Override
  public boolean isStillValid() {
    keepLoaded.run();
    return true;
  }

  @Override
  public boolean hasExpired() {
    return !Instant.now().isBefore(token.expires());
  }

  @Override
  public void checkStillValid() {
    if (hasExpired()) {
      throw resource.refusal(401, "invalid_token", "The token has expired.");
    }
  }

  @Override
  public void checkIsAdmin() {
    throw new StatusException(403, "The admin API needs an admin key. No token opens it.");
  }

  @Override
  public void checkMayUseToolset() {
    String scope =
        resource
            .scope()
            .orElseThrow(
                () -> new StatusException(403, "A token opens only toolsets, at /mcp/<toolset>."));
    if (!token.scopes().contains(scope)) {
      throw resource.refusal(403, "insufficient_scope", "The token lacks the scope " + scope + ".");
    }
  }
}
