package dev.toolrack.cli;

import dev.toolrack.AllowedHosts;
import dev.toolrack.TenantLimits;
import dev.toolrack.json.Json;

/** Reads what tenants may define from the environment, so that every command agrees on it. */
final class TenantLimitsVariable {
  static final String NAME = "TOOLRACK_TENANT_LIMITS";

  private TenantLimitsVariable() {}

  static TenantLimits read(Shell shell) {
    TenantLimits limits = TenantLimits.defaults();
    for (String word : shell.variable(NAME).orElse("").split("\\s+", -1)) {
      try {
        limits = word.isEmpty() ? limits : apply(limits, word);
      } catch (IllegalArgumentException e) {
        throw wrong(word);
      }
    }
    return limits;
  }

  private static TenantLimits apply(TenantLimits limits, String word) {
    if (word.equals("allow-private")) {
      return limits.withPrivateAddresses(true);
    }
    int end = word.indexOf('=') + 1;
    String value = word.substring(end);
    return switch (word.substring(0, end)) {
      case "hosts=" -> limits.withHosts(AllowedHosts.of(value.split(",", -1)));
      case "types=" -> limits.withTypes(value.split(",", -1));
      case "max-tools=" -> limits.withMaxTools(Integer.parseInt(value));
      case "max-toolsets=" -> limits.withMaxToolsets(Integer.parseInt(value));
      case "max-connectors=" -> limits.withMaxConnectors(Integer.parseInt(value));
      case "max-secrets=" -> limits.withMaxSecrets(Integer.parseInt(value));
      default -> throw wrong(word);
    };
  }

  private static CommandException wrong(String word) {
    return new CommandException(
        NAME
            + " has "
            + Json.write(word)
            + ". It takes allow-private, hosts=HOST,..., types=TYPE,..., max-tools=N,"
            + " max-toolsets=N, max-connectors=N and max-secrets=N, with spaces between.");
  }
}
