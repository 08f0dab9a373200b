package dev.toolrack.js;

import java.util.ArrayList;
import java.util.List;

/** Splits text at the places that lie outside its brackets and quotes. */
final class Brackets {
  private Brackets() {}

  /** Returns where the bracket at an index is closed, or -1. */
  static int closing(String text, int open) {
    return next(text, open + 1, ")]}>".charAt("([{<".indexOf(text.charAt(open))));
  }

  /** Returns the stripped parts between separators. */
  static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int end = next(text, 0, separator); end >= 0; end = next(text, start, separator)) {
      parts.add(text.substring(start, end).strip());
      start = end + 1;
    }
    parts.add(text.substring(start).strip());
    return parts;
  }

  private static int next(String text, int from, char wanted) {
    int depth = 0;
    char quote = 0;
    for (int i = from; i < text.length(); i++) {
      char c = text.charAt(i);
      if (quote != 0) {
        if (c == '\\') {
          i++;
        } else if (c == quote) {
          quote = 0;
        }
      } else if (c == wanted && depth == 0) {
        return i;
      } else if (c == '"' || c == '\'') {
        quote = c;
      } else if ("([{<".indexOf(c) >= 0) {
        depth++;
      } else if (")]}>".indexOf(c) >= 0 && depth > 0) {
        depth--;
      }
    }
    return -1;
  }
}
