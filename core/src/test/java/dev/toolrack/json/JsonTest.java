package dev.toolrack.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  record Line(String sku, BigDecimal price, Optional<Instant> at) {}

  @ParameterizedTest
  @ValueSource(
      strings = {
        "9007199254740993",
        "123456789012345678901234567890",
        "0.10",
        "-19.99",
        "1.0",
        "0.0000001",
        "0.1234567890123456789012345678901",
        "1E+400",
        "{\"z\":null,\"a\":[true,\"é🧾\\n\"]}"
      })
  void digitsAndOrderSurvive(String json) {
    assertThat(Json.write(Json.parse(json))).isEqualTo(json);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " ",
        "{",
        "[1,",
        "[1,]",
        "{\"a\":}",
        "{'a':1}",
        "\"a",
        "1 2",
        "{}]",
        "NaN",
        "01",
        "+1",
        "/**/1",
        "\"\n\"",
        "{\"a\":null,\"a\":null}",
        "[{\"a\":1,\"\\u0061\":2}]"
      })
  void whatIsNotExactlyOneValueIsRefused(String text) {
    for (Runnable parse :
        List.<Runnable>of(() -> Json.parse(text), () -> Json.parse(text.getBytes(UTF_8)))) {
      JsonException refusal = catchThrowableOfType(JsonException.class, parse::run);
      assertThat(refusal.summary()).startsWith("not valid JSON");
      assertThat(refusal.isLimitExceeded()).isFalse();
    }
  }

  @Test
  void theSummarySaysWhereAndQuotesNoValue() {
    JsonException refusal =
        catchThrowableOfType(JsonException.class, () -> Json.parse("{\r\n\"a\": hunter2}"));

    assertThat(refusal.summary()).contains("line 2").doesNotContain("hunter2");
  }

  @Test
  void theLimitsAreTheDocumentedOnes() {
    IntFunction<List<String>> past =
        n ->
            List.of(
                "1e" + (1000 + n),
                "1e-" + (1000 + n),
                "9".repeat(1000 + n),
                "{\"" + "k".repeat(50_000 + n) + "\":1}",
                "[".repeat(500 + n) + "]".repeat(500 + n));

    assertThat(past.apply(0))
        .allSatisfy(text -> assertThat(Json.tree(Json.parse(text))).isEqualTo(Json.parse(text)));
    assertThat(past.apply(1)).allSatisfy(JsonTest::assertOverALimit);
    assertOverALimit("1e99999999999");
  }

  @Test
  void aRecordSurvivesItsTree() {
    Line line = new Line("a", new BigDecimal("19.90"), Optional.of(Instant.EPOCH));

    assertThat(Json.write(line))
        .isEqualTo("{\"sku\":\"a\",\"price\":19.90,\"at\":\"1970-01-01T00:00:00Z\"}");
    assertThat(Json.bind(Json.tree(line), Line.class)).isEqualTo(line);
    assertThatThrownBy(() -> Json.bind(Json.parse("[]"), Line.class))
        .isInstanceOf(JsonException.class)
        .hasMessageStartingWith("not a Line");
  }

  private static void assertOverALimit(String text) {
    assertThat(catchThrowableOfType(JsonException.class, () -> Json.parse(text)).isLimitExceeded())
        .isTrue();
  }
}
