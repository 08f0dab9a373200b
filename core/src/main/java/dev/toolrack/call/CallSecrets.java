package dev.toolrack.call;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Secret;
import dev.toolrack.SecretType;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import dev.toolrack.catalog.Snapshot;
import dev.toolrack.text.Text;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The secrets of one call, each from the one place that its tool may take it from. Thread-safe. */
final class CallSecrets {
  /** Stands for a value that would have to be fetched. */
  private static final String NOT_FETCHED = "not-fetched-in-a-dry-run";

  private static final Duration PATIENCE = Duration.ofSeconds(45);

  private final CallState state;

  /** Those that may have a fresher value, by name, with the value that the tool was given. */
  private final Map<String, Given> renewable = new ConcurrentHashMap<>();

  private final AtomicBoolean renewed = new AtomicBoolean();

  /** {@code owner} is the tenant that set it. */
  private record Given(Secret secret, @Nullable String owner, boolean fromSource, String value) {
    Given with(Secret other, String sent) {
      return new Given(other, owner, fromSource, sent);
    }
  }

  CallSecrets(CallState state) {
    this.state = state;
  }

  /** Returns a secret's value if it may go to this host or, given none, anywhere. */
  String valueFor(String name, @Nullable String host) {
    return valueFor(name, find(name), host);
  }

  String url(String name) {
    Given found = find(name);
    String host;
    try {
      host = found.secret.type().isPresent() ? null : new URI(found.value).getHost();
    } catch (URISyntaxException e) {
      host = null;
    }
    if (host == null) {
      throw new ToolException("The secret " + Text.quote(name) + " is not a URL with a host.");
    }
    // Or else a tenant could point the rack's tool, with the rack's other secrets, at any host.
    if (AllowedHosts.any().equals(declaredHosts(name))) {
      throw misplaced(name);
    }
    return valueFor(name, found, host);
  }

  private @Nullable AllowedHosts declaredHosts(String name) {
    return state.isTenants() ? null : state.snapshot().perTenant(name);
  }

  boolean isTenants(String name) {
    return state.isTenants() || declaredHosts(name) != null;
  }

  private Given find(String name) {
    Given fresh = renewed.get() ? renewable.get(name) : null;
    if (fresh != null) {
      return fresh;
    }
    String tenant = state.caller().tenant().orElse(null);
    boolean fromTenant = isTenants(name);
    if (fromTenant && tenant == null) {
      throw missing(name, "only a tenant has");
    }
    Snapshot holder = fromTenant ? state.snapshot() : state.snapshot().rack();
    Secret sourced =
        fromTenant ? null : state.settings().secretSource().find(name, state.caller()).orElse(null);
    Secret secret = sourced != null ? sourced : holder.secret(name);
    if (secret == null) {
      throw missing(name, "is not set");
    }
    if ((sourced != null || !holder.redacts(name)) && !secret.value().isBlank()) {
      state.conceal(secret.value());
    }
    return new Given(secret, fromTenant ? tenant : null, sourced != null, secret.value());
  }

  private String valueFor(String name, Given found, @Nullable String host) {
    AllowedHosts declared = declaredHosts(name);
    if (!allows(found.secret.hosts(), host) || (declared != null && !allows(declared, host))) {
      throw misplaced(name);
    }
    boolean typed = found.secret.type().isPresent();
    if (found.equals(renewable.get(name)) || !(typed || found.fromSource)) {
      return found.value;
    }
    String value = typed ? made(name, found, null) : found.value;
    renewable.put(name, found.with(found.secret, value));
    return value;
  }

  private static boolean allows(AllowedHosts hosts, @Nullable String host) {
    return host == null ? hosts.equals(AllowedHosts.any()) : hosts.allows(host);
  }

  private String made(String name, Given given, @Nullable String rejected) {
    SecretType type = state.settings().secretTypes().get(given.secret.type().orElseThrow());
    if (type == null) {
      throw missing(name, "is of a type that the host has not installed");
    }
    if (state.isDryRun()) {
      return NOT_FETCHED;
    }
    Duration left = state.timeLeft();
    try {
      String value =
          type.value(
              new SecretType.Use(
                  name,
                  given.secret,
                  given.owner,
                  state.caller(),
                  left == null || left.compareTo(PATIENCE) > 0 ? PATIENCE : left),
              rejected);
      state.conceal(value);
      return value;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ToolException(Verdict.CANCELLED, "The call was cancelled. Nothing was sent.");
    }
  }

  boolean renew() {
    if (renewed.getAndSet(true)) {
      return false;
    }
    boolean changed = false;
    for (Map.Entry<String, Given> used : renewable.entrySet()) {
      Given old = used.getValue();
      Given fresh =
          old.secret.type().isPresent()
              ? old.with(old.secret, made(used.getKey(), old, old.value))
              : state
                  .settings()
                  .secretSource()
                  .renew(used.getKey(), state.caller(), old.secret)
                  .filter(secret -> secret.type().isEmpty())
                  .map(secret -> old.with(secret, secret.value()))
                  .orElse(old);
      state.conceal(fresh.value);
      changed |= !fresh.value.equals(old.value);
      used.setValue(fresh);
    }
    return changed;
  }

  private static ToolException missing(String name, String why) {
    return new ToolException(
        "The tool needs the secret "
            + Text.quote(name)
            + ", which "
            + why
            + ". Retrying will not help.");
  }

  private static ToolException misplaced(String name) {
    return new ToolException(
        Verdict.DENIED, "The secret " + Text.quote(name) + " may not be sent to this destination.");
  }
}
