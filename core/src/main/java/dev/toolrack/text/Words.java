package dev.toolrack.text;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Splits names and prose into comparable words. */
public final class Words {
  /** Splits at punctuation, at a camel-case hump, and around each ideograph. */
  private static final Pattern BREAK =
      Pattern.compile(
          "[^\\p{L}\\p{N}\\p{M}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{IsIdeographic})|(?=\\p{IsIdeographic})");

  private Words() {}

  /** Returns the words in lower case, with an English plural made singular. */
  public static List<String> of(String text) {
    return BREAK
        .splitAsStream(text)
        .filter(word -> !word.isEmpty())
        .map(word -> singular(word.toLowerCase(Locale.ROOT)))
        .toList();
  }

  private static String singular(String word) {
    if (word.length() <= 3 || !word.endsWith("s") || word.endsWith("ss")) {
      return word;
    }
    if (word.endsWith("ies")) {
      return word.substring(0, word.length() - 3) + "y";
    }
    boolean addsEs = Stream.of("sses", "ches", "shes", "xes").anyMatch(word::endsWith);
    return word.substring(0, word.length() - (addsEs ? 2 : 1));
  }
}
