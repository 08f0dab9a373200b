package dev.toolrack.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Map;

/**
 * Hands a tree to Jackson's generator, so that a program with only trees never loads the {@link
 * Mapper}.
 */
final class TreeWriter {
  static final JsonFactory FACTORY =
      TreeReader.FACTORY
          .rebuild()
          .addDecorator((factory, generator) -> new PlainDecimals(generator))
          .build();

  private TreeWriter() {}

  static String write(JsonNode tree) {
    if (tree.isBoolean() || tree.isIntegralNumber()) {
      return tree.asText();
    }
    if (tree.isBigDecimal()) {
      return PlainDecimals.textOf(tree.decimalValue());
    }
    // A StringWriter would copy a character at a time.
    CharArrayWriter text = new CharArrayWriter();
    try (JsonGenerator generator = FACTORY.createGenerator(text)) {
      write(tree, generator);
    } catch (StreamConstraintsException e) {
      throw tooDeep();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  static JsonException tooDeep() {
    return new JsonException("nested too deeply to write as JSON", true);
  }

  private static void write(JsonNode node, JsonGenerator generator) throws IOException {
    if (node.isObject()) {
      generator.writeStartObject();
      for (Map.Entry<String, JsonNode> member : node.properties()) {
        generator.writeFieldName(member.getKey());
        write(member.getValue(), generator);
      }
      generator.writeEndObject();
    } else if (node.isArray()) {
      generator.writeStartArray();
      for (JsonNode item : node) {
        write(item, generator);
      }
      generator.writeEndArray();
    } else if (node.isNull()) {
      generator.writeNull();
    } else if (node.isTextual()
        || node.isBoolean()
        || node.isIntegralNumber()
        || node.isBigDecimal()) {
      node.serialize(generator, null);
    } else {
      generator.writeRawValue(Mapper.write(node));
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
      delegate.writeNumber(textOf(number));
    }

    static String textOf(BigDecimal number) {
      long scale = number.scale();
      boolean plain = Math.max(-scale, scale - number.precision()) <= MAX_ADDED_ZEROS;
      return plain ? number.toPlainString() : number.toString();
    }
  }
}
