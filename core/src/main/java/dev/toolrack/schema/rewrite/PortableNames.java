package dev.toolrack.schema.rewrite;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes names of parameters and definitions that every model API takes. */
final class PortableNames {
  private static final Pattern SAFE = Pattern.compile("[A-Za-z_][A-Za-z0-9_]{0,63}");
  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_]+");

  /** Leaves room for a number. */
  private static final int MAX_STEM = 56;

  private PortableNames() {}

  static boolean isSafe(String name) {
    return SAFE.matcher(name).matches();
  }

  /** Returns a safe name that is like this one, and records it as taken. */
  static String claim(String name, Set<String> taken) {
    String words =
        UNSAFE.splitAsStream(name).filter(word -> !word.isEmpty()).collect(Collectors.joining("_"));
    String stem = words.isEmpty() || Character.isDigit(words.charAt(0)) ? "_" + words : words;
    stem = stem.substring(0, Math.min(stem.length(), MAX_STEM));
    String unique = stem;
    for (int n = 2; !taken.add(unique); n++) {
      unique = stem + "_" + n;
    }
    return unique;
  }
}
