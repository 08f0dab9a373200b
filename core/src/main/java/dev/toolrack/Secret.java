package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A secret value with the hosts that it may go to. No query of a rack returns one. Immutable. */
public final class Secret {
  private final String value;
  private final AllowedHosts hosts;

  private final @Nullable String type;
  private final String settings;

  private Secret(String value, AllowedHosts hosts, @Nullable String type, String settings) {
    if (type == null && value.isBlank()) {
      throw new DefinitionException("a secret's value cannot be blank");
    }
    this.value = requireNonNull(value, "value");
    this.hosts = requireNonNull(hosts, "hosts");
    this.type = type;
    this.settings = settings;
  }

  /**
   * Returns a secret from which a {@link SecretType} makes what tools send.
   *
   * @param settings a JSON object, which anyone who manages the rack can read
   * @param value what must stay secret, such as a client's secret; may be empty. No tool gets it.
   * @param hosts where what is made may be sent
   */
  public static Secret ofType(String type, JsonNode settings, String value, AllowedHosts hosts) {
    return new Secret(
        value, hosts, Syntax.TYPE.check("secret", type, "type", type), Json.write(settings));
  }

  /** Returns a secret that may be sent anywhere. */
  public static Secret of(String value) {
    return of(value, AllowedHosts.any());
  }

  /** Returns a secret that may be sent only to the given hosts. */
  public static Secret of(String value, AllowedHosts hosts) {
    return new Secret(value, hosts, null, "{}");
  }

  /** Returns the value. */
  public String value() {
    return value;
  }

  /** Returns its type, unless it is a plain value. */
  public Optional<String> type() {
    return Optional.ofNullable(type);
  }

  /** Returns a new tree of its type's settings. */
  public JsonNode settings() {
    return Json.parse(settings);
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
