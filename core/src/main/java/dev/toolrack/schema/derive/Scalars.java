package dev.toolrack.schema.derive;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import dev.toolrack.mapping.Mapping;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The schemas of the Java types that Jackson reads from one JSON token, or from any. */
final class Scalars {
  private static final Map<Class<?>, String> SCHEMAS = schemas();

  private static final Map<String, String> TREES_OF_JACKSON_3 =
      Map.of(
          "tools.jackson.databind.JsonNode", "{}",
          "tools.jackson.databind.node.ObjectNode", "{\"type\":\"object\"}",
          "tools.jackson.databind.node.ArrayNode", "{\"type\":\"array\"}");

  private Scalars() {}

  private static Map<Class<?>, String> schemas() {
    Map<Class<?>, String> all = new HashMap<>();
    add(all, "", Object.class, JsonNode.class);
    add(all, "'type':'object'", ObjectNode.class);
    add(all, "'type':'array'", ArrayNode.class);
    add(all, "'type':'boolean'", boolean.class, Boolean.class);
    add(all, "'type':'integer','minimum':-128,'maximum':127", byte.class, Byte.class);
    add(
        all,
        "'type':'integer'",
        short.class,
        Short.class,
        int.class,
        Integer.class,
        long.class,
        Long.class,
        BigInteger.class,
        OptionalInt.class,
        OptionalLong.class);
    add(
        all,
        "'type':'number'",
        float.class,
        Float.class,
        double.class,
        Double.class,
        BigDecimal.class,
        Number.class,
        OptionalDouble.class);
    add(all, "'type':'string'", String.class, CharSequence.class, char[].class);
    add(all, "'type':'string','minLength':1,'maxLength':1", char.class, Character.class);
    add(all, "'type':'string','contentEncoding':'base64'", byte[].class);
    add(all, "'type':'string','format':'uuid'", UUID.class);
    add(all, "'type':'string','format':'uri'", URI.class);
    add(all, "'type':'string','format':'date'", LocalDate.class);
    add(
        all,
        "'type':'string','format':'date-time'",
        Instant.class,
        Date.class,
        OffsetDateTime.class,
        ZonedDateTime.class);
    add(all, "'type':'string','format':'duration'", Duration.class);
    // The formats time and date-time have an offset, which these two lack.
    add(all, "'type':'string','examples':['09:30:00']", LocalTime.class);
    add(all, "'type':'string','examples':['2030-01-31T09:30:00']", LocalDateTime.class);
    return Map.copyOf(all);
  }

  private static void add(Map<Class<?>, String> all, String keywords, Class<?>... types) {
    Stream.of(types).forEach(type -> all.put(type, "{" + keywords.replace('\'', '"') + "}"));
  }

  /** Returns a new schema, or null if the type is not one of these. */
  static @Nullable ObjectNode schemaOf(Class<?> type, Mapping mapping) {
    String text = TREES_OF_JACKSON_3.getOrDefault(type.getName(), SCHEMAS.get(type));
    if (text != null) {
      return (ObjectNode) Json.parse(text);
    }
    if (!type.isEnum()) {
      return null;
    }
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    JsonNode values = Json.parse(mapping.write(type.getEnumConstants()));
    if (Nodes.values(values).allMatch(JsonNode::isTextual)) {
      schema.put("type", "string");
    }
    return schema.set("enum", values);
  }
}
