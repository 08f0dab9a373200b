package dev.toolrack.mcp.memory;

/**
 * What a JSON body counts for once it is parsed. Plain text counts for its length. Many small
 * values count for more, since their tree can take fifty times the heap of their text.
 */
public final class BodyWeight {
  /** A call holds its text several times over, which the budget allows for, but its tree once. */
  private static final int COPIES_OF_TEXT = 4;

  /** The rest of the heap is for the text, and for the server itself. */
  private static final long MAX_TREE_BYTES = Runtime.getRuntime().maxMemory() / 8 * 5;

  /** The limit on calls bounds the trees of bodies this short, so they are spared the scan. */
  private static final int SHORT_BODY_BYTES = 512;

  private BodyWeight() {}

  /**
   * Returns the bytes to claim for the start of an array.
   *
   * @throws BodyException if the heap could not hold the tree even with nothing else going on
   */
  public static long of(byte[] json, int length) {
    if (length <= SHORT_BODY_BYTES) {
      return length;
    }
    long tree = 0;
    long treeInStrings = 0;
    boolean wide = false;
    boolean inString = false;
    boolean escaped = false;
    for (int i = 0; i < length; i++) {
      byte b = json[i];
      // One character outside Latin-1 doubles the size of a Java string.
      wide |= b < 0 || (escaped && b == 'u');
      if (inString) {
        // The rack repairs an object that is sent as a string, so a string can become a tree too.
        treeInStrings += nodeBytes(b);
      } else {
        tree += nodeBytes(b);
      }
      inString ^= b == '"' && !escaped;
      escaped = b == '\\' && !escaped;
    }
    if (tree > MAX_TREE_BYTES) {
      throw BodyException.tooManyValues();
    }
    return (wide ? 2L : 1L) * length + (tree + treeInStrings) / COPIES_OF_TEXT;
  }

  /** Returns roughly the heap taken by the part of a tree that a punctuation mark stands for. */
  private static int nodeBytes(byte mark) {
    return switch (mark) {
      case '{' -> 80;
      case '[' -> 100;
      case ':' -> 120;
      case ',' -> 40;
      default -> 0;
    };
  }
}
