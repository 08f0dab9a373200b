package dev.toolrack.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class RunsTest {
  private static final List<String> ATOMS =
      List.of("a", "-", ".", "[ab]", "[^a]", "\\d", "\\w", "\\s", "é", "(a)", "(?:a|1)", "\\b");
  private static final List<String> COUNTS = List.of("", "", "+", "*", "?", "{2}", "{1,2}", "+?");
  private static final String LETTERS = "aab1-\né";

  private final Random random = new Random(5);

  @Test
  void whatItAcceptsTheJdkFinds() {
    int accepted = 0;
    for (int run = 0; run < 2_000; run++) {
      StringBuilder source = new StringBuilder(random.nextInt(8) > 0 ? "^" : "");
      for (int atoms = random.nextInt(4); atoms > 0; atoms--) {
        String atom = ATOMS.get(random.nextInt(ATOMS.size()));
        source.append(atom).append(atom.equals("\\b") ? "" : COUNTS.get(random.nextInt(8)));
      }
      Term term = RegexParser.parse(source + (random.nextInt(8) > 0 ? "$" : ""));
      Runs runs = new Runs(term);
      Pattern jdk = Pattern.compile(term.java());
      for (int i = 0; i < 40; i++) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(5), 0, 7).forEach(c -> text.append(LETTERS.charAt(c)));
        if (runs.plainlyMatch(text.toString())) {
          accepted++;
          assertThat(jdk.matcher(text).find()).as("%s on %s", source, text).isTrue();
        }
      }
    }
    assertThat(accepted).isGreaterThan(1_000);
  }
}
