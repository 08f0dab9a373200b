package dev.toolrack.redaction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;

/** Tells a value that stands by itself from the same characters within a longer word or number. */
final class WholeTokens {
  /** An escape ends in a letter or digit whatever it stands for, as {@code %20} does. */
  private static final int LONGEST_ESCAPE = "\\u0020".length();

  /** Enough Base64 on either side of a value to hold the byte that comes next to it. */
  private static final int MARGIN = 8;

  private WholeTokens() {}

  /** Returns whether neither end of the text in {@code start..end} runs on into its neighbour. */
  static boolean isWhole(String text, int start, int end) {
    return (!runsOn(text, start, end, -1) || followsAnEscapedDelimiter(text, start))
        && !runsOn(text, start, end, 1);
  }

  private static boolean runsOn(String text, int start, int end, int direction) {
    int edge = direction < 0 ? start : end - 1;
    char own = text.charAt(edge);
    char next = charAt(text, edge + direction);
    if (next != '.') {
      return isInWord(own) && isInWord(next);
    }
    // A dot goes on a number or an address, and otherwise ends a sentence or a file's name.
    char beyond = charAt(text, edge + 2 * direction);
    return (Character.isDigit(own) && Character.isDigit(beyond))
        || (isInWord(own) && isInWord(beyond) && text.substring(start, end).contains("."));
  }

  private static boolean followsAnEscapedDelimiter(String text, int start) {
    for (int at = Math.max(0, start - LONGEST_ESCAPE); at < start; at++) {
      EscapedCharacter escape = EscapedCharacter.read(text, at);
      if (escape != null && escape.codePoint() == '%' && escape.end() == start - 2) {
        escape = EscapedCharacter.read("%" + text.substring(start - 2, start), 0); // encoded twice
      } else if (escape != null && escape.end() != start) {
        escape = null;
      }
      if (escape != null && !isInWord(escape.codePoint())) {
        return true;
      }
    }
    return false;
  }

  /** Scripts that put no spaces between words, such as Chinese, would otherwise hide a value. */
  private static boolean isInWord(int c) {
    return c == '_' || (c < 0x530 && Character.isLetterOrDigit(c));
  }

  private static char charAt(String text, int index) {
    return index >= 0 && index < text.length() ? text.charAt(index) : ' ';
  }

  /** Returns whether the Base64 around {@code start..end} decodes to one of the whole tokens. */
  static boolean isWholeOnceDecoded(String text, int start, int end, Scanner tokens) {
    int from = start;
    while (from > start - MARGIN && isBase64(charAt(text, from - 1))) {
      from--;
    }
    int to = end;
    while (to < end + MARGIN && isBase64(charAt(text, to))) {
      to++;
    }
    String run = text.substring(from, to).replace('-', '+').replace('_', '/');
    if (!run.chars().allMatch(WholeTokens::isBase64) || "%\\&".indexOf(charAt(text, to)) >= 0) {
      return true; // It is escaped as well, so it cannot be ruled out.
    }
    // Where the groups of four begin is not known, so each place is tried.
    for (int skipped = 0; skipped < 4; skipped++) {
      int length = run.length() - skipped;
      String groups = run.substring(skipped, run.length() - (length % 4 == 1 ? 1 : 0));
      if (tokens.finds(new String(Base64.getDecoder().decode(groups), ISO_8859_1))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isBase64(int c) {
    return (c < 0x80 && Character.isLetterOrDigit(c)) || "+/-_".indexOf(c) >= 0;
  }
}
