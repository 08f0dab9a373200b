package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Percent-encoding as RFC 3986 has it. The JDK's only encoder is the one for HTML forms. */
final class PercentEncoding {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final String DELIMITERS = "!$&'()*+,;=:@/?";

  /** The escapes of {@code !$'()*,/:;=?@}, and of a percent sign that starts an escape. */
  private static final Pattern RESERVED =
      Pattern.compile("%(2[14789ACF]|3[ABDF]|40|25(?=\\p{XDigit}{2}))");

  private PercentEncoding() {}

  /**
   * Turns an encoded value into RFC 6570's reserved expansion, but for {@code &+#[]}, which would
   * change the value or the URL's structure.
   */
  static String restoreReserved(String encoded) {
    return RESERVED
        .matcher(encoded)
        .replaceAll(
            m -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(m.group(1)))));
  }

  /** Encodes all but letters, digits and {@code -._~}, so that nothing reads as a delimiter. */
  static String value(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!isUnreserved(text.charAt(i))) {
        return encode(text.getBytes(UTF_8), false);
      }
    }
    return text;
  }

  /** Undoes the encoding of a name, or returns it as it is if it has none. */
  static String decoded(String name) {
    try {
      return name.contains("%") ? URLDecoder.decode(name, UTF_8) : name;
    } catch (IllegalArgumentException e) {
      return name;
    }
  }

  /** Like {@link #value}, with a plus for a space. */
  static String formValue(String text) {
    return value(text).replace("%20", "+");
  }

  /** Encodes only what a path or query cannot hold, keeping delimiters and existing escapes. */
  static String literal(String text) {
    return encode(text.getBytes(UTF_8), true);
  }

  /** Like {@link #literal}, for text from a response header, where each character is one byte. */
  static String headerLiteral(String text) {
    return encode(text.getBytes(ISO_8859_1), true);
  }

  private static String encode(byte[] bytes, boolean keepSyntax) {
    StringBuilder encoded = new StringBuilder(bytes.length + 16);
    for (int i = 0; i < bytes.length; i++) {
      if (isUnreserved(bytes[i]) || (keepSyntax && isSyntax(bytes, i))) {
        encoded.append((char) bytes[i]);
      } else {
        HEX.toHexDigits(encoded.append('%'), bytes[i]);
      }
    }
    return encoded.toString();
  }

  private static boolean isSyntax(byte[] bytes, int i) {
    if (bytes[i] != '%') {
      return DELIMITERS.indexOf(bytes[i]) >= 0;
    }
    return i + 2 < bytes.length
        && HexFormat.isHexDigit(bytes[i + 1])
        && HexFormat.isHexDigit(bytes[i + 2]);
  }

  private static boolean isUnreserved(int c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || "-._~".indexOf(c) >= 0;
  }
}
