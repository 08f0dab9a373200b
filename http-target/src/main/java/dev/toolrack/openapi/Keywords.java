package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import dev.toolrack.schema.rewrite.AllOf;
import dev.toolrack.schema.rewrite.KeywordTable;
import dev.toolrack.schema.rewrite.Subschemas;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Corrects the keywords that hold no subschema to follow, and has {@link AllOf} merge them. One
 * that is not valid, or that would leave no value to send, is dropped with a note.
 */
final class Keywords {
  private static final int MAX_EXAMPLE = 80;
  private static final Set<String> TYPES =
      Set.of("string", "integer", "number", "boolean", "array", "object", "null");

  /** What would make a rule mean something else once it is cut loose from its document. */
  private static final List<String> NOT_PORTABLE =
      List.of("$ref", "nullable", "readOnly", "default", "discriminator");

  private final Consumer<String> note;
  private final Map<JsonNode, Optional<InputSchema>> compiled = new HashMap<>();

  Keywords(Consumer<String> note) {
    this.note = note;
  }

  ObjectNode merge(List<JsonNode> parts, String name) {
    ObjectNode own = JsonNodeFactory.instance.objectNode();
    for (JsonNode part : parts) {
      if (part.isBoolean() && !part.booleanValue()) {
        own.putObject("not");
      }
      if (part.has("type") && !type(own, part.path("type"))) {
        dropped("type", name);
      }
      for (Map.Entry<String, JsonNode> entry : part.properties()) {
        if (!add(own, part, entry.getKey(), entry.getValue())) {
          dropped(entry.getKey(), name);
        }
      }
    }
    if (own.has("enum") && !fitEnumToType(own)) {
      own.remove("enum");
      dropped("enum", name);
    }
    return own;
  }

  /** Returns whether the keyword was valid, or is one to pass over. */
  private boolean add(ObjectNode own, JsonNode part, String keyword, JsonNode value) {
    return switch (keyword) {
      case "enum" -> value.isArray() && !value.isEmpty() && choices(own, value);
      case "const" -> choices(own, own.arrayNode().add(value));
      case "minimum", "maximum" -> {
        String exclusive = keyword.equals("minimum") ? "exclusiveMinimum" : "exclusiveMaximum";
        yield bound(own, part.path(exclusive).booleanValue() ? exclusive : keyword, value);
      }
      case "exclusiveMinimum", "exclusiveMaximum" ->
          value.isBoolean() || bound(own, keyword, value);
      case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties" ->
          value.canConvertToExactIntegral()
              && value.decimalValue().signum() >= 0
              && bound(own, keyword, value);
      case "multipleOf" ->
          value.isNumber() && value.decimalValue().signum() > 0 && keep(own, keyword, value);
      case "uniqueItems", "deprecated" ->
          value.isBoolean() && (!value.booleanValue() || keep(own, keyword, value));
      case "format", "title", "contentEncoding", "contentMediaType" ->
          !value.isTextual() || keep(own, keyword, value);
      case "example", "examples" -> example(own, keyword.equals("example") ? value : value.path(0));
      case "pattern",
          "not",
          "propertyNames",
          "dependentRequired",
          "dependentSchemas",
          "if",
          "contains" ->
          portable(own, part, keyword);
      default -> true;
    };
  }

  private static boolean keep(ObjectNode own, String keyword, JsonNode value) {
    own.putIfAbsent(keyword, value);
    return true;
  }

  private static boolean example(ObjectNode own, JsonNode value) {
    boolean helps =
        value.isTextual() && !value.asText().isEmpty() && value.asText().length() <= MAX_EXAMPLE;
    return !helps || keep(own, "examples", own.arrayNode().add(value));
  }

  private static boolean type(ObjectNode own, JsonNode value) {
    if (value.asText().equals("file")) {
      own.put("type", "string").put("format", "binary");
      return true;
    }
    List<String> types = Subschemas.texts(value).stream().distinct().toList();
    ArrayNode stated = own.arrayNode();
    types.forEach(stated::add);
    if (types.isEmpty() || !TYPES.containsAll(types) || !narrow(own, "type", stated)) {
      return false;
    }
    if (own.path("type").size() == 1) {
      own.set("type", own.path("type").get(0));
    }
    return true;
  }

  /**
   * Takes {@code 1} and {@code "1"} for one value where the document must mean that: where a type
   * is stated, and where nothing else is in common. A discriminator's mapping, for one, can only
   * write strings.
   */
  private static boolean choices(ObjectNode own, JsonNode values) {
    if (!own.has("enum")) {
      return keep(own, "enum", values);
    }
    Set<String> spellings =
        Nodes.values(values).map(Keywords::spelling).collect(Collectors.toSet());
    ArrayNode alike = own.arrayNode().addAll((ArrayNode) values);
    Nodes.values(own.path("enum"))
        .filter(value -> spellings.contains(spelling(value)))
        .forEach(alike::add);
    return (!own.has("type") && narrow(own, "enum", values)) || narrow(own, "enum", alike);
  }

  private static String spelling(JsonNode value) {
    return value.isTextual() ? value.textValue() : Json.write(value);
  }

  private static boolean bound(ObjectNode own, String keyword, JsonNode value) {
    return value.isNumber() && narrow(own, keyword, value);
  }

  /** Merges a value with the earlier one, unless the two allow nothing in common. */
  private static boolean narrow(ObjectNode own, String keyword, JsonNode value) {
    JsonNode both = own.has(keyword) ? AllOf.both(keyword, own.get(keyword), value) : value;
    if (both == null || (both.isArray() && both.isEmpty())) {
      return false;
    }
    own.set(keyword, both);
    return true;
  }

  /**
   * Corrects {@code type: string, enum: [1, 2]} and its reverse, and says whether any value fits.
   */
  private boolean fitEnumToType(ObjectNode own) {
    List<String> types = Subschemas.types(own);
    List<JsonNode> values =
        Nodes.values(own.path("enum"))
            .map(
                value -> {
                  if (types.isEmpty() || value.isNull() || hasType(value, types)) {
                    return value;
                  }
                  if (value.isValueNode() && types.contains("string")) {
                    return TextNode.valueOf(value.asText());
                  }
                  return value.isTextual()
                          && value
                              .asText()
                              .matches("true|false|-?(0|[1-9]\\d{0,30})(\\.\\d{1,30})?")
                      ? Json.parse(value.asText())
                      : value;
                })
            .toList();
    own.putArray("enum").addAll(values);
    return types.isEmpty() || values.stream().anyMatch(value -> hasType(value, types));
  }

  private static boolean hasType(JsonNode value, List<String> types) {
    return types.contains(value.getNodeType().name().toLowerCase(Locale.ROOT))
        || (value.canConvertToExactIntegral() && types.contains("integer"));
  }

  /** Copies keywords that belong together, if they are valid by themselves. */
  private boolean portable(ObjectNode own, JsonNode part, String first) {
    ObjectNode rule = Subschemas.pick(part, KeywordTable.groupOf(first));
    if (own.has(first)) {
      return true;
    }
    boolean valid =
        NOT_PORTABLE.stream().allMatch(keyword -> rule.findValue(keyword) == null)
            && compile(rule).isPresent();
    if (valid) {
      own.setAll(rule);
    }
    return valid;
  }

  boolean isPattern(String pattern, String name) {
    boolean valid =
        compile(JsonNodeFactory.instance.objectNode().put("pattern", pattern)).isPresent();
    if (!valid) {
      dropped("patternProperties", name);
    }
    return valid;
  }

  List<String> required(JsonNode part, String name) {
    JsonNode names = part.path("required");
    if (names.booleanValue()) {
      dropped("required", name);
    }
    return names.isArray() ? Subschemas.texts(names) : List.of();
  }

  /** Returns a sentence on a default, or nothing if it says nothing or fails its own schema. */
  String describeDefault(Shape shape, JsonNode value) {
    if (value.isNull()
        || (value.isContainerNode() && value.isEmpty())
        || "".equals(value.textValue())) {
      return "";
    }
    ObjectNode rules =
        shape.own.deepCopy().without(List.of("additionalProperties", "title", "examples"));
    ObjectNode sample = rules.objectNode().set("value", value);
    if (compile(rules).map(schema -> schema.validate(sample).isEmpty()).orElse(false)) {
      return "Default: " + Json.write(value) + ".";
    }
    dropped("default", shape.name);
    return "";
  }

  void dropped(String keyword, String name) {
    note.accept(
        "the "
            + keyword
            + " of "
            + ImportedNames.quote(name)
            + " is not valid or cannot be carried over, and is left out");
  }

  private Optional<InputSchema> compile(ObjectNode rules) {
    return compiled.computeIfAbsent(
        rules,
        key -> {
          try {
            return Optional.of(
                InputSchema.fromJson(Map.of("type", "object", "properties", Map.of("value", key))));
          } catch (DefinitionException e) {
            return Optional.empty();
          }
        });
  }
}
