package dev.toolrack.call;

import dev.toolrack.Store;
import dev.toolrack.Tickets;
import dev.toolrack.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;

/** Tickets that are encrypted as cursors are. A redeemed one leaves a record until it expires. */
public record SealedTickets(Pipeline pipeline, CallContext context) implements Tickets {
  private static final String KIND = "ticket";

  /** The record outlasts the ticket, so that a node whose clock is behind still finds it. */
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

  @Override
  public String issue(String text, String purpose, Duration life) {
    String content = UUID.randomUUID() + " " + Instant.now().plus(life).toEpochMilli() + " " + text;
    return pipeline.cursors().seal(content, bound(purpose));
  }

  @Override
  public Optional<String> redeem(String ticket, String purpose) {
    return pipeline
        .cursors()
        .open(ticket, bound(purpose))
        .map(content -> content.split(" ", 3))
        .filter(parts -> spend(parts[0], Instant.ofEpochMilli(Long.parseLong(parts[1]))))
        .map(parts -> parts[2]);
  }

  private boolean spend(String id, Instant expires) {
    return Instant.now().isBefore(expires)
        && pipeline
            .settings()
            .store()
            .compareAndSetPrivate(
                KIND, id, Store.PrivateRecord.ABSENT, "spent", expires.plus(CLOCK_SKEW));
  }

  private String bound(String purpose) {
    return Json.write(
        Arrays.asList(KIND, context.caller().qualifiedId(), context.toolset(), purpose));
  }
}
