package dev.toolrack.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Jackson's mapper, in a class of its own because loading it takes a fifth of a second. */
final class Mapper {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder(
              TreeReader.FACTORY
                  .rebuild()
                  .addDecorator((factory, generator) -> new PlainDecimals(generator))
                  .build())
          .addModules(
              new Jdk8Module(),
              new JavaTimeModule(),
              ForeignTrees.module(),
              ForeignAnnotations.module())
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
          .build();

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
      return MAPPER.readValue(new FiniteNumbers(MAPPER.treeAsTokens(tree)), type);
    } catch (JsonProcessingException e) {
      throw new JsonException("not a " + type.getSimpleName(), e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Refuses a number that a float or double would hold as infinity. */
  private static final class FiniteNumbers extends JsonParserDelegate {
    FiniteNumbers(JsonParser parser) {
      super(parser);
    }

    @Override
    public float getFloatValue() throws IOException {
      return (float) finite(delegate.getFloatValue(), float.class);
    }

    @Override
    public double getDoubleValue() throws IOException {
      return finite(delegate.getDoubleValue(), double.class);
    }

    private double finite(double value, Class<?> type) throws InputCoercionException {
      if (Double.isInfinite(value)) {
        throw new InputCoercionException(this, "out of range", currentToken(), type);
      }
      return value;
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
