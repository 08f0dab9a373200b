package dev.toolrack.oauth;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.nimbusds.oauth2.sdk.token.Tokens;
import dev.toolrack.PrivateRecords;
import dev.toolrack.Store;
import dev.toolrack.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A holder's tokens, as their private record has them. Times are in milliseconds of each node's
 * clock.
 *
 * @param json is never changed
 */
record Grant(long version, ObjectNode json) {
  static final String KEYS = "token/";

  /** Longer than a request for a token and the storing of its answer can take. */
  static final Duration LEASE = Duration.ofSeconds(30);

  /** A user's grant that nobody uses for this long is deleted, as is one whose secret has gone. */
  private static final Duration IDLE_LIFE = Duration.ofDays(400);

  private static final long LONGEST_PAUSE = 30_000;

  /** A server that refuses every token must not cost a request to the provider for each call. */
  private static final int MOST_FORCED = 3;

  static Grant of(Store.PrivateRecord stored) {
    return new Grant(stored.version(), (ObjectNode) Json.parse(stored.value()));
  }

  static Grant empty(long version, Holder holder) {
    return new Grant(
        version,
        JsonNodeFactory.instance
            .objectNode()
            .put("secret", holder.name())
            .put("ofTenant", holder.owner() != null)
            .put("user", holder.user())
            .put("client", holder.client())
            .put("since", System.currentTimeMillis()));
  }

  /** Writes it, unless the record has changed since it was read. */
  boolean write(PrivateRecords records, Holder holder) {
    return records.compareAndSet(
        KEYS + holder.key(), version, Json.write(json), Instant.now().plus(IDLE_LIFE));
  }

  String text(String field) {
    return json.path(field).asText();
  }

  long time(String field) {
    return json.path(field).asLong();
  }

  boolean isFor(Holder holder) {
    return text("client").equals(holder.client()) && text("user").equals(holder.user());
  }

  boolean mayBeForced(long now) {
    return now > time("forcedUntil") || json.path("forced").asInt() < MOST_FORCED;
  }

  /**
   * Takes the right to ask the provider. A token that a server has refused is of no use to anyone
   * meanwhile.
   */
  Grant leased(long now, boolean forced) {
    ObjectNode next = json.deepCopy().put("leasedUntil", now + LEASE.toMillis());
    if (forced) {
      boolean first = now > time("forcedUntil");
      next.put("usableUntil", 0)
          .put("renewAt", 0)
          .put("forced", first ? 1 : json.path("forced").asInt() + 1)
          .put("forcedUntil", first ? now + LONGEST_PAUSE : time("forcedUntil"));
    }
    return new Grant(version, next);
  }

  /** A provider that sends no new refresh token means the old one to stay. */
  Grant with(Tokens tokens, long asked) {
    long life =
        TimeUnit.SECONDS.toMillis(
            Math.min(tokens.getAccessToken().getLifetime(), IDLE_LIFE.toSeconds()));
    long end = asked + (life > 0 ? life : IDLE_LIFE.toMillis());
    ObjectNode next =
        json.deepCopy()
            .put("access", tokens.getAccessToken().getValue())
            .put("usableUntil", end - Math.min(life / 10, 10_000))
            .put("renewAt", end - Math.min(life / 4, 120_000));
    if (tokens.getRefreshToken() != null) {
      next.put("refresh", tokens.getRefreshToken().getValue());
    }
    return new Grant(
        version, next.remove(List.of("leasedUntil", "pausedUntil", "pause", "problem")));
  }

  /** Each failure in a row doubles the pause, from a second. */
  Grant paused(long now, String problem) {
    long pause = Math.min(LONGEST_PAUSE, Math.max(1000, 2 * time("pause")));
    return new Grant(
        version,
        json.deepCopy()
            .put("leasedUntil", 0)
            .put("pause", pause)
            .put("pausedUntil", now + pause)
            .put("problem", problem));
  }

  @Override
  public String toString() {
    return "Grant[" + text("secret") + "]";
  }
}
