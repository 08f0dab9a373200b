package dev.toolrack;

import static java.util.Objects.requireNonNull;

/** A secret value with the hosts that it may go to. No query of a rack returns one. Immutable. */
public final class Secret {
  private final String value;
  private final AllowedHosts hosts;

  private Secret(String value, AllowedHosts hosts) {
    if (value.isBlank()) {
      throw new DefinitionException("a secret's value cannot be blank");
    }
    this.value = value;
    this.hosts = requireNonNull(hosts, "hosts");
  }

  /** Returns a secret that may be sent anywhere. */
  public static Secret of(String value) {
    return new Secret(value, AllowedHosts.any());
  }

  /** Returns a secret that may be sent only to the given hosts. */
  public static Secret of(String value, AllowedHosts hosts) {
    return new Secret(value, hosts);
  }

  /** Returns the value. */
  public String value() {
    return value;
  }

  /** Returns where it may be sent. */
  public AllowedHosts hosts() {
    return hosts;
  }

  @Override
  public String toString() {
    return "Secret[hosts=" + hosts + "]";
  }
}
