package dev.toolrack.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.Store;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts a tool's place in a list, so that a model can hand it back but neither read nor alter
 * it. Nothing is stored for a cursor. The key is one private record, so any node can open one.
 */
final class CursorSeal {
  private static final String KIND = "key";
  private static final String NAME = "cursors";
  private static final int KEY_BYTES = 32;
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 96;

  private final Store store;
  private volatile @Nullable SecretKeySpec key;

  CursorSeal(Store store) {
    this.store = store;
  }

  /** Returns text that opens only for the same {@code purpose}. */
  String seal(String cursor, String purpose) {
    byte[] nonce = random(NONCE_BYTES);
    try {
      byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce, purpose).doFinal(cursor.getBytes(UTF_8));
      byte[] both = ByteBuffer.allocate(NONCE_BYTES + sealed.length).put(nonce).put(sealed).array();
      return Base64.getUrlEncoder().withoutPadding().encodeToString(both);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JVM lacks AES-GCM", e);
    }
  }

  Optional<String> open(String text, String purpose) {
    try {
      byte[] both = Base64.getUrlDecoder().decode(text);
      if (both.length < NONCE_BYTES + TAG_BITS / Byte.SIZE) {
        return Optional.empty();
      }
      Cipher cipher = cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(both, NONCE_BYTES), purpose);
      return Optional.of(
          new String(cipher.doFinal(both, NONCE_BYTES, both.length - NONCE_BYTES), UTF_8));
    } catch (GeneralSecurityException | IllegalArgumentException altered) {
      return Optional.empty();
    }
  }

  private Cipher cipher(int mode, byte[] nonce, String purpose) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, key(), new GCMParameterSpec(TAG_BITS, nonce));
    cipher.updateAAD(purpose.getBytes(UTF_8));
    return cipher;
  }

  private SecretKeySpec key() {
    SecretKeySpec known = key;
    if (known == null) {
      // Only the first of all nodes succeeds in this, and every node then reads what that one
      // wrote.
      String fresh = Base64.getEncoder().encodeToString(random(KEY_BYTES));
      store.compareAndSetPrivate(KIND, NAME, Store.PrivateRecord.ABSENT, fresh, null);
      String stored = store.readPrivate(KIND, NAME).orElseThrow().value();
      known = new SecretKeySpec(Base64.getDecoder().decode(stored), "AES");
      key = known;
    }
    return known;
  }

  private static byte[] random(int count) {
    byte[] bytes = new byte[count];
    new SecureRandom().nextBytes(bytes);
    return bytes;
  }
}
