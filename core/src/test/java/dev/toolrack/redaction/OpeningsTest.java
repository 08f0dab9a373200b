package dev.toolrack.redaction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class OpeningsTest {
  private static final String LETTERS = "ab%+\\&2 5;";

  private static String text(Random random, int length) {
    return random
        .ints(length, 0, LETTERS.length())
        .mapToObj(i -> LETTERS.substring(i, i + 1))
        .collect(Collectors.joining());
  }

  private static String escapedHereAndThere(Random random, String word) {
    return word.chars()
        .mapToObj(
            c ->
                List.of("%%%02x", "\\u%04x", "&#%d;", "%c", "%c", "%c", "%c", "%c", "%c", "%c")
                    .get(random.nextInt(10))
                    .formatted(c))
        .collect(Collectors.joining());
  }

  /** One short word makes a scanner look at every place. */
  @Test
  void skippingMarksWhatLookingEverywhereDoes() {
    Random random = new Random(7);
    for (int round = 0; round < 3000; round++) {
      String word = text(random, Openings.SHORTEST + random.nextInt(40));
      String other = word.substring(0, 5) + text(random, 3 + random.nextInt(40));
      String text =
          text(random, random.nextInt(50))
              + (round % 4 == 0 ? word : escapedHereAndThere(random, word))
              + text(random, random.nextInt(9));
      BitSet skipping = new BitSet();
      BitSet everywhere = new BitSet();
      new Scanner(Set.of(word, other + "a"), Scanner.Fit.ANYWHERE).mark(text, skipping);
      new Scanner(Set.of(word, other + "a", "zz"), Scanner.Fit.ANYWHERE).mark(text, everywhere);
      assertThat(skipping)
          .as("%s in %s", word, text)
          .isEqualTo(everywhere)
          .isNotEqualTo(new BitSet());
    }
  }
}
