package dev.toolrack.plain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PlainWriterTest {
  private final ObjectMapper jackson = new ObjectMapper();
  private final Random random = new Random(9);

  private record Row(String zone, int count, Long id, double ratio, Boolean open) {}

  private record Odd(String xValue, String URL, int größe, int $x) {}

  private record Trimmed(String text) {
    @Override
    public String text() {
      return text.strip();
    }
  }

  private record Renamed(@JsonProperty("n") int number) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Sparse(String text) {}

  private record Flagged(boolean isOpen) {}

  private record Empty() {}

  private record Nested(Row row) {}

  record Computed(int side) {
    public int getArea() {
      return side * side;
    }
  }

  private record Broken(int number) {
    @Override
    public int number() {
      throw new IllegalStateException("no number");
    }
  }

  static final class Counted extends HashMap<String, Integer> {
    @JsonValue
    int count() {
      return size();
    }
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    random.ints(random.nextInt(5), 0, 300).forEach(text::appendCodePoint);
    return text + List.of("", "😀", "\ud83d", "\u2028").get(random.nextInt(4));
  }

  private Object value(int depth) {
    return switch (random.nextInt(depth == 0 ? 7 : 10)) {
      case 0 -> text();
      case 1 -> random.nextInt();
      case 2 -> random.nextLong();
      case 3 -> random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30));
      case 4 -> random.nextBoolean();
      case 5 -> null;
      case 6 -> new Row(text(), random.nextInt(), random.nextLong(), random.nextDouble(), null);
      case 7 -> Stream.generate(() -> value(depth - 1)).limit(random.nextInt(4)).toList();
      case 8 -> jackson.valueToTree(Map.of(text(), Arrays.asList(text(), 1L << 40, true, null)));
      default -> {
        Map<String, Object> map = new LinkedHashMap<>();
        random.ints(random.nextInt(4)).forEach(i -> map.put(text(), value(depth - 1)));
        yield map;
      }
    };
  }

  @Test
  void writesPlainValuesAsJacksonDoes() throws Exception {
    for (int run = 0; run < 10_000; run++) {
      Object value = value(3);
      assertThat(PlainWriter.write(value)).isEqualTo(jackson.writeValueAsString(value));
    }
  }

  static Stream<Object> unusual() {
    return Stream.of(
        new Odd("a", "b", 1, 2),
        new Trimmed(" a "),
        new Renamed(1),
        new Sparse(null),
        new Flagged(true),
        new Empty(),
        new Nested(new Row(null, 0, null, -0.0, true)),
        new Row("", 0, null, Double.NaN, false),
        new Computed(3),
        new Counted(),
        Map.of(1, 2),
        List.of(1.5f, 'c'),
        JsonNodeFactory.instance.objectNode().put("bytes", new byte[] {1}).put("d", 0.1));
  }

  @ParameterizedTest
  @MethodSource("unusual")
  void unusualValuesComeOutAsJacksonWritesThem(Object value) throws Exception {
    assertThat(Json.write(value)).isEqualTo(jackson.writeValueAsString(value));
  }

  @Test
  void accessorThatThrowsAndListThatHoldsItselfAreRefused() {
    assertThatExceptionOfType(JsonException.class)
        .isThrownBy(() -> Json.write(new Broken(1)))
        .withMessageContaining("no number");
    List<Object> loop = new ArrayList<>();
    loop.add(List.of(loop));
    assertThatExceptionOfType(JsonException.class).isThrownBy(() -> Json.write(loop));
  }
}
