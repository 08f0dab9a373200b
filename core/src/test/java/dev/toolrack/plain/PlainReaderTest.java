package dev.toolrack.plain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PlainReaderTest {
  private static final List<String> SCALARS =
      List.of(
          "0",
          "-0",
          "-0.0",
          "7",
          "1.50",
          "-0.001",
          "2147483647",
          "2147483648",
          "-2147483648",
          "999999999999999999",
          "9999999999999999999",
          "0.12345678901234567890",
          "1e3",
          "true",
          "false",
          "null",
          "\"\"",
          "\"é 😀\"",
          "\"a\\nb\"",
          "\"\\\"\\\\\\/\\b\\f\\r\\t\"",
          "\"\\u00e9\"");
  private static final List<String> NAMES =
      PlainReader.expectable(List.of("k1", "k", "", "k\"", "k3\" : \"", "k\\", "k\n", "k7", "k2"));
  private static final String NOISE = "{}[]\",:\\ \n\t\f\0-+.0019eEtnx\u00a0";

  private final Random random = new Random(4);

  private String value(int depth) {
    int kind = depth == 0 ? 0 : random.nextInt(3);
    if (kind == 0) {
      return SCALARS.get(random.nextInt(SCALARS.size()));
    }
    return random
        .ints(random.nextInt(4), 0, 9)
        .mapToObj(name -> (kind == 1 ? "\"k" + name + "\" : " : "") + value(depth - 1))
        .collect(Collectors.joining(", ", kind == 1 ? "{" : "[", kind == 1 ? "}" : "]"));
  }

  @Test
  void whatItAcceptsJacksonReadsTheSame() {
    int accepted = 0;
    for (int run = 0; run < 100_000; run++) {
      StringBuilder text = new StringBuilder(value(3));
      for (int edits = random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length() + 1);
        int noise = random.nextInt(NOISE.length());
        text.replace(at, at + random.nextInt(2), NOISE.substring(noise, noise + random.nextInt(2)));
      }
      JsonNode quick = PlainReader.read(text.toString(), 2, run % 2 == 0 ? NAMES : List.of());
      if (quick != null) {
        accepted++;
        // Padding takes it past the quick reader.
        JsonNode slow = Json.parse(text + " ".repeat(5_000), 2);
        assertThat(quick).as("%s", text).isEqualTo(slow).hasToString(slow.toString());
      }
    }
    assertThat(accepted).isGreaterThan(10_000);
  }
}
