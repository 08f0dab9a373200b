package dev.toolrack.redaction;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds words in text where each character may stand as itself or as an escape.
 *
 * <p>Servers differ in which characters they escape, so no list of whole encoded forms is complete.
 * The words are sorted, which makes the array a trie: those that share a prefix are a range.
 */
final class Scanner {
  private final String[] words;
  private final Fit fit;
  private final int shortest;
  private final @Nullable Openings openings;
  private final PairSet canStart = new PairSet();
  private final BitSet characters = new BitSet();

  /** The words {@code from..to} have their first {@code depth} characters before {@code at}. */
  private record State(int from, int to, int depth, int at) {}

  /** Decides whether a word counts where it was found. */
  interface Fit {
    Fit ANYWHERE = (text, start, end) -> true;

    boolean counts(String text, int start, int end);
  }

  Scanner(Set<String> words, Fit fit) {
    this.fit = fit;
    this.words = words.stream().sorted().toArray(String[]::new);
    this.shortest = words.stream().mapToInt(String::length).min().orElse(0);
    this.openings = shortest < Openings.SHORTEST ? null : new Openings(this.words, shortest);
    EscapedCharacter.STARTS.chars().forEach(canStart::addAnyAfter);
    for (String word : words) {
      word.chars().forEach(characters::set);
      if (word.length() == 1) {
        canStart.addAnyAfter(word.charAt(0));
      } else {
        canStart.add(word.charAt(0), word.charAt(1));
        EscapedCharacter.STARTS.chars().forEach(escape -> canStart.add(word.charAt(0), escape));
      }
    }
  }

  private boolean anyStart(String text, IntPredicate taken) {
    if (openings != null) {
      return openings.anyStart(text, at -> mayStart(text, at) && taken.test(at));
    }
    for (int at = 0; at < text.length(); at++) {
      if (mayStart(text, at) && taken.test(at)) {
        return true;
      }
    }
    return false;
  }

  private boolean mayStart(String text, int at) {
    return at + 1 < text.length()
        ? canStart.has(text.charAt(at), text.charAt(at + 1))
        : shortest == 1;
  }

  boolean hasCharacter(int c) {
    return characters.get(c);
  }

  /** Returns whether any word is in the text. */
  boolean finds(String text) {
    return text.length() >= shortest && anyStart(text, at -> longestMatch(text, at) > at);
  }

  /** Marks every character that is part of a word. */
  void mark(String text, BitSet covered) {
    if (text.length() >= shortest) {
      anyStart(
          text,
          at -> {
            covered.set(at, longestMatch(text, at));
            return false;
          });
    }
  }

  private int longestMatch(String text, int start) {
    int end = start;
    Deque<State> pending = null;
    Set<State> seen = null;
    State state = new State(0, words.length, 0, start);
    while (state != null) {
      if (state.from < state.to
          && words[state.from].length() == state.depth
          && fit.counts(text, start, state.at)) {
        end = Math.max(end, state.at);
      }
      State next = null;
      if (state.at < text.length()) {
        State unescaped = unescape(state, text);
        if (unescaped != null) {
          if (pending == null || seen == null) {
            pending = new ArrayDeque<>();
            seen = new HashSet<>();
          }
          if (seen.add(unescaped)) {
            pending.push(unescaped);
          }
        }
        next = advance(state, text.charAt(state.at), state.at + 1);
      }
      state = next != null || pending == null ? next : pending.poll();
    }
    return end;
  }

  private @Nullable State unescape(State state, String text) {
    EscapedCharacter escape = EscapedCharacter.read(text, state.at);
    if (escape == null) {
      return null;
    }
    State next = state;
    for (char c : Character.toChars(escape.codePoint())) {
      next = next == null ? null : advance(next, c, escape.end());
    }
    return next;
  }

  private @Nullable State advance(State state, char c, int at) {
    int from = firstAtLeast(c, state.from, state.to, state.depth);
    if (from == state.to || words[from].charAt(state.depth) != c) {
      return null;
    }
    return new State(from, firstAtLeast(c + 1, from, state.to, state.depth), state.depth + 1, at);
  }

  private int firstAtLeast(int c, int from, int to, int depth) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (words[middle].length() > depth && words[middle].charAt(depth) >= c) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
