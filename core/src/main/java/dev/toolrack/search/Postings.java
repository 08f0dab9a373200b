package dev.toolrack.search;

import java.util.Arrays;
import java.util.BitSet;

/** The tools that have one term, each with the term's weighted count in it. */
final class Postings {
  /** The count at which a term says half of what it can. */
  static final float SATURATION = 1.5f;

  private int[] tools = new int[2];
  private float[] weights = new float[2];
  private int size;

  /** All of one tool's occurrences must come before another's. */
  void add(int tool, float weight) {
    if (size > 0 && tools[size - 1] == tool) {
      weights[size - 1] += weight;
      return;
    }
    if (size == tools.length) {
      tools = Arrays.copyOf(tools, size * 2);
      weights = Arrays.copyOf(weights, size * 2);
    }
    tools[size] = tool;
    weights[size++] = weight;
  }

  /** Drops these tools, and returns whether none is left. */
  boolean remove(BitSet gone) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (!gone.get(tools[i])) {
        tools[kept] = tools[i];
        weights[kept++] = weights[i];
      }
    }
    size = kept;
    return size == 0;
  }

  int size() {
    return size;
  }

  /** Raises each tool's score to at least its weight times the factor. */
  void raise(float[] scores, float factor) {
    for (int i = 0; i < size; i++) {
      scores[tools[i]] = Math.max(scores[tools[i]], saturated(i) * factor);
    }
  }

  /** Adds to the score of each tool that already has one. */
  void favour(float[] scores, float factor) {
    for (int i = 0; i < size; i++) {
      scores[tools[i]] += scores[tools[i]] > 0 ? saturated(i) * factor : 0;
    }
  }

  private float saturated(int index) {
    return weights[index] / (weights[index] + SATURATION);
  }
}
