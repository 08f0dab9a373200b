package dev.toolrack.schema;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern such as {@code ^[A-Z]{3}-\d+$}, as most are: runs of characters from start to end. It
 * only accepts ASCII text that matches without backtracking, and leaves all else to the JDK.
 */
final class Runs {
  private static final int ASCII = 128;
  private static final int MAX_RUNS = 32;

  private record Run(BitSet characters, int min, int max) {}

  /** None, for any other kind of pattern. */
  private final List<Run> runs = new ArrayList<>();

  Runs(Term pattern) {
    if (pattern instanceof Term.Sequence whole
        && whole.terms().size() > 2
        && whole.terms().size() <= MAX_RUNS
        && whole.terms().get(0).java().equals("\\A")
        && whole.terms().get(whole.terms().size() - 1).java().equals("\\z")) {
      for (Term term : whole.terms().subList(1, whole.terms().size() - 1)) {
        Term.Repeat repeat = term instanceof Term.Repeat r ? r : new Term.Repeat(term, 1, 1);
        if (!(repeat.term() instanceof Term.Char one)) {
          runs.clear();
          return;
        }
        runs.add(new Run(asciiOf(one), repeat.min(), repeat.max()));
      }
    }
  }

  private static BitSet asciiOf(Term.Char one) {
    BitSet characters = new BitSet(ASCII);
    Matcher matcher = Pattern.compile(one.java()).matcher("");
    for (char c = 0; c < ASCII; c++) {
      characters.set(c, matcher.reset(String.valueOf(c)).matches());
    }
    return characters;
  }

  /** Returns true only for a text that matches. False says nothing. */
  boolean plainlyMatch(String text) {
    int at = 0;
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      int start = at;
      int most = start + Math.min(run.max, text.length() - start);
      while (at < most && run.characters.get(text.charAt(at))) {
        at++;
      }
      if (at - start < run.min) {
        return false;
      }
    }
    return at == text.length() && !runs.isEmpty();
  }
}
