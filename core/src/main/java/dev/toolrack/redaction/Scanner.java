package dev.toolrack.redaction;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds words in text where each character may stand as itself or as an escape.
 *
 * <p>Servers differ in which characters they escape, so no list of whole encoded forms is complete.
 * The words are sorted, which makes the array a trie: those that share a prefix are a range.
 */
final class Scanner {
  private final String[] words;
  private final boolean[] canStart = new boolean[128];

  /** The words {@code from..to} have their first {@code depth} characters before {@code at}. */
  private record State(int from, int to, int depth, int at) {}

  Scanner(Set<String> words) {
    this.words = words.stream().sorted().toArray(String[]::new);
    for (char c = 0; c < canStart.length; c++) {
      canStart[c] = Escape.canStartWith(c);
    }
    for (String word : words) {
      if (word.charAt(0) < canStart.length) {
        canStart[word.charAt(0)] = true;
      }
    }
  }

  /** Sets the bit of every character that is part of an occurrence. */
  void mark(String text, BitSet covered) {
    for (int start = 0; start < text.length(); start++) {
      char c = text.charAt(start);
      if (c >= canStart.length || canStart[c]) {
        int end = longestMatch(text, start);
        if (end > start) {
          covered.set(start, end);
        }
      }
    }
  }

  private int longestMatch(String text, int start) {
    int end = start;
    Deque<State> pending = null;
    Set<State> seen = null;
    State state = new State(0, words.length, 0, start);
    while (state != null) {
      if (state.from < state.to && words[state.from].length() == state.depth) {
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
    Escape escape = Escape.read(text, state.at);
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
