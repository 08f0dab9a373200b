package dev.toolrack.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Finds the names that a misspelt one was probably meant to be. */
public final class Spelling {
  private static final int MAX_WORD = 128;
  private static final int LONG_WORD = 10;

  private Spelling() {}

  /** Returns " Did you mean x?" for the nearest candidate, or nothing if none is near. */
  public static String didYouMean(String word, Collection<String> candidates) {
    List<String> nearest = nearest(word, candidates, 1);
    return nearest.isEmpty() ? "" : " Did you mean " + Text.printable(nearest.get(0)) + "?";
  }

  /** Returns up to {@code limit} candidates that are near the word, nearest first. */
  public static List<String> nearest(String word, Collection<String> candidates, int limit) {
    if (word.length() > MAX_WORD) {
      return List.of();
    }
    record Match(String name, int distance) {}
    String wanted = normalize(word);
    List<Match> matches = new ArrayList<>();
    for (String candidate : candidates) {
      String name = normalize(candidate);
      int shorter = Math.min(wanted.length(), name.length());
      int allowed = Math.max(wanted.length(), name.length()) / 3;
      int gap = Math.abs(wanted.length() - name.length());
      if (shorter >= 3 && (name.contains(wanted) || wanted.contains(name))) {
        matches.add(new Match(candidate, gap));
      } else if (gap <= allowed) {
        int distance = distance(wanted, name);
        if (distance <= allowed) {
          matches.add(new Match(candidate, distance));
        }
      }
    }
    return matches.stream()
        .sorted(Comparator.comparingInt(Match::distance).thenComparing(Match::name))
        .limit(limit)
        .map(Match::name)
        .toList();
  }

  /** Returns whether two names differ at most in letter case and in what stands between words. */
  public static boolean isSameName(String a, String b) {
    return normalize(a).equals(normalize(b));
  }

  /**
   * Returns whether a word is a name with one slip, or two if it is long. Other digits are no slip:
   * {@code line2} is not {@code line1}.
   */
  public static boolean isSlipFor(String word, String name) {
    String typed = normalize(word);
    String meant = normalize(name);
    int allowed = Math.min(typed.length(), meant.length()) >= LONG_WORD ? 2 : 1;
    return typed.length() <= MAX_WORD
        && Math.abs(typed.length() - meant.length()) <= allowed
        && distance(typed, meant) <= allowed
        && digits(typed).equals(digits(meant));
  }

  private static String digits(String word) {
    return word.replaceAll("\\D", "");
  }

  private static String normalize(String name) {
    return name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
  }

  /** Edits between two words, where swapping neighbours counts as one. */
  private static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        int best = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        boolean swapped =
            i > 1
                && j > 1
                && a.charAt(i - 1) == b.charAt(j - 2)
                && a.charAt(i - 2) == b.charAt(j - 1);
        edits[i][j] = swapped ? Math.min(best, edits[i - 2][j - 2] + 1) : best;
      }
    }
    return edits[a.length()][b.length()];
  }
}
