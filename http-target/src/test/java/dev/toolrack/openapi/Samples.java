package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.InputSchema;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes arguments that a tool's schema accepts, from the schema alone. */
final class Samples {
  /** Hard to send first, and then whatever the corpus's patterns take. */
  private static final List<String> STRINGS = List.of("é a&b=c/d?%", "word", "#abc", "1");

  private static final Map<String, String> FORMATS =
      Map.of(
          "date-time", "2020-01-02T03:04:05Z",
          "date", "2020-01-02",
          "uri", "https://shop.example/a?b=c&d",
          "email", "ann@shop.example",
          "uuid", "123e4567-e89b-12d3-a456-426614174000",
          "byte", "QQ==");

  private final JsonNodeFactory nodes = JsonNodeFactory.instance;
  private final InputSchema schema;
  private final JsonNode root;
  private final Random random = new Random(1);
  private int optionalLevels;
  private boolean plain;
  private int count;

  Samples(InputSchema schema) {
    this.schema = schema;
    this.root = Json.parse(schema.toJson());
  }

  /**
   * Returns arguments with every optional member down to a level, and the required ones below.
   *
   * @param plain whether strings keep to letters and digits
   */
  JsonNode next(int optionalLevels, boolean plain) {
    this.optionalLevels = optionalLevels;
    this.plain = plain;
    JsonNode sample = null;
    for (int tries = 0; tries < 100; tries++) {
      sample = value(root, 0);
      if (schema.validate(sample).isEmpty()) {
        return sample;
      }
    }
    throw new AssertionError(sample + " " + schema.validate(sample));
  }

  private JsonNode value(JsonNode rules, int level) {
    if (rules.has("$ref")) {
      return value(root.at(rules.path("$ref").asText().substring(1)), level);
    }
    if (rules.has("anyOf")) {
      return value(withOneAlternative(rules), level);
    }
    if (rules.has("enum")) {
      return pick(rules.path("enum"));
    }
    JsonNode types = rules.path("type");
    String type =
        (types.isArray() ? pick(types) : types)
            .asText(rules.has("properties") ? "object" : "string");
    return switch (type) {
      case "object" -> object(rules, level);
      case "array" -> array(rules, level);
      case "integer", "number" ->
          nodes.numberNode(
              Math.min(
                  Math.max(rules.path("minimum").asLong(), 3),
                  rules.path("maximum").asLong(Long.MAX_VALUE)));
      case "boolean" -> nodes.booleanNode(random.nextBoolean());
      case "null" -> nodes.nullNode();
      default -> nodes.textNode(string(rules));
    };
  }

  /** Takes null only where nothing else is offered, since it would not be sent. */
  private JsonNode pick(JsonNode choices) {
    List<JsonNode> real =
        Nodes.values(choices)
            .filter(c -> !c.path("type").asText(c.asText()).equals("null"))
            .toList();
    return real.isEmpty() ? choices.get(0) : real.get(random.nextInt(real.size()));
  }

  private JsonNode withOneAlternative(JsonNode rules) {
    JsonNode branch = pick(rules.path("anyOf"));
    branch = branch.has("$ref") ? root.at(branch.path("$ref").asText().substring(1)) : branch;
    ObjectNode merged = nodes.objectNode().<ObjectNode>setAll((ObjectNode) rules).without("anyOf");
    branch.properties().forEach(rule -> merged.putIfAbsent(rule.getKey(), rule.getValue()));
    return merged;
  }

  private JsonNode object(JsonNode rules, int level) {
    ObjectNode object = nodes.objectNode();
    for (JsonNode name : rules.path("required")) {
      object.set(name.asText(), value(rules.path("properties").path(name.asText()), level + 1));
    }
    if (level < optionalLevels || (level == 1 && object.isEmpty())) {
      for (Map.Entry<String, JsonNode> member : rules.path("properties").properties()) {
        object.putIfAbsent(member.getKey(), value(member.getValue(), level + 1));
      }
    }
    if (object.isEmpty()
        && level > 0
        && !rules.has("properties")
        && rules.path("additionalProperties").asBoolean(true)) {
      object.set("key", value(rules.path("additionalProperties"), level + 1));
    }
    return object;
  }

  private JsonNode array(JsonNode rules, int level) {
    int wanted = level > optionalLevels + 1 ? 0 : rules.path("uniqueItems").asBoolean() ? 1 : 2;
    int size =
        Math.min(
            Math.max(wanted, rules.path("minItems").asInt()),
            rules.path("maxItems").asInt(Integer.MAX_VALUE));
    return nodes
        .arrayNode()
        .addAll(Stream.generate(() -> value(rules.path("items"), level + 1)).limit(size).toList());
  }

  private String string(JsonNode rules) {
    if (rules.path("description").asText().contains(" as Base64")) {
      return "data:image/png;name=a.png;base64,QUJD";
    }
    if (FORMATS.containsKey(rules.path("format").asText())) {
      return FORMATS.get(rules.path("format").asText());
    }
    Pattern pattern = Pattern.compile(rules.path("pattern").asText());
    String text =
        STRINGS.stream()
            .skip(plain ? 1 : 0)
            .map(s -> s.equals("1") ? s + count++ : s)
            .filter(s -> pattern.matcher(s).find())
            .findFirst()
            .orElse("");
    int length =
        Math.max(
            Math.min(text.length(), rules.path("maxLength").asInt(text.length())),
            rules.path("minLength").asInt());
    return (text + "1".repeat(length)).substring(0, length);
  }
}
