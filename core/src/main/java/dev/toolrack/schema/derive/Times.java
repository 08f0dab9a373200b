package dev.toolrack.schema.derive;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.json.Json;
import dev.toolrack.mapping.Mapping;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the text that binds to a date or a time, by trying one on the mapper. */
final class Times {
  private static final ZonedDateTime SAMPLE =
      ZonedDateTime.of(2030, 1, 31, 9, 30, 15, 0, ZoneOffset.UTC);

  private Times() {}

  private static @Nullable Object sampleOf(Class<?> type) {
    return Stream.<Object>of(
            SAMPLE,
            SAMPLE.toInstant(),
            SAMPLE.toOffsetDateTime(),
            SAMPLE.toLocalDate(),
            SAMPLE.toLocalTime(),
            SAMPLE.toLocalDateTime(),
            YearMonth.from(SAMPLE),
            Date.from(SAMPLE.toInstant()))
        .filter(sample -> sample.getClass() == type)
        .findFirst()
        .orElse(null);
  }

  /** Returns null for another type, or if ISO 8601 binds and no pattern is stated. */
  static @Nullable ObjectNode unusualSchemaOf(JavaType type, Marks marks, Mapping usual) {
    Object sample = sampleOf(type.getRawClass());
    if (sample == null) {
      return null;
    }
    JsonFormat format =
        marks.find(JsonFormat.class).filter(stated -> !stated.pattern().isEmpty()).orElse(null);
    Mapping mapping =
        format == null
            ? usual
            : usual.withFormat(type.getRawClass(), JsonFormat.Value.from(format));
    String iso = sample instanceof Date ? SAMPLE.toString() : sample.toString();
    if (format == null && binds(TextNode.valueOf(iso), type, mapping)) {
      return null;
    }
    JsonNode example = written(sample, mapping);
    if (!example.isTextual() || !binds(example, type, mapping)) {
      throw TypeSchemas.refuse(
          type, "is in a form that the mapper cannot read. Check its modules, and any @JsonFormat");
    }
    ObjectNode schema = JsonNodeFactory.instance.objectNode().put("type", "string");
    schema.put(
        "description",
        format == null
            ? "Written like " + example.asText() + "."
            : "Written as " + format.pattern() + ".");
    schema.putArray("examples").add(example);
    return schema;
  }

  private static JsonNode written(Object sample, Mapping mapping) {
    try {
      return Json.parse(mapping.write(sample));
    } catch (RuntimeException e) {
      return NullNode.instance;
    }
  }

  private static boolean binds(JsonNode text, JavaType type, Mapping mapping) {
    try {
      return mapping.readerOf(type).apply(text) != null;
    } catch (RuntimeException e) {
      return false;
    }
  }
}
