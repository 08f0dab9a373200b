package dev.toolrack.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Names text by its hash. */
public final class Hashes {
  private Hashes() {}

  /** Returns the SHA-256 of the text's UTF-8, in hex. */
  public static String sha256(String text) {
    return HexFormat.of().formatHex(sha256Bytes(text));
  }

  /** Returns the SHA-256 of the text's UTF-8. */
  public static byte[] sha256Bytes(String text) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
