package dev.toolrack.js;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JSDoc type expression as a schema, and whether it lets the value be absent. */
record JsDocType(ObjectNode schema, boolean optional) {
  private static final int MAX_LENGTH = 4000;
  private static final int MAX_DEPTH = 32;

  private static final Pattern GENERIC = Pattern.compile("(\\w+)\\.?<(.*)>");

  static JsDocType parse(String text, JsDoc.Tag tag) {
    if (text.length() > MAX_LENGTH) {
      throw tag.refuse("the type is too long. Give a schema instead.");
    }
    return union(text, tag, 0);
  }

  static ObjectNode named(String type) {
    return JsonNodeFactory.instance.objectNode().put("type", type);
  }

  /** Reads JSON, or a string in single quotes. */
  static Optional<JsonNode> literal(String text) {
    if (text.length() > 1 && text.startsWith("'") && text.endsWith("'")) {
      return Optional.of(Json.tree(text.substring(1, text.length() - 1).replace("\\'", "'")));
    }
    try {
      return Optional.of(Json.parse(text.contains("\"") ? text : text.replace('\'', '"')));
    } catch (JsonException e) {
      return Optional.empty();
    }
  }

  private static JsDocType union(String text, JsDoc.Tag tag, int depth) {
    if (depth > MAX_DEPTH) {
      throw tag.refuse("the type is nested too deeply. Give a schema instead.");
    }
    boolean optional = text.endsWith("=");
    List<ObjectNode> choices = new ArrayList<>();
    for (String part :
        Brackets.split(optional ? text.substring(0, text.length() - 1) : text, '|')) {
      if (part.equals("undefined")) {
        optional = true;
      } else if (part.length() > 1 && (part.startsWith("?") || part.endsWith("?"))) {
        choices.add(single(part.replaceFirst("^\\?|\\?$", ""), tag, depth));
        choices.add(named("null"));
      } else {
        choices.add(single(part.replaceFirst("^!", ""), tag, depth));
      }
    }
    return new JsDocType(anyOf(choices), optional);
  }

  private static ObjectNode anyOf(List<ObjectNode> choices) {
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    if (choices.size() <= 1) {
      return choices.isEmpty() ? schema : choices.get(0);
    }
    List<JsonNode> types = choices.stream().map(choice -> choice.path("type")).distinct().toList();
    if (types.size() == 1 && choices.stream().allMatch(choice -> choice.has("enum"))) {
      schema.set("type", types.get(0));
      ArrayNode values = schema.putArray("enum");
      choices.stream()
          .map(choice -> choice.path("enum"))
          .distinct()
          .forEach(one -> one.forEach(values::add));
    } else if (choices.stream()
        .allMatch(choice -> choice.size() == 1 && choice.path("type").isTextual())) {
      schema.putArray("type").addAll(types);
    } else {
      schema.putArray("anyOf").addAll(choices);
    }
    return schema;
  }

  private static ObjectNode single(String text, JsDoc.Tag tag, int depth) {
    Function<String, ObjectNode> inner = part -> union(part.strip(), tag, depth + 1).schema();
    if (text.endsWith("[]") && text.length() > 2) {
      return named("array").set("items", inner.apply(text.substring(0, text.length() - 2)));
    }
    if (text.startsWith("(") && text.endsWith(")")) {
      return inner.apply(text.substring(1, text.length() - 1));
    }
    if (text.startsWith("{") && text.endsWith("}")) {
      return members(text.substring(1, text.length() - 1), tag, depth + 1);
    }
    Matcher generic = GENERIC.matcher(text);
    if (generic.matches()) {
      List<String> arguments = Brackets.split(generic.group(2), ',');
      String kind = generic.group(1).toLowerCase(Locale.ROOT) + arguments.size();
      return switch (kind) {
        case "array1" -> named("array").set("items", inner.apply(arguments.get(0)));
        case "object2", "record2" ->
            named("object").set("additionalProperties", inner.apply(arguments.get(1)));
        default -> throw unknown(text, tag);
      };
    }
    String word = text.toLowerCase(Locale.ROOT);
    return switch (word) {
      case "string", "number", "integer", "boolean", "object", "array", "null" -> named(word);
      case "int", "bigint" -> named("integer");
      case "float" -> named("number");
      case "bool" -> named("boolean");
      case "*", "?", "any", "unknown" -> JsonNodeFactory.instance.objectNode();
      default ->
          constant(
              literal(text).filter(JsonNode::isValueNode).orElseThrow(() -> unknown(text, tag)));
    };
  }

  private static ObjectNode constant(JsonNode value) {
    ObjectNode schema = named(value.getNodeType().name().toLowerCase(Locale.ROOT));
    schema.putArray("enum").add(value);
    return schema;
  }

  private static ObjectNode members(String text, JsDoc.Tag tag, int depth) {
    ObjectNode schema = named("object");
    for (String group : Brackets.split(text, ';')) {
      for (String member : Brackets.split(group, ',')) {
        if (!member.isEmpty()) {
          String[] nameAndType = member.split(":", 2);
          String name = nameAndType[0].strip();
          JsDocType type =
              union(nameAndType.length == 2 ? nameAndType[1].strip() : "*", tag, depth);
          String bare = name.replaceAll("^['\"]|['\"]?\\??$", "");
          schema.withObjectProperty("properties").set(bare, type.schema());
          if (!name.endsWith("?") && !type.optional()) {
            schema.withArrayProperty("required").add(bare);
          }
        }
      }
    }
    return schema;
  }

  private static DefinitionException unknown(String text, JsDoc.Tag tag) {
    return tag.refuse(
        "the type {"
            + text
            + "} has no JSON form. Use string, number, integer, boolean, object, an array or a union of these, or give a schema.");
  }
}
