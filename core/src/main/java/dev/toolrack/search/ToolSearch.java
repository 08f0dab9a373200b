package dev.toolrack.search;

import dev.toolrack.Tool;
import dev.toolrack.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Ranks tools for a query. A rare word counts for more than a common one, a name than prose. */
public final class ToolSearch {
  private static final double IN_NAME = 3;
  private static final double IN_TAGS = 2;
  private static final double IN_DESCRIPTION = 1;
  private static final double AS_PREFIX = 0.5;

  private ToolSearch() {}

  public static List<Tool> rank(List<Tool> tools, String query) {
    List<String> wanted = stems(query).stream().distinct().toList();
    double[][] weights = new double[tools.size()][];
    int[] holders = new int[wanted.size()];
    for (int t = 0; t < tools.size(); t++) {
      weights[t] = weights(tools.get(t), wanted);
      for (int w = 0; w < holders.length; w++) {
        holders[w] += weights[t][w] > 0 ? 1 : 0;
      }
    }
    record Scored(Tool tool, boolean named, double score) {}
    List<Scored> found = new ArrayList<>();
    for (int t = 0; t < tools.size(); t++) {
      double score = 0;
      for (int w = 0; w < holders.length; w++) {
        score += weights[t][w] * Math.log(1 + tools.size() / (holders[w] + 0.5));
      }
      if (score > 0) {
        found.add(new Scored(tools.get(t), stems(tools.get(t).name()).equals(wanted), score));
      }
    }
    found.sort(Comparator.comparing(Scored::named).thenComparing(Scored::score).reversed());
    return found.stream().map(Scored::tool).toList();
  }

  private static double[] weights(Tool tool, List<String> wanted) {
    List<String> name = stems(tool.name());
    List<String> tags = stems(String.join(" ", tool.tags()));
    List<String> description = stems(tool.description());
    return wanted.stream()
        .mapToDouble(
            word ->
                IN_NAME * match(word, name)
                    + IN_TAGS * match(word, tags)
                    + IN_DESCRIPTION * match(word, description))
        .toArray();
  }

  /**
   * Spelling does not tell "movies" from "cities", "caches" from "branches" or "statuses" from
   * "warehouses", so both readings of such a plural are given one stem.
   */
  private static List<String> stems(String text) {
    return Words.of(text).stream().map(ToolSearch::stem).toList();
  }

  private static String stem(String word) {
    int length = word.length();
    if (length > 4 && word.endsWith("ie")) {
      return word.substring(0, length - 2) + "y";
    }
    if (length > 4 && word.endsWith("che")) {
      return word.substring(0, length - 1);
    }
    return length > 5 && word.endsWith("use") ? word.substring(0, length - 2) : word;
  }

  private static double match(String word, List<String> words) {
    if (words.contains(word)) {
      return 1;
    }
    return words.stream().anyMatch(other -> other.startsWith(word)) ? AS_PREFIX : 0;
  }
}
