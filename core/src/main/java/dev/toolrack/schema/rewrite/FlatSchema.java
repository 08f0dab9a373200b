package dev.toolrack.schema.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Nodes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes a schema in what JSON Schema shares with Gemini's {@code Schema} type, for a framework
 * that may send it as either. It has no references, one type in each schema, and {@code anyOf} as
 * its only composition. Other rules move into descriptions, so it may allow more than the original.
 */
public final class FlatSchema {
  private static final List<String> TYPES =
      List.of("object", "array", "string", "number", "integer", "boolean", "null");
  private static final List<String> ALTERNATIVES = List.of("anyOf", "oneOf");
  private static final Set<String> FORMATS =
      Set.of("date-time", "int32", "int64", "float", "double");

  /** Alternatives each get a copy of the rules beside them, which nesting multiplies. */
  private static final int MAX_SCHEMAS = 20_000;

  private final ObjectNode noDefinitions = Subschemas.object();
  private int schemas;

  private FlatSchema() {}

  /** Returns the schema. Its parts are shared, and must not be changed. */
  public static ObjectNode of(PortableSchema portable) {
    return new FlatSchema().write(Unroller.unroll(portable.root(), portable.definitions()));
  }

  private ObjectNode write(JsonNode schema) {
    ObjectNode rules = AllOf.merge(schema, noDefinitions);
    ObjectNode notes = Subschemas.object();
    for (String keyword : KeywordTable.ANNOTATIONS.stream().sorted().toList()) {
      if (rules.has(keyword)) {
        notes.set(keyword, rules.remove(keyword));
      }
    }
    if (rules.has("const")) {
      rules.putArray("enum").add(rules.remove("const"));
    }
    List<ObjectNode> choices = List.copyOf(choices(rules));
    ObjectNode flat =
        switch (choices.size()) {
          case 0 -> Subschemas.object().put("description", "No value is allowed.");
          case 1 -> Subschemas.copy(choices.get(0));
          default -> Subschemas.listing("anyOf", choices);
        };
    return annotate(flat, notes);
  }

  private static ObjectNode annotate(ObjectNode flat, ObjectNode notes) {
    JsonNode usual = notes.path("default");
    if (usual.isValueNode() && !usual.isNull()) {
      flat.set("default", notes.remove("default"));
    }
    if (!notes.has("description") && notes.has("title")) {
      notes.set("description", notes.get("title"));
    }
    DescriptionHints.add(notes, flat.path("description").asText(""));
    if (usual.isNull()) {
      notes.remove("default");
    }
    DescriptionHints.moveToDescription(
        notes, List.of("default", "examples", "deprecated", "readOnly"));
    return flat.setAll(notes.retain("description"));
  }

  /** Returns the flat schemas of which a value must meet one. */
  private Set<ObjectNode> choices(ObjectNode rules) {
    Set<ObjectNode> choices = new LinkedHashSet<>();
    String keyword = rules.has("anyOf") ? "anyOf" : "oneOf";
    if (++schemas < MAX_SCHEMAS && rules.has(keyword) && rules.path("properties").isEmpty()) {
      for (JsonNode branch : rules.remove(keyword)) {
        ObjectNode merged =
            AllOf.merge(Subschemas.listing("allOf", List.of(branch, rules)), noDefinitions);
        if (!(merged.has("type") || merged.has("enum")) || !typesOf(merged).isEmpty()) {
          ObjectNode flat = write(merged);
          if (flat.size() == 1 && flat.has("anyOf")) {
            flat.get("anyOf").forEach(inner -> choices.add((ObjectNode) inner));
          } else {
            choices.add(flat);
          }
        }
      }
    } else if (rules.has("type") || rules.has("enum") || !typesOf(rules).isEmpty()) {
      typesOf(rules).forEach(type -> choices.add(ofType(type, rules)));
    } else {
      choices.add(describeAllBut(Subschemas.copy(rules), Set.of()));
    }
    return choices;
  }

  /** Gemini refuses properties, items or an enum without the type that they belong to. */
  private static List<String> typesOf(JsonNode rules) {
    if (rules.has("enum")) {
      List<String> types = rules.has("type") ? Subschemas.types(rules) : TYPES;
      return types.stream()
          .filter(type -> rules.has("type") || !type.equals("integer"))
          .filter(type -> Nodes.values(rules.get("enum")).anyMatch(value -> is(value, type)))
          .toList();
    }
    if (rules.has("type")) {
      return Subschemas.types(rules);
    }
    return rules.has("properties")
        ? List.of("object")
        : rules.has("items") ? List.of("array") : List.of();
  }

  private static boolean is(JsonNode value, String type) {
    return type.equals("integer")
        ? value.isNumber()
        : value.getNodeType().name().equalsIgnoreCase(type);
  }

  private ObjectNode ofType(String type, ObjectNode rules) {
    ObjectNode flat = Subschemas.object().put("type", type);
    if (type.equals("null")) {
      return flat;
    }
    Nodes.forEach(
        rules,
        (keyword, value) -> {
          if (keyword.equals("enum")) {
            flat.putArray("enum").addAll(Nodes.values(value).filter(v -> is(v, type)).toList());
          } else if (!keyword.equals("type") && KeywordTable.appliesTo(keyword, type)) {
            flat.set(keyword, value);
          }
        });
    Set<String> kept = new LinkedHashSet<>(List.of("type"));
    for (Map.Entry<String, JsonNode> rule : flat.properties()) {
      if (isCarried(type, rule.getKey(), rule.getValue())) {
        kept.add(rule.getKey());
      }
    }
    return switch (type) {
      case "object" -> object(flat);
      case "array" -> array(flat);
      default -> describeAllBut(flat, kept);
    };
  }

  private static boolean isCarried(String type, String keyword, JsonNode value) {
    return switch (keyword) {
      case "enum" -> type.equals("string");
      case "pattern" -> true;
      case "format" -> FORMATS.contains(value.asText());
      case "minLength", "maxLength" -> value.isIntegralNumber() && value.canConvertToInt();
      case "minimum", "maximum" -> Double.isFinite(value.doubleValue());
      default -> false;
    };
  }

  private ObjectNode object(ObjectNode rules) {
    // Fields that all alternatives share are thus written once.
    ObjectNode flat =
        ALTERNATIVES.stream().anyMatch(rules::has) || rules.has("if")
            ? PlainRoot.of(rules, noDefinitions)
            : rules;
    JsonNode properties = flat.path("properties");
    if (!properties.isMissingNode()) {
      ObjectNode written = flat.putObject("properties");
      Nodes.forEach(properties, (name, schema) -> written.set(name, write(schema)));
    }
    Set<String> kept = new LinkedHashSet<>(List.of("type", "properties"));
    JsonNode others = flat.path("additionalProperties");
    if (others.isBoolean() && !flat.has("patternProperties")) {
      kept.add("additionalProperties");
    }
    // Gemini refuses a required name that is not a property.
    List<String> required = Subschemas.texts(flat.path("required"));
    boolean patterned = flat.has("patternProperties");
    if (required.stream().allMatch(properties::has)) {
      kept.add("required");
    }
    describeAllBut(flat, kept);
    if (!kept.contains("required")) {
      required.stream().filter(properties::has).forEach(flat.putArray("required")::add);
    }
    // Gemini gets the description alone, and other models get the keyword too.
    return others.isObject() && !patterned ? flat.set("additionalProperties", write(others)) : flat;
  }

  private ObjectNode array(ObjectNode flat) {
    JsonNode items = flat.has("prefixItems") ? null : flat.remove("items");
    describeAllBut(flat, Set.of("type"));
    return flat.set("items", items == null ? Subschemas.object() : write(items));
  }

  private static ObjectNode describeAllBut(ObjectNode schema, Set<String> kept) {
    List<String> others = new ArrayList<>();
    schema.fieldNames().forEachRemaining(others::add);
    others.removeIf(keyword -> kept.contains(keyword) || keyword.equals("description"));
    DescriptionHints.moveToDescription(schema, others);
    return schema;
  }
}
