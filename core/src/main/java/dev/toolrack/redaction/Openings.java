package dev.toolrack.redaction;

import java.util.BitSet;
import java.util.function.IntPredicate;

/**
 * Finds the few places in a text at which one of some long words may start, and skips the rest.
 *
 * <p>It knows every four characters in a row of each word's opening. An opening that stands as it
 * is covers one of the places that lie a stride apart. Any other has a first escape, and stands as
 * it is up to there.
 */
final class Openings {
  /** For shorter words, looking at every place is as quick. */
  static final int SHORTEST = 8;

  private static final int LONGEST = 32;
  private static final int RUN = 4;
  private static final int BITS_PER_RUN = 64;
  private static final int MAX_BITS = 1 << 24;

  private final int length;
  private final long[] runs;
  private final int shift;
  private final BitSet letters = new BitSet();

  Openings(String[] words, int shortest) {
    length = Math.min(shortest, LONGEST);
    int bits =
        Integer.highestOneBit(
            (int) Math.min(MAX_BITS, (long) words.length * length * BITS_PER_RUN));
    runs = new long[bits / Long.SIZE];
    shift = Integer.numberOfLeadingZeros(bits) + 1;
    for (String word : words) {
      word.chars().limit(length).forEach(letters::set);
      for (int at = 0; at + RUN <= length; at++) {
        int bit = hash(word, at);
        runs[bit >>> 6] |= 1L << bit;
      }
    }
  }

  private int hash(String text, int at) {
    int run =
        text.charAt(at) << 24
            ^ text.charAt(at + 1) << 16
            ^ text.charAt(at + 2) << 8
            ^ text.charAt(at + 3);
    return (run * 0x9E3779B1) >>> shift;
  }

  private boolean hasRun(String text, int at) {
    int bit = hash(text, at);
    return (runs[bit >>> 6] & (1L << bit)) != 0;
  }

  /** Offers each possible start, in no order and perhaps several times, until one is taken. */
  boolean anyStart(String text, IntPredicate taken) {
    int stride = length - RUN + 1;
    for (int at = 0; at + RUN <= text.length(); at += stride) {
      if (hasRun(text, at) && anyUpTo(text, at, at, Math.max(0, at - stride + 1), taken)) {
        return true;
      }
    }
    for (int kind = 0; kind < EscapedCharacter.STARTS.length(); kind++) {
      char mark = EscapedCharacter.STARTS.charAt(kind);
      int offered = 0;
      for (int at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
        EscapedCharacter escape = EscapedCharacter.read(text, at);
        if (escape != null && letters.get(Character.toChars(escape.codePoint())[0])) {
          if (anyUpTo(text, at, at - RUN + 1, Math.max(offered, at - length), taken)) {
            return true;
          }
          offered = at + 1;
        }
      }
    }
    return false;
  }

  /** Goes back from {@code last}. Before {@code sure}, it stops at a run that no opening has. */
  private boolean anyUpTo(String text, int last, int sure, int first, IntPredicate taken) {
    for (int start = last; start >= first && (start >= sure || hasRun(text, start)); start--) {
      if (taken.test(start)) {
        return true;
      }
    }
    return false;
  }
}
