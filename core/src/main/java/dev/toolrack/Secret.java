package dev.toolrack;

import static java.util.Objects.requireNonNull;

import dev.toolrack.redaction.Randomness;
import org.jspecify.annotations.Nullable;

/** A secret value on its way into the rack. Only a running tool can read it again. */
public final class Secret {
  private final String value;
  private final AllowedHosts hosts;
  private volatile @Nullable Boolean random;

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

  String value() {
    return value;
  }

  boolean isRandom() {
    Boolean known = random;
    if (known == null) {
      known = Randomness.isRandom(value);
      random = known;
    }
    return known;
  }

  AllowedHosts hosts() {
    return hosts;
  }

  @Override
  public String toString() {
    return "Secret[hosts=" + hosts + "]";
  }
}
