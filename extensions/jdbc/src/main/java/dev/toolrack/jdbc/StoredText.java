package dev.toolrack.jdbc;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes any Java string storable. PostgreSQL refuses U+0000, and UTF-8 has no form for half a
 * surrogate pair. Each of those, and the mark itself, is stored as the mark and four hex digits.
 * JSON never holds the mark, so it is otherwise stored as it is.
 */
final class StoredText {
  private static final char MARK = 0x10;
  private static final Pattern ESCAPE = Pattern.compile(MARK + "([0-9a-f]{4})");

  private StoredText() {}

  static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    int copied = 0;
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      if (c == 0 || c == MARK || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
        escaped.append(text, copied, i).append(MARK).append(HexFormat.of().toHexDigits((char) c));
        copied = i + 1;
      }
      i += Character.charCount(c);
    }
    return copied == 0 ? text : escaped.append(text, copied, text.length()).toString();
  }

  static String unescape(String stored) {
    if (stored.indexOf(MARK) < 0) {
      return stored;
    }
    return ESCAPE
        .matcher(stored)
        .replaceAll(
            m -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(m.group(1)))));
  }
}
