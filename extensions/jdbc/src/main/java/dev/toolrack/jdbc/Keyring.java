package dev.toolrack.jdbc;

import dev.toolrack.StoreException;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;

/** The keys that this process has. The store's key check says which of them is in force. */
final class Keyring {
  // Both labels are part of the stored format.
  private static final String CHECK = "toolrack key check";
  private static final String SECRET = "toolrack secret ";

  private final Set<MasterKey> keys;

  Keyring(List<MasterKey> keys) {
    this.keys = new CopyOnWriteArraySet<>(keys);
  }

  void add(MasterKey key) {
    keys.add(key);
  }

  /** Returns text by which a key can be recognized but not found. */
  static String checkOf(MasterKey key) {
    return key.seal(CHECK, "");
  }

  Optional<MasterKey> find(HeadRow head) {
    return keys.stream().filter(key -> key.unseal(CHECK, head.keyCheck()).isPresent()).findFirst();
  }

  MasterKey inForce(HeadRow head) {
    return find(head).orElseThrow(Keyring::wrongKey);
  }

  private static StoreException wrongKey() {
    return new StoreException(
        "the master key is not this store's. Open the store with the key that it was created with"
            + " or, if that has been rotated, the new one.",
        null);
  }

  /** A secret's text holds its allowed hosts, so the tag covers name, hosts and value. */
  static String encrypt(MasterKey key, String name, String text) {
    return key.seal(SECRET + name, StoredText.escape(text));
  }

  static String decrypt(MasterKey key, String name, String sealed) {
    return key.unseal(SECRET + name, sealed)
        .map(StoredText::unescape)
        .orElseThrow(
            () ->
                new StoreException(
                    "the stored secret "
                        + Json.write(name)
                        + " has been altered or damaged. Restore a backup, or delete its row from"
                        + " the table of entries and set it again.",
                    null));
  }
}
