package dev.toolrack.js;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/**
 * What {@code web-globals.js} asks of the JDK: Base64, random bytes and digests. The functions take
 * text, numbers and the script's own buffers, and never return a Java object.
 */
final class ByteFunctions {
  private static final Pattern ASCII_WHITESPACE = Pattern.compile("[\\t\\n\\f\\r ]");
  private static final int CHUNK_BYTES = 16 * 1024;

  private static final Map<String, Object> FUNCTIONS =
      Map.<String, Object>of(
          "toBase64", (ProxyExecutable) in -> toBase64(in[0].asString()),
          "fromBase64", (ProxyExecutable) in -> fromBase64(in[0].asString()),
          "randomUuid", (ProxyExecutable) in -> UUID.randomUUID().toString(),
          "fillRandomly", (ProxyExecutable) in -> fillRandomly(in[0]),
          "digest", (ProxyExecutable) in -> digest(in[0].asString(), in[1], in[2]));

  /** Starts the JDK's security providers only for a script that needs them. */
  private static final class Entropy {
    static final SecureRandom SOURCE = new SecureRandom();
  }

  private ByteFunctions() {}

  /** The map cannot be changed, so no script can leave anything in it for the next. */
  static ProxyObject asObject() {
    return ProxyObject.fromMap(FUNCTIONS);
  }

  /** Returns null if a character is not a byte. */
  private static @Nullable String toBase64(String bytes) {
    return bytes.chars().allMatch(character -> character <= 0xFF)
        ? Base64.getEncoder().encodeToString(bytes.getBytes(ISO_8859_1))
        : null;
  }

  /** Returns a character for each byte, or null if the text is not Base64. */
  private static @Nullable String fromBase64(String text) {
    try {
      String compact = ASCII_WHITESPACE.matcher(text).replaceAll("");
      return new String(Base64.getDecoder().decode(compact), ISO_8859_1);
    } catch (IllegalArgumentException notBase64) {
      return null;
    }
  }

  private static Value fillRandomly(Value buffer) {
    byte[] bytes = new byte[Math.toIntExact(buffer.getBufferSize())];
    Entropy.SOURCE.nextBytes(bytes);
    return fill(buffer, bytes);
  }

  /** Reads in chunks, so that the script can be cancelled between two of them. */
  private static Value digest(String algorithm, Value input, Value output) {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalArgumentException("This JVM has no " + algorithm, e);
    }
    long size = input.getBufferSize();
    byte[] chunk = new byte[(int) Math.min(size, CHUNK_BYTES)];
    for (long offset = 0; offset < size; offset += chunk.length) {
      int length = (int) Math.min(size - offset, chunk.length);
      input.readBuffer(offset, chunk, 0, length);
      digest.update(chunk, 0, length);
    }
    return fill(output, digest.digest());
  }

  private static Value fill(Value buffer, byte[] bytes) {
    for (int index = 0; index < bytes.length; index++) {
      buffer.writeBufferByte(index, bytes[index]);
    }
    return buffer;
  }
}
