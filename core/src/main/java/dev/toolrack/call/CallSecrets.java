package dev.toolrack.call;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Secret;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import dev.toolrack.catalog.Snapshot;
import dev.toolrack.text.Text;
import java.net.URI;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/** Finds a secret for a call, in the one place that its tool may take it from. */
final class CallSecrets {
  private CallSecrets() {}

  static Secret find(CallState state, String name) {
    Snapshot seen = state.snapshot();
    AllowedHosts declared = state.isTenants() ? null : seen.perTenant(name);
    if (declared != null && state.caller().tenant().isEmpty()) {
      throw missing(name, "only a tenant has");
    }
    boolean fromTenant = state.isTenants() || declared != null;
    Snapshot holder = fromTenant ? seen : seen.rack();
    Secret stored = holder.secret(name);
    Secret secret =
        fromTenant
            ? stored
            : state.settings().secretSource().find(name, state.caller()).orElse(stored);
    if (secret == null) {
      throw missing(name, "is not set");
    }
    if (!secret.equals(stored) || !holder.redacts(name)) {
      state.conceal(secret.value());
    }
    return declared == null
        ? secret
        : Secret.of(
            secret.value(), declared.and(secret.hosts()).orElseThrow(() -> misplaced(name)));
  }

  /** Returns a secret's value if it may go to this host or, given none, anywhere. */
  static String valueFor(CallState state, String name, @Nullable String host) {
    return valueFor(name, find(state, name), host);
  }

  static String url(CallState state, String name) {
    Secret secret = find(state, name);
    String host;
    try {
      host = new URI(secret.value()).getHost();
    } catch (URISyntaxException e) {
      host = null;
    }
    if (host == null) {
      throw new ToolException("The secret " + Text.quote(name) + " is not a URL with a host.");
    }
    // Or else a tenant could point the rack's tool, with the rack's other secrets, at any host.
    if (!state.isTenants() && AllowedHosts.any().equals(state.snapshot().perTenant(name))) {
      throw misplaced(name);
    }
    return valueFor(name, secret, host);
  }

  private static String valueFor(String name, Secret secret, @Nullable String host) {
    AllowedHosts hosts = secret.hosts();
    if (host == null ? !hosts.equals(AllowedHosts.any()) : !hosts.allows(host)) {
      throw misplaced(name);
    }
    return secret.value();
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
