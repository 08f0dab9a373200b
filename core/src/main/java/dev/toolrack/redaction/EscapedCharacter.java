package dev.toolrack.redaction;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One character written the way a URL, a form, JSON, XML or HTML writes it. */
record EscapedCharacter(int codePoint, int end) {
  private static final Map<String, Character> ENTITIES =
      Map.of("&amp;", '&', "&lt;", '<', "&gt;", '>', "&quot;", '"', "&apos;", '\'');
  private static final int MAX_ENTITY = "&#x0010FFFF;".length();

  /** The characters that an escape can start with. */
  static final String STARTS = "%+\\&";

  static @Nullable EscapedCharacter read(String text, int at) {
    return switch (text.charAt(at)) {
      case '%' -> percent(text, at);
      case '+' -> new EscapedCharacter(' ', at + 1);
      case '\\' -> backslash(text, at);
      case '&' -> entity(text, at);
      default -> null;
    };
  }

  private static @Nullable EscapedCharacter percent(String text, int at) {
    int lead = number(text, at + 1, at + 3, 16);
    if (lead < 0x80) {
      return of(lead, at + 3);
    }
    int length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    int codePoint = lead & (0x7F >> length);
    for (int i = at + 3; i < at + 3 * length; i += 3) {
      int next = text.startsWith("%", i) ? number(text, i + 1, i + 3, 16) : -1;
      if (next >> 6 != 0b10) {
        return new EscapedCharacter(lead, at + 3); // not UTF-8, so Latin-1
      }
      codePoint = (codePoint << 6) | (next & 0x3F);
    }
    return of(codePoint, at + 3 * length);
  }

  private static @Nullable EscapedCharacter backslash(String text, int at) {
    if (at + 1 == text.length()) {
      return null;
    }
    char c = text.charAt(at + 1);
    int known = "nrtbf\"'\\/".indexOf(c);
    if (known >= 0) {
      return new EscapedCharacter("\n\r\t\b\f\"'\\/".charAt(known), at + 2);
    }
    return c == 'u' ? of(number(text, at + 2, at + 6, 16), at + 6) : null;
  }

  private static @Nullable EscapedCharacter entity(String text, int at) {
    for (int i = at + 1; i < Math.min(text.length(), at + MAX_ENTITY); i++) {
      if (text.charAt(i) == ';') {
        if (text.regionMatches(true, at, "&#x", 0, 3)) {
          return of(number(text, at + 3, i, 16), i + 1);
        }
        Character named = ENTITIES.get(text.substring(at, i + 1));
        if (named != null) {
          return new EscapedCharacter(named, i + 1);
        }
        return text.startsWith("&#", at) ? of(number(text, at + 2, i, 10), i + 1) : null;
      }
    }
    return null;
  }

  private static @Nullable EscapedCharacter of(int codePoint, int end) {
    return Character.isValidCodePoint(codePoint) ? new EscapedCharacter(codePoint, end) : null;
  }

  /** Returns the number in {@code from..to}, or a negative one if there is none. */
  private static int number(String text, int from, int to, int radix) {
    int value = from < to && to <= text.length() ? 0 : -1;
    for (int i = from; i < to && value >= 0; i++) {
      int digit = Character.digit(text.charAt(i), radix);
      value = digit < 0 ? -1 : value * radix + digit;
    }
    return value;
  }
}
