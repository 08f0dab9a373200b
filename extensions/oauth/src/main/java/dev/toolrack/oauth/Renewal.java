package dev.toolrack.oauth;

import com.nimbusds.oauth2.sdk.ClientCredentialsGrant;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.oauth2.sdk.token.Tokens;
import dev.toolrack.PrivateRecords;
import dev.toolrack.SecretType;
import dev.toolrack.Store;
import dev.toolrack.StoreException;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gets a holder's token from the store or, if that is due, from the provider. Whoever wins the
 * record's lease asks the provider while every other node waits, so that a refresh token is used
 * once.
 */
record Renewal(Holder holder, OAuthClient client, SecretType.Vault vault, TokenEndpoint endpoint) {
  private static final long POLL_MILLIS = 50;

  /** A lost answer may have held the only refresh token that still works. */
  private static final Duration STORE_PATIENCE = Duration.ofSeconds(15);

  private PrivateRecords records() {
    return vault.records(holder.tenant());
  }

  private Optional<Grant> read() {
    return records().read(Grant.KEYS + holder.key()).map(Grant::of);
  }

  /**
   * Returns a grant whose token can be used, or empty if the user must sign in.
   *
   * @param rejected a token that a server has refused
   */
  Optional<Grant> run(@Nullable String rejected) throws InterruptedException {
    while (true) {
      Optional<Grant> stored = read();
      if (client.isPerUser() && stored.filter(found -> found.isFor(holder)).isEmpty()) {
        return Optional.empty();
      }
      Grant grant =
          stored
              .filter(found -> found.isFor(holder))
              .orElseGet(
                  () ->
                      Grant.empty(
                          stored.map(Grant::version).orElse(Store.PrivateRecord.ABSENT), holder));
      long now = System.currentTimeMillis();
      boolean forced =
          grant.text("access").equals(rejected)
              && now < grant.time("usableUntil")
              && grant.mayBeForced(now);
      boolean usable = !forced && now < grant.time("usableUntil");
      boolean renewable = !client.isPerUser() || grant.json().has("refresh");
      boolean paused = now < grant.time("pausedUntil");
      boolean leased = now < grant.time("leasedUntil");
      if (usable && (now < grant.time("renewAt") || !renewable || paused || leased)) {
        return Optional.of(grant);
      } else if (!renewable) {
        remove(grant);
      } else if (paused) {
        throw new ToolException(
            Verdict.UPSTREAM_ERROR,
            "There is no token for %s, so the tool did nothing. The provider %s Try again in %d s."
                .formatted(
                    Json.write(holder.name()),
                    grant.text("problem"),
                    (grant.time("pausedUntil") - now + 999) / 1000));
      } else if (leased) {
        Thread.sleep(POLL_MILLIS);
      } else if (grant.leased(now, forced).write(records(), holder)) {
        Optional<Grant> fresh = ask(grant);
        if (fresh.isPresent()) {
          return fresh;
        }
      }
    }
  }

  private boolean remove(Grant grant) {
    return records().compareAndSet(Grant.KEYS + holder.key(), grant.version(), null, null);
  }

  /** Returns empty if the record is to be read again. */
  private Optional<Grant> ask(Grant used) throws InterruptedException {
    long asked = System.currentTimeMillis();
    String owner = holder.owner();
    try {
      Tokens tokens =
          endpoint.ask(
              client,
              client.isPerUser()
                  ? new RefreshTokenGrant(new RefreshToken(used.text("refresh")))
                  : new ClientCredentialsGrant(),
              owner == null ? null : vault.limits(owner));
      return settle(used, grant -> grant.with(tokens, asked).write(records(), holder))
          ? Optional.of(used.with(tokens, asked))
          : Optional.empty();
    } catch (TokenEndpoint.NoTokens e) {
      settle(
          used,
          grant ->
              (e.grantIsGone() && client.isPerUser())
                  ? remove(grant)
                  : grant.paused(System.currentTimeMillis(), e.problem()).write(records(), holder));
      return Optional.empty();
    }
  }

  /**
   * Records the outcome, and returns whether it did. It does not if the user has disconnected or
   * signed in again meanwhile.
   */
  private boolean settle(Grant used, Predicate<Grant> write) throws InterruptedException {
    long end = System.nanoTime() + STORE_PATIENCE.toNanos();
    while (true) {
      try {
        Optional<Grant> now =
            read()
                .filter(
                    grant ->
                        grant.isFor(holder) && grant.text("refresh").equals(used.text("refresh")));
        if (now.isEmpty() || write.test(now.get())) {
          return now.isPresent();
        }
      } catch (StoreException e) {
        if (System.nanoTime() - end > 0) {
          throw e;
        }
        Thread.sleep(10 * POLL_MILLIS);
      }
    }
  }
}
