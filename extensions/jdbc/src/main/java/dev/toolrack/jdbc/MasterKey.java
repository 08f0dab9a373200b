package dev.toolrack.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * The 256-bit key that a {@link JdbcStore} encrypts secrets with. The host keeps it outside the
 * database. Immutable, with value equality.
 */
public final class MasterKey {
  private static final int KEY_BYTES = 32;
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BYTES = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final byte[] bytes;

  private MasterKey(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Returns a new random key. */
  public static MasterKey generate() {
    return new MasterKey(random(KEY_BYTES));
  }

  /**
   * Reads what {@link #toText()} or {@code openssl rand -base64 32} wrote. White space around it
   * and a byte-order mark are ignored.
   *
   * @throws IllegalArgumentException if it is anything else; the message does not quote the text
   */
  public static MasterKey parse(String text) {
    String base64 = (text.startsWith("\uFEFF") ? text.substring(1) : text).strip();
    if (!base64.matches("[A-Za-z0-9+/]{43}=?")) {
      throw new IllegalArgumentException(
          "a master key is 32 bytes in Base64, which is 44 characters, and this text "
              + (base64.length() == 44 ? "is not that" : "has " + base64.length())
              + ". Make one with MasterKey.generate() or openssl rand -base64 32.");
    }
    return new MasterKey(Base64.getDecoder().decode(base64));
  }

  /** Returns the key itself, in Base64. */
  public String toText() {
    return Base64.getEncoder().encodeToString(bytes);
  }

  /** Returns the nonce, the ciphertext and the tag, in Base64. The label is authenticated too. */
  String seal(String label, String text) {
    byte[] plain = text.getBytes(UTF_8);
    byte[] sealed = Arrays.copyOf(random(NONCE_BYTES), NONCE_BYTES + plain.length + TAG_BYTES);
    try {
      cipher(Cipher.ENCRYPT_MODE, sealed, label)
          .doFinal(plain, 0, plain.length, sealed, NONCE_BYTES);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JVM cannot use AES-256-GCM", e);
    }
    return Base64.getEncoder().encodeToString(sealed);
  }

  /** Returns the text, or nothing unless this key sealed exactly this under the same label. */
  Optional<String> unseal(String label, String base64) {
    try {
      byte[] sealed = Base64.getDecoder().decode(base64);
      if (sealed.length < NONCE_BYTES + TAG_BYTES) {
        return Optional.empty();
      }
      Cipher cipher = cipher(Cipher.DECRYPT_MODE, sealed, label);
      return Optional.of(
          new String(cipher.doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES), UTF_8));
    } catch (AEADBadTagException | IllegalArgumentException altered) {
      return Optional.empty();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JVM cannot use AES-256-GCM", e);
    }
  }

  private Cipher cipher(int mode, byte[] sealed, String label) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        mode,
        new SecretKeySpec(bytes, "AES"),
        new GCMParameterSpec(TAG_BYTES * Byte.SIZE, sealed, 0, NONCE_BYTES));
    cipher.updateAAD(label.getBytes(UTF_8));
    return cipher;
  }

  private static byte[] random(int length) {
    byte[] random = new byte[length];
    RANDOM.nextBytes(random);
    return random;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MasterKey that && MessageDigest.isEqual(bytes, that.bytes);
  }

  /** Is the same for every key, so that it tells nothing of this one. */
  @Override
  public int hashCode() {
    return KEY_BYTES;
  }

  /** Leaves the key out. */
  @Override
  public String toString() {
    return "MasterKey[hidden]";
  }
}
