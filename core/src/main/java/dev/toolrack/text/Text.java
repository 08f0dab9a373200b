package dev.toolrack.text;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Puts text that came from outside into a message, bounded and with nothing invisible in it. */
public final class Text {
  private static final int MAX_QUOTED = 80;

  private Text() {}

  /** Returns a name in double quotes, escaped and cut to a readable length. */
  public static String quote(String name) {
    return '"' + printable(name) + '"';
  }

  /** Returns how a message about something starts, such as {@code tool "name": }. */
  public static String subject(String kind, String name) {
    return kind + " " + quote(name) + ": ";
  }

  /** Returns a name with control and format characters escaped, cut to a readable length. */
  public static String printable(String name) {
    StringBuilder out = new StringBuilder();
    cut(name, MAX_QUOTED)
        .codePoints()
        .forEach(
            c -> {
              switch (Character.getType(c)) {
                case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR ->
                    out.append(String.format("\\u%04x", c));
                default -> out.appendCodePoint(c);
              }
            });
    return out.toString();
  }

  /** Returns the text, or its first {@code max} characters and an ellipsis. */
  public static String cut(String text, int max) {
    if (text.length() <= max) {
      return text;
    }
    boolean splitsPair = Character.isHighSurrogate(text.charAt(max - 1));
    return text.substring(0, splitsPair ? max - 1 : max) + "...";
  }

  /** Returns the first name that comes a second time, for a message that refuses it. */
  public static Optional<String> firstRepeated(Stream<String> names) {
    Set<String> seen = new HashSet<>();
    return names.filter(name -> !seen.add(name)).findFirst();
  }

  /** Returns "a", "a or b", "a, b or c". */
  public static String either(List<String> choices) {
    int last = choices.size() - 1;
    return last < 1
        ? String.join("", choices)
        : String.join(", ", choices.subList(0, last)) + " or " + choices.get(last);
  }

  /** Returns the first sentence or line of a description, without the space before it. */
  public static String firstSentence(String description) {
    String text = description.strip();
    for (int i = 0; i < text.length() - 1; i++) {
      char c = text.charAt(i);
      if (c == '\n') {
        return text.substring(0, i);
      }
      boolean stop = ".!?".indexOf(c) >= 0 && Character.isWhitespace(text.charAt(i + 1));
      // "Deprecated." is no summary, and "e.g." ends none.
      if (c == '。' || (stop && i > "Deprecated.".length() && text.charAt(i - 2) != '.')) {
        return text.substring(0, i + 1);
      }
    }
    return text;
  }
}
