package dev.toolrack.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CheckTest {
  private static String value(Random random, int depth) {
    int kind = depth == 0 ? 2 : random.nextInt(3);
    Stream<String> members =
        Stream.generate(() -> value(random, depth - 1)).limit(kind == 2 ? 0 : random.nextInt(4));
    return switch (kind) {
      case 0 ->
          members
              .map(member -> "\"" + "abcdef".charAt(random.nextInt(6)) + "\":" + member)
              .collect(Collectors.joining(",", "{", "}"));
      case 1 -> members.collect(Collectors.joining(",", "[", "]"));
      default -> random.nextInt(200) == 0 ? "1e9999" : "1.5";
    };
  }

  @Test
  void checkingRefusesExactlyWhatParsingDoes() {
    Random random = new Random(3);
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
      String json = value(random, 4);
      Throwable parsing = catchThrowable(() -> Json.parse(json));
      assertThat(String.valueOf(catchThrowable(() -> Json.check(json))))
          .as(json)
          .isEqualTo(String.valueOf(parsing));
      refused += parsing == null ? 0 : 1;
    }
    assertThat(refused).isBetween(100, 2900);
  }
}
