package dev.toolrack.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.toolrack.mapping.Jackson2Mapping;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Jackson's mapper, in a class of its own because loading it takes a fifth of a second. */
final class Mapper {
  private static final ObjectMapper MAPPER =
      Jackson2Mapping.standardMapper(
          TreeReader.FACTORY
              .rebuild()
              .addDecorator((factory, generator) -> new PlainDecimals(generator))
              .build());

  private Mapper() {}

  static String write(@Nullable Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      if (e instanceof StreamConstraintsException
          || e.getCause() instanceof StreamConstraintsException) {
        throw new JsonException("nested too deeply to write as JSON", true);
      }
      throw new JsonException("not writable as JSON", e.getOriginalMessage(), e);
    }
  }

  static <T> T bind(JsonNode tree, Class<T> type) {
    try {
      return MAPPER.readValue(Jackson2Mapping.finite(MAPPER.treeAsTokens(tree)), type);
    } catch (JsonProcessingException e) {
      throw new JsonException("not a " + type.getSimpleName(), e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes 0.0000001 and 1000 where {@code BigDecimal} would write 1E-7 and 1E+3. */
  private static final class PlainDecimals extends JsonGeneratorDelegate {
    private static final int MAX_ADDED_ZEROS = 20;

    PlainDecimals(JsonGenerator generator) {
      super(generator, false);
    }

    @Override
    public void writeNumber(BigDecimal number) throws IOException {
      long scale = number.scale();
      boolean plain = Math.max(-scale, scale - number.precision()) <= MAX_ADDED_ZEROS;
      delegate.writeNumber(plain ? number.toPlainString() : number.toString());
    }
  }
}
