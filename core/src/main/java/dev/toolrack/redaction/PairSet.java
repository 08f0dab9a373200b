package dev.toolrack.redaction;

/** Pairs of characters, told apart by their low seven bits. It may hold more than was added. */
final class PairSet {
  private static final int ASCII = 128;

  private final long[] bits = new long[ASCII * ASCII / Long.SIZE];

  void add(int first, int second) {
    int pair = pair(first, second);
    bits[pair >>> 6] |= 1L << pair;
  }

  void addAnyAfter(int first) {
    int word = pair(first, 0) >>> 6;
    bits[word] = -1;
    bits[word + 1] = -1;
  }

  boolean has(int first, int second) {
    int pair = pair(first, second);
    return (bits[pair >>> 6] & (1L << pair)) != 0;
  }

  private static int pair(int first, int second) {
    return (first & (ASCII - 1)) << 7 | (second & (ASCII - 1));
  }
}
