package dev.toolrack.view;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a JSON Schema as a TypeScript type, which a model reads in far fewer tokens. */
final class TypeScript {
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_$][\\w$]*");
  private static final List<String> RULES =
      List.of(
          "format",
          "default",
          "minimum",
          "maximum",
          "minLength",
          "maxLength",
          "pattern",
          "minItems",
          "maxItems");
  private static final int MAX_BRIEF_CHOICES = 8;

  private final JsonNode root;
  private final boolean whole;
  private final int maxDepth;

  /** References that are being written. One that refers to itself is written by its name. */
  private final Set<String> open = new HashSet<>();

  /** Bounds a schema whose references fan out. */
  private int nodesLeft = 5000;

  private TypeScript(JsonNode root, boolean whole, int maxDepth) {
    this.root = root;
    this.whole = whole;
    this.maxDepth = maxDepth;
  }

  /** Has every level, with descriptions and rules as comments. */
  static String whole(JsonNode schema) {
    return new TypeScript(schema, true, 16).type(schema, 0);
  }

  /** Has no comments. Optional properties past about {@code chars} are only counted. */
  static String brief(JsonNode schema, int chars) {
    TypeScript writer = new TypeScript(schema, false, 2);
    return schema.has("properties") ? writer.object(schema, 0, chars) : writer.type(schema, 0);
  }

  static boolean isIdentifier(String name) {
    return IDENTIFIER.matcher(name).matches();
  }

  static String comment(String text) {
    return text.isBlank() ? "" : "/** " + text.strip().replace("*/", "* /") + " */\n";
  }

  private String type(JsonNode schema, int depth) {
    if (nodesLeft-- <= 0 || !schema.isObject()) {
      return schema.asBoolean(true) ? "unknown" : "never";
    }
    if (schema.has("const")) {
      return Json.write(schema.get("const"));
    }
    if (schema.has("enum")) {
      List<String> choices = Nodes.values(schema.get("enum")).map(Json::write).toList();
      return whole || choices.size() <= MAX_BRIEF_CHOICES
          ? String.join(" | ", choices)
          : String.join(" | ", choices.subList(0, MAX_BRIEF_CHOICES)) + " | …";
    }
    Set<String> parts = new LinkedHashSet<>();
    parts.add(ownType(schema, depth));
    if (schema.has("$ref")) {
      parts.add(referenced(schema.get("$ref").asText(), depth));
    }
    schema.path("allOf").forEach(part -> parts.add(type(part, depth)));
    for (String keyword : List.of("anyOf", "oneOf")) {
      if (schema.has(keyword)) {
        List<String> choices =
            Nodes.values(schema.get(keyword))
                .map(choice -> type(choice, depth))
                .distinct()
                .toList();
        parts.add(choices.contains("unknown") ? "unknown" : String.join(" | ", choices));
      }
    }
    parts.remove("unknown");
    return parts.size() == 1
        ? parts.iterator().next()
        : parts.isEmpty()
            ? "unknown"
            : parts.stream().map(TypeScript::grouped).collect(Collectors.joining(" & "));
  }

  private String referenced(String reference, int depth) {
    boolean isPointer = reference.equals("#") || reference.startsWith("#/");
    if (!isPointer || !open.add(reference)) {
      return isPointer ? "object /* the same again */" : "unknown";
    }
    String type = type(root.at(reference.substring(1)), depth);
    open.remove(reference);
    return type;
  }

  private String ownType(JsonNode schema, int depth) {
    JsonNode stated = schema.path("type");
    List<String> types =
        stated.isArray()
            ? Nodes.values(stated).map(JsonNode::asText).toList()
            : List.of(
                stated.asText(
                    schema.has("properties")
                        ? "object"
                        : schema.has("items") ? "array" : "unknown"));
    return types.stream()
        .map(
            type ->
                switch (type) {
                  case "integer" -> "number";
                  case "array" -> grouped(type(schema.path("items"), depth)) + "[]";
                  case "object" ->
                      depth < maxDepth
                          ? object(schema, depth, whole ? Integer.MAX_VALUE : 120)
                          : "object";
                  default -> type;
                })
        .distinct()
        .collect(Collectors.joining(" | "));
  }

  private String object(JsonNode schema, int depth, int chars) {
    Set<String> required =
        Nodes.values(schema.path("required")).map(JsonNode::asText).collect(Collectors.toSet());
    List<String> members = new ArrayList<>();
    int others = 0;
    long length = 0;
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      String name =
          isIdentifier(property.getKey()) ? property.getKey() : Json.write(property.getKey());
      boolean needed = required.contains(property.getKey());
      if (!needed && length > chars) {
        others++;
        continue;
      }
      String member =
          notes(property.getValue())
              + name
              + (needed ? ": " : "?: ")
              + type(property.getValue(), depth + 1);
      members.add(member);
      length += member.length();
    }
    JsonNode rest = schema.path("additionalProperties");
    if (rest.isObject() && !rest.isEmpty()) {
      members.add("[name: string]: " + type(rest, depth + 1));
    }
    if (others > 0) {
      members.add("/* " + others + " more */");
    }
    if (members.isEmpty()) {
      return depth == 0 || schema.has("properties") ? "{}" : "object";
    }
    return whole
        ? "{\n" + String.join(";\n", members) + "\n}"
        : "{" + String.join("; ", members) + "}";
  }

  private String notes(JsonNode schema) {
    if (!whole) {
      return "";
    }
    StringBuilder text = new StringBuilder(schema.path("description").asText());
    RULES.stream()
        .filter(schema::has)
        .forEach(rule -> text.append(" @").append(rule).append(' ').append(schema.get(rule)));
    return comment(text.toString());
  }

  private static String grouped(String type) {
    return type.contains(" | ") || type.contains(" & ") ? "(" + type + ")" : type;
  }
}
