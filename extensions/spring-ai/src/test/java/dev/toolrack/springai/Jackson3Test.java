package dev.toolrack.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.ToolResult;
import dev.toolrack.json.JsonException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonNaming;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.ser.std.ToEmptyObjectSerializer;

/** Here because Spring AI puts Jackson 3 on the class path. */
class Jackson3Test {
  @JsonNaming(SnakeCaseStrategy.class)
  record Named(String firstName) {}

  record Converted(@JsonDeserialize(as = String.class) CharSequence text) {}

  record Tree(JsonNode value) {}

  @ParameterizedTest
  @ValueSource(classes = {Named.class, Converted.class, Tree.class})
  void recordThatCountsOnJackson3IsRefused(Class<? extends Record> type) {
    assertThatExceptionOfType(DefinitionException.class)
        .isThrownBy(() -> InputSchema.of(type))
        .withMessageContainingAll("Jackson 3", "com.fasterxml.jackson.databind");
  }

  record Card(@JsonSerialize(using = ToEmptyObjectSerializer.class) String number) {}

  @Test
  void resultThatCountsOnJackson3IsNotWrittenWithoutIt() {
    for (Object result : List.of(Map.of("cards", List.of(new Card("4111"))), new Named("Ann"))) {
      assertThatExceptionOfType(JsonException.class)
          .isThrownBy(() -> ToolResult.of(result))
          .withMessageContaining("Jackson 3");
    }
    assertThat(ToolResult.of(new Converted("a")).text()).isEqualTo("{\"text\":\"a\"}");
  }
}
