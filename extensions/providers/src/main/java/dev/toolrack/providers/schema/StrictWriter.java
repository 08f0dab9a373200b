package dev.toolrack.providers.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Nodes;
import dev.toolrack.schema.rewrite.AllOf;
import dev.toolrack.schema.rewrite.DescriptionHints;
import dev.toolrack.schema.rewrite.Inliner;
import dev.toolrack.schema.rewrite.KeywordTable;
import dev.toolrack.schema.rewrite.Subschemas;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes a portable schema in a strict subset, or throws {@link NotStrictException}. */
final class StrictWriter {
  private static final int MAX_LEVELS = 10;
  private static final int MAX_NESTED_ALTERNATIVES = 8;

  /** What the model is told of in words, if the subset lacks it. */
  private static final List<String> RULES =
      List.of(
          "default",
          "format",
          "pattern",
          "minLength",
          "maxLength",
          "contentEncoding",
          "contentMediaType",
          "minimum",
          "exclusiveMinimum",
          "maximum",
          "exclusiveMaximum",
          "multipleOf",
          "minItems",
          "maxItems",
          "uniqueItems",
          "contains",
          "minContains",
          "maxContains",
          "minProperties",
          "maxProperties",
          "propertyNames",
          "dependentRequired",
          "dependentSchemas",
          "enum",
          "allOf",
          "anyOf",
          "oneOf",
          "not",
          "if",
          "then",
          "else",
          "examples",
          "deprecated");

  /** OpenAI refuses these in a name or an enum value. */
  private static final Pattern UNQUOTABLE = Pattern.compile("[\"\\\\\\p{Cntrl}]");

  final StrictLimits tally = new StrictLimits();
  final ObjectNode written = Subschemas.object();

  /** The properties in which null stands for absence. */
  final Set<JsonNode> nullMeansAbsent = Collections.newSetFromMap(new IdentityHashMap<>());

  private final JsonNode definitions;
  private final Inliner references;
  private final Subset subset;

  private record Place(String path, int levels, int alternatives) {
    Place child(String step) {
      if (levels == MAX_LEVELS) {
        throw refuse("is over " + MAX_LEVELS + " levels deep");
      }
      return new Place(
          path.isEmpty() || step.equals("[]") ? path + step : path + "." + step, levels + 1, 0);
    }

    Place branch() {
      if (alternatives == MAX_NESTED_ALTERNATIVES) {
        throw refuse("nests its alternatives too deeply");
      }
      return new Place(path, levels, alternatives + 1);
    }

    NotStrictException refuse(String problem) {
      return NotStrictException.at(path, problem);
    }
  }

  StrictWriter(JsonNode definitions, Subset subset) {
    this.definitions = definitions;
    this.references = new Inliner(definitions);
    this.subset = subset;
  }

  ObjectNode root(JsonNode schema) {
    return write(schema, new Place("", 0, 0));
  }

  private ObjectNode write(JsonNode schema, Place place) {
    List<ObjectNode> choices = choices(schema, place);
    if (choices.isEmpty()) {
      throw place.refuse("takes no value");
    }
    ObjectNode one = choices.get(0);
    // Nothing may stand beside a reference.
    ObjectNode out =
        choices.size() == 1 && !one.has("$ref") ? one : Subschemas.listing("anyOf", choices);
    tally.unions += out.has("anyOf") ? 1 : 0;
    ObjectNode words =
        AllOf.merge(schema, definitions)
            .retain("description", "title", "default", "examples", "deprecated");
    if (!words.has("description") && words.has("title")) {
      words.set("description", words.get("title"));
    }
    if (words.path("default").isNull()) {
      words.remove("default");
    }
    DescriptionHints.moveToDescription(words, RULES);
    DescriptionHints.add(words, out.path("description").asText());
    return out.setAll(words.retain("description"));
  }

  /** Returns the alternatives, each of one type, and without the schema's own annotations. */
  private List<ObjectNode> choices(JsonNode schema, Place place) {
    if (isRecursiveReference(schema)) {
      return List.of(reference(Subschemas.referenceIn(schema), place));
    }
    ObjectNode merged = AllOf.merge(schema, definitions);
    tally.schema(merged);
    merged.remove(KeywordTable.ANNOTATIONS);
    String keyword = merged.has("anyOf") ? "anyOf" : "oneOf";
    if (merged.has(keyword) && !onlyCombinesOwnFields(merged, merged.path(keyword))) {
      List<ObjectNode> all = new ArrayList<>();
      for (JsonNode branch : merged.remove(keyword)) {
        JsonNode both =
            merged.isEmpty() ? branch : Subschemas.listing("allOf", List.of(branch, merged));
        for (ObjectNode choice : choices(both, place.branch())) {
          if (!choice.has("$ref")) {
            JsonNode words = AllOf.merge(branch, definitions);
            DescriptionHints.add(
                choice, words.path("description").asText(words.path("title").asText()));
          }
          all.add(choice);
        }
      }
      return all;
    }
    if (merged.has("const")) {
      merged.putArray("enum").add(merged.get("const"));
    }
    return typesOf(merged, place).stream().map(type -> typed(merged, type, place)).toList();
  }

  private boolean isRecursiveReference(JsonNode schema) {
    return schema.has("$ref")
        && Subschemas.copy(schema).remove(KeywordTable.ANNOTATIONS).size() == 1
        && references.isRecursive(Subschemas.referenceIn(schema));
  }

  private ObjectNode reference(String name, Place place) {
    if (subset != Subset.OPENAI) {
      throw place.refuse("is recursive");
    }
    if (!written.has(name)) {
      tally.name(name);
      written.putObject(name);
      written.set(name, write(definitions.path(name), place.branch()));
    }
    return Subschemas.object().put("$ref", Subschemas.DEFS + name);
  }

  private boolean onlyCombinesOwnFields(JsonNode schema, JsonNode branches) {
    return schema.has("properties")
        && Nodes.values(branches)
            .map(branch -> AllOf.merge(branch, definitions))
            .noneMatch(
                branch -> branch.has("properties") || branch.has("anyOf") || branch.has("oneOf"));
  }

  private static List<String> typesOf(JsonNode schema, Place place) {
    List<String> stated = Subschemas.types(schema);
    if (schema.has("enum")) {
      if (Nodes.values(schema.path("enum")).anyMatch(JsonNode::isContainerNode)) {
        throw place.refuse("has objects or arrays in an enum");
      }
      return Nodes.values(schema.path("enum"))
          .map(StrictWriter::typeOf)
          .distinct()
          .filter(type -> !schema.has("type") || AllOf.covers(stated, type))
          .toList();
    }
    if (schema.has("type")) {
      return stated;
    }
    if (!schema.has("properties") && !schema.has("items")) {
      throw place.refuse("takes any value");
    }
    return List.of(schema.has("properties") ? "object" : "array");
  }

  private static String typeOf(JsonNode scalar) {
    return scalar.canConvertToExactIntegral()
        ? "integer"
        : scalar.getNodeType().name().toLowerCase(Locale.ROOT);
  }

  private ObjectNode typed(ObjectNode schema, String type, Place place) {
    ObjectNode out = Subschemas.object().put("type", type);
    if (type.equals("null")) {
      return out;
    }
    ObjectNode rest = Subschemas.copy(schema);
    List<JsonNode> values =
        Nodes.values(schema.path("enum")).filter(value -> typeOf(value).equals(type)).toList();
    if (!values.isEmpty()
        && values.stream().noneMatch(value -> UNQUOTABLE.matcher(value.asText()).find())) {
      tally.choices(values);
      out.putArray("enum").addAll(values);
      return out;
    }
    if (type.equals("object")) {
      addMembers(schema, out, place);
    } else if (type.equals("array")) {
      if (schema.has("prefixItems")) {
        throw place.refuse("is a tuple");
      }
      out.set("items", write(schema.path("items"), place.child("[]")));
    }
    Nodes.forEach(
        schema,
        (keyword, value) -> {
          if (subset.keeps(type, keyword, value)) {
            out.set(keyword, rest.remove(keyword));
          }
        });
    DescriptionHints.moveToDescription(rest, RULES);
    return out.setAll(rest.retain("description"));
  }

  private void addMembers(ObjectNode schema, ObjectNode out, Place place) {
    JsonNode others =
        schema.has("additionalProperties")
            ? schema.get("additionalProperties")
            : schema.path("unevaluatedProperties");
    JsonNode declared = schema.path("properties");
    List<String> required = Subschemas.texts(schema.path("required"));
    boolean namesNone = declared.isEmpty() && place.levels > 0;
    // Read-only names are tolerated rather than offered, so a model loses nothing without them.
    boolean offersPatterns =
        !Nodes.values(schema.path("patternProperties"))
            .allMatch(rules -> rules.path("readOnly").asBoolean());
    if (others.isObject()
        || others.asBoolean(namesNone)
        || offersPatterns
        || !required.stream().allMatch(declared::has)) {
      throw place.refuse("takes names that it does not list");
    }
    ObjectNode properties = out.putObject("properties");
    ArrayNode names = out.putArray("required");
    out.put("additionalProperties", false);
    Nodes.forEach(
        declared,
        (name, rules) -> {
          Place inside = place.child(name);
          if (UNQUOTABLE.matcher(name).find()) {
            throw inside.refuse("has a quote, backslash or control character in its name");
          }
          tally.name(name);
          ObjectNode member = write(rules, inside);
          boolean optional = !required.contains(name);
          tally.optional += optional ? 1 : 0;
          properties.set(
              name, optional && subset == Subset.OPENAI ? orAbsent(member, rules, inside) : member);
          if (!optional || subset == Subset.OPENAI) {
            names.add(name);
          }
        });
  }

  /** A model must then send null to say nothing, which would clear a field that takes null. */
  private ObjectNode orAbsent(ObjectNode member, JsonNode rules, Place place) {
    if (takesNull(rules)) {
      if (!AllOf.merge(rules, definitions).path("default").isNull()) {
        throw place.refuse("is optional and takes null, which strict mode cannot tell apart");
      }
      return member;
    }
    JsonNode description = member.remove("description");
    ObjectNode union = member.has("anyOf") ? member : Subschemas.listing("anyOf", List.of(member));
    union.withArrayProperty("anyOf").addObject().put("type", "null");
    if (description != null) {
      union.set("description", description);
    }
    nullMeansAbsent.add(union);
    return union;
  }

  private boolean takesNull(JsonNode rules) {
    ObjectNode schema = AllOf.merge(rules, definitions);
    JsonNode branches = schema.path(schema.has("anyOf") ? "anyOf" : "oneOf");
    if ((schema.has("type") && !Subschemas.types(schema).contains("null"))
        || (schema.has("const") && !schema.path("const").isNull())) {
      return false;
    }
    if (schema.has("enum")) {
      return Nodes.values(schema.path("enum")).anyMatch(JsonNode::isNull);
    }
    return branches.isEmpty()
        ? schema.has("type") || schema.has("const")
        : Nodes.values(branches).anyMatch(this::takesNull);
  }
}
