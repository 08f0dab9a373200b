package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Random schemas and values over a vocabulary so small that they often match. */
final class Generator {
  private static final List<String> NAMES = List.of("a", "b", "c", "ab");
  private static final List<String> TYPES =
      List.of("string", "number", "integer", "boolean", "object", "array", "null");
  // None is above 2^53, where networknt rounds before it divides.
  private static final List<String> NUMBERS =
      List.of("0", "1", "2", "-3", "6", "1.5", "-19.99", "0.25", "4294967297");
  private static final List<String> STRINGS = List.of("", "a", "ab", "abc", "b1", "é😀", "12");
  private static final List<String> PATTERNS = List.of("^a", "b", "^[a-z]+$", "\\d", "^.{2}$");

  private final Random random;

  Generator(long seed) {
    this.random = new Random(seed);
  }

  /** Returns a schema for objects with the one property {@code a}. */
  JsonNode document() {
    ObjectNode root = object().put("type", "object");
    root.putObject("properties").set("a", schema(3, true));
    root.putObject("$defs").set("d", schema(2, false));
    return root;
  }

  /** A reference may stand only where it cannot lead back to itself in place. */
  private JsonNode schema(int depth, boolean mayRefer) {
    if (random.nextInt(12) == 0) {
      return BooleanNode.valueOf(random.nextInt(3) > 0);
    }
    ObjectNode schema = object();
    for (int n = 1 + random.nextInt(3); n > 0; n--) {
      if (depth == 0 || random.nextInt(5) < 2) {
        assertion(schema);
      } else {
        applicator(schema, depth - 1, mayRefer);
      }
    }
    return schema;
  }

  private void assertion(ObjectNode schema) {
    switch (random.nextInt(11)) {
      case 0 -> schema.put("type", pick(TYPES));
      case 1 -> schema.set("type", Json.tree(some(TYPES)));
      case 2 -> schema.set("const", value(1));
      case 3 -> schema.putArray("enum").add(value(1)).add(value(0)).add(value(0));
      case 4 ->
          schema.set(
              pick(List.of("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")),
              Json.parse(pick(NUMBERS)));
      case 5 -> schema.set("multipleOf", Json.parse(pick(List.of("2", "3", "0.5", "0.01"))));
      case 6 -> schema.put("pattern", pick(PATTERNS));
      case 7 -> schema.set("required", Json.tree(some(NAMES)));
      // networknt applies a bare uniqueItems to the values of an object too.
      case 8 -> schema.set("anyOf", Json.parse("[{\"type\":\"object\"},{\"uniqueItems\":true}]"));
      case 9 -> schema.putObject("dependentRequired").set(pick(NAMES), Json.tree(some(NAMES)));
      default ->
          schema.put(
              pick(List.of("min", "max")) + pick(List.of("Length", "Items", "Properties")),
              random.nextInt(3));
    }
  }

  private void applicator(ObjectNode schema, int depth, boolean mayRefer) {
    switch (random.nextInt(11)) {
      case 0, 1 -> {
        ObjectNode properties = schema.putObject("properties");
        some(NAMES).forEach(name -> properties.set(name, schema(depth, true)));
      }
      case 2 -> schema.putObject("patternProperties").set(pick(PATTERNS), schema(depth, true));
      case 3 -> schema.set(pick(List.of("items", "additionalProperties")), schema(depth, true));
      case 4 -> schema.putArray("prefixItems").add(schema(depth, true));
      case 5, 6 ->
          schema
              .putArray(pick(List.of("allOf", "anyOf", "oneOf")))
              .add(schema(depth, mayRefer))
              .add(schema(depth, mayRefer));
      case 7 -> {
        schema.set(pick(List.of("not", "if")), schema(depth, mayRefer));
        schema.set(pick(List.of("then", "else")), schema(depth, mayRefer));
      }
      case 8 -> rare(schema, depth);
      case 9 -> schema.putObject("dependentSchemas").set(pick(NAMES), schema(depth, mayRefer));
      default -> schema.put(mayRefer ? "$ref" : "$comment", "#/$defs/d");
    }
  }

  private void rare(ObjectNode schema, int depth) {
    String keyword =
        pick(List.of("contains", "propertyNames", "unevaluatedProperties", "unevaluatedItems"));
    schema.set(keyword, schema(depth, true));
    if (keyword.equals("contains") && random.nextBoolean()) {
      // Given a minimum above the maximum, networknt rejects even values that are not arrays.
      int min = random.nextInt(3);
      schema.put("minContains", min).put("maxContains", min + random.nextInt(2));
    }
  }

  JsonNode value(int depth) {
    return switch (random.nextInt(depth == 0 ? 6 : 12)) {
      case 0 ->
          random.nextBoolean() ? NullNode.instance : BooleanNode.valueOf(random.nextBoolean());
      case 1, 2, 3 -> Json.parse(pick(NUMBERS));
      case 4, 5 -> TextNode.valueOf(pick(STRINGS));
      case 6, 7, 8 -> {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        for (int n = random.nextInt(4); n > 0; n--) {
          array.add(value(depth - 1));
        }
        yield array;
      }
      default -> {
        ObjectNode object = object();
        for (int n = random.nextInt(4); n > 0; n--) {
          object.set(pick(NAMES), value(depth - 1));
        }
        yield object;
      }
    };
  }

  private static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  private String pick(List<String> from) {
    return from.get(random.nextInt(from.size()));
  }

  private List<String> some(List<String> from) {
    return Stream.of(pick(from), pick(from)).distinct().toList();
  }
}
