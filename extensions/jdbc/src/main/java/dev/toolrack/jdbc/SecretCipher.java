package dev.toolrack.jdbc;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Store;
import dev.toolrack.Store.Entry;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts the secrets among entries. It asks for the key only if there is one, so a node that
 * missed a rotation does the rest.
 *
 * @param owner goes before each name in what is authenticated, so that a row cannot be moved to
 *     another tenant
 */
record SecretCipher(Keyring keyring, HeadRow head, String owner) {
  List<Entry> encrypt(List<Entry> entries) {
    return convert(
        entries,
        entry ->
            Keyring.encrypt(
                keyring.inForce(head), owner + entry.key(), requireNonNull(entry.value())));
  }

  /**
   * A node that missed a rotation drops each secret that it cannot read. Refusing the changes would
   * also keep it from learning that a tool is disabled or an API key revoked.
   */
  List<Entry> decrypt(List<Entry> entries) {
    if (entries.stream().noneMatch(SecretCipher::isSecret)) {
      return entries;
    }
    MasterKey key = keyring.find(head).orElse(null);
    if (key == null) {
      System.getLogger("dev.toolrack")
          .log(
              Level.WARNING,
              "The master key has been rotated, and this process cannot read a secret under the new"
                  + " one. Tools that need it fail until it is restarted with the new key.");
    }
    return convert(
        entries,
        entry ->
            key == null
                ? null
                : Keyring.decrypt(key, owner + entry.key(), requireNonNull(entry.value())));
  }

  private static List<Entry> convert(List<Entry> entries, Function<Entry, @Nullable String> value) {
    return entries.stream()
        .map(
            entry ->
                isSecret(entry) ? new Entry(Store.SECRET, entry.key(), value.apply(entry)) : entry)
        .toList();
  }

  private static boolean isSecret(Entry entry) {
    return entry.kind().equals(Store.SECRET) && entry.value() != null;
  }
}
