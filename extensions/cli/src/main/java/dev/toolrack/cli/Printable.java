package dev.toolrack.cli;

import java.util.HexFormat;

/** Makes any text safe for a terminal: what would steer it, or hide or reorder text, is escaped. */
final class Printable {
  private Printable() {}

  /** Returns the text on one line. It is still JSON if it was compact JSON, with the same value. */
  static String line(String text) {
    return escape(text, false);
  }

  /** Like {@link #line}, but keeps line breaks and tabs. */
  static String lines(String text) {
    return escape(text, true);
  }

  private static String escape(String text, boolean keepLayout) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      boolean layout = c == '\n' || c == '\t' || text.startsWith("\r\n", i);
      if (isHarmless(c) || (keepLayout && layout)) {
        safe.appendCodePoint(c);
      } else {
        for (char unit : Character.toChars(c)) {
          safe.append("\\u").append(HexFormat.of().toHexDigits(unit));
        }
      }
      i += Character.charCount(c);
    }
    return safe.toString();
  }

  private static boolean isHarmless(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      // Persian, Indic scripts and emoji are spelled with the two joiners.
      case Character.FORMAT -> c == 0x200C || c == 0x200D;
      default -> true;
    };
  }

  /** Returns the columns that printable text takes in a terminal. */
  static int width(String text) {
    return text.codePoints().map(Printable::width).sum();
  }

  private static int width(int c) {
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        (c >= 0x1100 && c <= 0x115F)
            || (c >= 0x2E80 && c <= 0xA4CF)
            || (c >= 0xAC00 && c <= 0xD7A3)
            || (c >= 0xF900 && c <= 0xFAFF)
            || (c >= 0xFE30 && c <= 0xFE6F)
            || (c >= 0xFF00 && c <= 0xFF60)
            || (c >= 0xFFE0 && c <= 0xFFE6)
            || (c >= 0x1F300 && c <= 0x1FAFF)
            || (c >= 0x20000 && c <= 0x3FFFD);
    return wide ? 2 : 1;
  }

  /** Returns printable text in at most so many columns, of which there must be three. */
  static String cut(String text, int columns) {
    if (width(text) <= columns) {
      return text;
    }
    int end = 0;
    for (int used = width(text.codePointAt(0));
        used <= columns - 3;
        used += width(text.codePointAt(end))) {
      end = text.offsetByCodePoints(end, 1);
    }
    return text.substring(0, end) + "...";
  }
}
