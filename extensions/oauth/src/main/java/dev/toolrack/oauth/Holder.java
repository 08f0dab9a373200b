package dev.toolrack.oauth;

import dev.toolrack.Caller;
import dev.toolrack.Secret;
import dev.toolrack.ToolException;
import dev.toolrack.json.Json;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Whose token it is, and for which secret.
 *
 * @param owner the tenant that set the secret, or null if the rack did
 * @param tenant the tenant among whose records the token is kept
 * @param user the caller's id, or empty text for a token that all callers share
 * @param client what {@link OAuthClient#identity} gives
 */
record Holder(
    String name, @Nullable String owner, @Nullable String tenant, String user, String client) {
  static Holder of(
      String name, @Nullable String owner, Secret secret, OAuthClient client, Caller caller) {
    String identity = client.identity(secret.hosts());
    if (!client.isPerUser()) {
      return new Holder(name, owner, owner, "", identity);
    }
    if (caller.attribute("id").isEmpty()) {
      throw new ToolException(
          "The secret "
              + Json.write(name)
              + " is each user's own, and the host has not said who is calling. Retrying will not help.");
    }
    return new Holder(name, owner, caller.tenant().orElse(null), caller.id(), identity);
  }

  /** Returns what the keys of all of one secret's tokens start with. */
  static String prefixOf(String name, @Nullable String owner) {
    return hash(owner == null ? name : "/" + name).substring(0, 16);
  }

  /** A hash, since a key is not encrypted. */
  String key() {
    return prefixOf(name, owner) + hash(user).substring(0, 32);
  }

  private static String hash(String text) {
    return HexFormat.of().formatHex(new com.nimbusds.oauth2.sdk.auth.Secret(text).getSHA256());
  }

  @Override
  public String toString() {
    return "Holder[" + name + "]";
  }
}
