package dev.toolrack.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.toolrack.mapping.Jackson2Mapping;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Jackson's mapper, in a class of its own because loading it takes a fifth of a second. */
final class Mapper {
  private static final ObjectMapper MAPPER =
      Jackson2Mapping.standardMapper(TreeWriter.FACTORY.copy());

  private Mapper() {}

  static String write(@Nullable Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      if (e instanceof StreamConstraintsException
          || e.getCause() instanceof StreamConstraintsException) {
        throw TreeWriter.tooDeep();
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
}
