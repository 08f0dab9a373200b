package dev.toolrack.schema;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.schema.cost.WorkBudget;
import dev.toolrack.schema.regex.Regex;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Turns a schema that has passed its metaschema into a graph, and refuses what we cannot judge. */
final class SchemaParser {
  private static final Set<String> NUMBER_KEYWORDS =
      Set.of("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf");
  private static final BigDecimal MAX_COUNT = BigDecimal.valueOf(Integer.MAX_VALUE);

  private final JsonNode document;
  private final SchemaDraft dialect;
  private final boolean draft7;
  private final boolean assertsFormats;
  private final References references;
  private final IdentityHashMap<JsonNode, SchemaNode> parsed = new IdentityHashMap<>();
  private final List<SchemaNode> nodes = new ArrayList<>();
  private final Map<SchemaNode, SchemaPlace> referring = new HashMap<>();
  private final Deque<SchemaNode> unresolved = new ArrayDeque<>();

  SchemaParser(JsonNode document, SchemaDraft dialect, boolean assertsFormats) {
    this.assertsFormats = assertsFormats;
    this.document = document;
    this.dialect = dialect;
    this.draft7 = dialect == SchemaDraft.DRAFT_7;
    this.references = new References(document);
  }

  /** Returns every node, the root first. */
  List<SchemaNode> parse() {
    node(document, SchemaPlace.ROOT);
    for (SchemaNode node = unresolved.poll(); node != null; node = unresolved.poll()) {
      References.Located target =
          references.resolve(
              node.source.path("$ref").asText(), requireNonNull(referring.get(node)));
      if (target.schema().isObject() && !parsed.containsKey(target.schema())) {
        // It lies under a keyword that the metaschema did not look into.
        Metaschema.check(target.schema(), dialect, target.place());
      }
      List<SchemaNode> all = new ArrayList<>(node.all);
      all.add(0, node(target.schema(), target.place()));
      node.all = List.copyOf(all);
    }
    Set<SchemaNode> done = new HashSet<>();
    nodes.forEach(node -> settle(node, new LinkedHashSet<>(), done));
    return nodes;
  }

  /** Works out a node's admitted types, and refuses a loop that never moves into the value. */
  private void settle(SchemaNode node, Set<SchemaNode> path, Set<SchemaNode> done) {
    if (done.contains(node)) {
      return;
    }
    if (!path.add(node)) {
      SchemaNode culprit =
          path.stream()
              .dropWhile(n -> !n.equals(node))
              .filter(referring::containsKey)
              .findFirst()
              .orElseThrow();
      throw requireNonNull(referring.get(culprit))
          .refuse("$ref", "leads back to itself without entering a property or an item.");
    }
    node.inPlace().forEach(next -> settle(next, path, done));
    int admitted = node.types & (node.choices == null ? Types.ANY : node.choices.types());
    for (SchemaNode other : node.all) {
      admitted &= other.admitted;
    }
    node.admitted = admitted & union(node.anyOf) & union(node.oneOf);
    path.remove(node);
    done.add(node);
  }

  private static int union(List<SchemaNode> branches) {
    int types = branches.isEmpty() ? Types.ANY : 0;
    for (SchemaNode branch : branches) {
      types |= branch.admitted;
    }
    return types;
  }

  private SchemaNode node(JsonNode json, SchemaPlace place) {
    SchemaNode known = parsed.get(json);
    if (known != null) {
      return known;
    }
    SchemaNode node = new SchemaNode(json);
    parsed.put(json, node);
    nodes.add(node);
    if (json.isBoolean()) {
      node.types = json.booleanValue() ? Types.ANY : 0;
      return node;
    }
    identify(json, place);
    map(json, "definitions", place);
    if (!draft7) {
      map(json, "$defs", place);
    }
    if (json.has("$ref")) {
      referring.put(node, place);
      unresolved.add(node);
      if (draft7) {
        return node; // draft 7 ignores whatever stands beside $ref
      }
    }
    node.types = types(json.get("type"));
    node.choices = choices(json);
    node.numbers = numbers(json);
    node.strings = strings(json, place);
    node.items = items(json, place);
    node.members = members(json, place);
    node.unusual = unusual(json, place);
    node.all = list(json, "allOf", place);
    node.anyOf = list(json, "anyOf", place);
    node.oneOf = list(json, "oneOf", place);
    return node;
  }

  private void identify(JsonNode json, SchemaPlace place) {
    if (SchemaDraft.of(json, dialect, place) != dialect) {
      throw place.refuse(
          "$schema", "differs from the root's. Write the whole schema in one draft.");
    }
    String id = draft7 && json.has("$ref") ? null : json.path("$id").textValue();
    if (id != null && draft7 && id.startsWith("#")) {
      references.addAnchor("$id", id.substring(1), json, place);
    } else if (id != null && place.parent() != null) {
      throw place.refuse(
          "$id", "is supported only at the root. Remove it, and refer by #/$defs/name.");
    }
    if (draft7) {
      return;
    }
    if (json.has("$dynamicRef")) {
      throw place.refuse("$dynamicRef", "is not supported. Use $ref.");
    }
    if (json.has("$vocabulary")) {
      throw place.refuse("$vocabulary", "is not supported. Remove it.");
    }
    for (String keyword : List.of("$anchor", "$dynamicAnchor")) {
      if (json.has(keyword)) {
        references.addAnchor(keyword, json.path(keyword).asText(), json, place);
      }
    }
  }

  private static int types(@Nullable JsonNode type) {
    if (type == null) {
      return Types.ANY;
    }
    int types = type.isTextual() ? Types.named(type.textValue()) : 0;
    for (JsonNode name : type) {
      types |= Types.named(name.asText());
    }
    return types;
  }

  private static @Nullable Choices choices(JsonNode json) {
    JsonNode constant = json.get("const");
    if (!json.has("enum")) {
      return constant == null ? null : new Choices(List.of(constant));
    }
    List<JsonNode> values = new ArrayList<>();
    json.path("enum").forEach(values::add);
    Choices listed = new Choices(values);
    return constant == null
        ? listed
        : new Choices(listed.contains(constant, new WorkBudget()) ? List.of(constant) : List.of());
  }

  private static SchemaNode.@Nullable Numbers numbers(JsonNode json) {
    if (!hasAny(json, NUMBER_KEYWORDS)) {
      return null;
    }
    return new SchemaNode.Numbers(
        decimal(json, "minimum"),
        decimal(json, "exclusiveMinimum"),
        decimal(json, "maximum"),
        decimal(json, "exclusiveMaximum"),
        decimal(json, "multipleOf"));
  }

  private SchemaNode.@Nullable Strings strings(JsonNode json, SchemaPlace place) {
    Format format = assertsFormats ? Format.of(json) : null;
    if (format == null
        && !json.has("minLength")
        && !json.has("maxLength")
        && !json.has("pattern")) {
      return null;
    }
    String pattern = json.path("pattern").textValue();
    return new SchemaNode.Strings(
        count(json, "minLength", 0),
        count(json, "maxLength", Integer.MAX_VALUE),
        pattern == null ? null : regex(pattern, "pattern", place),
        format);
  }

  private SchemaNode.@Nullable Items items(JsonNode json, SchemaPlace place) {
    boolean oldTuple = draft7 && json.path("items").isArray();
    List<SchemaNode> prefix =
        oldTuple
            ? list(json, "items", place)
            : draft7 ? List.of() : list(json, "prefixItems", place);
    SchemaNode rest = child(json, oldTuple ? "additionalItems" : "items", place);
    int min = count(json, "minItems", 0);
    int max = count(json, "maxItems", Integer.MAX_VALUE);
    boolean unique = json.path("uniqueItems").asBoolean();
    return prefix.isEmpty() && rest == null && min == 0 && max == Integer.MAX_VALUE && !unique
        ? null
        : new SchemaNode.Items(prefix, rest, min, max, unique);
  }

  private SchemaNode.@Nullable Members members(JsonNode json, SchemaPlace place) {
    Map<String, SchemaNode> declared = map(json, "properties", place);
    List<SchemaNode.Patterned> patterned = new ArrayList<>();
    map(json, "patternProperties", place)
        .forEach(
            (name, value) ->
                patterned.add(
                    new SchemaNode.Patterned(regex(name, "patternProperties", place), value)));
    SchemaNode additional = child(json, "additionalProperties", place);
    List<String> required = names(json.path("required"));
    int min = count(json, "minProperties", 0);
    int max = count(json, "maxProperties", Integer.MAX_VALUE);
    boolean unbounded = min == 0 && max == Integer.MAX_VALUE;
    return declared.isEmpty()
            && patterned.isEmpty()
            && additional == null
            && required.isEmpty()
            && unbounded
        ? null
        : new SchemaNode.Members(
            declared,
            List.copyOf(patterned),
            additional,
            required,
            min,
            max,
            new LinkedHashMap<>());
  }

  private SchemaNode.@Nullable Unusual unusual(JsonNode json, SchemaPlace place) {
    Map<String, List<String>> dependentRequired = new LinkedHashMap<>();
    Map<String, SchemaNode> dependentSchemas = new LinkedHashMap<>();
    for (String keyword :
        draft7 ? List.of("dependencies") : List.of("dependentRequired", "dependentSchemas")) {
      for (Map.Entry<String, JsonNode> entry : json.path(keyword).properties()) {
        if (entry.getValue().isArray()) {
          dependentRequired.put(entry.getKey(), names(entry.getValue()));
        } else {
          dependentSchemas.put(
              entry.getKey(), node(entry.getValue(), place.at(keyword).at(entry.getKey())));
        }
      }
    }
    SchemaNode.Unusual unusual =
        new SchemaNode.Unusual(
            child(json, "not", place),
            child(json, "if", place),
            child(json, "then", place),
            child(json, "else", place),
            dependentRequired,
            dependentSchemas,
            child(json, "propertyNames", place),
            child(json, "contains", place),
            draft7 ? 1 : count(json, "minContains", 1),
            draft7 ? Integer.MAX_VALUE : count(json, "maxContains", Integer.MAX_VALUE),
            draft7 ? null : child(json, "unevaluatedProperties", place),
            draft7 ? null : child(json, "unevaluatedItems", place));
    // Generators often write a propertyNames that only says what every name is: a string.
    SchemaNode names = unusual.propertyNames();
    boolean limitsNames =
        names != null
            && !Set.of("true", "{}", "{\"type\":\"string\"}").contains(Json.write(names.source));
    boolean any =
        limitsNames
            || !dependentRequired.isEmpty()
            || !dependentSchemas.isEmpty()
            || unusual.not() != null
            || unusual.condition() != null
            || unusual.contains() != null
            || unusual.unevaluatedProperties() != null
            || unusual.unevaluatedItems() != null;
    return any ? unusual : null;
  }

  private @Nullable SchemaNode child(JsonNode json, String keyword, SchemaPlace place) {
    JsonNode child = json.get(keyword);
    return child == null ? null : node(child, place.at(keyword));
  }

  private List<SchemaNode> list(JsonNode json, String keyword, SchemaPlace place) {
    JsonNode array = json.get(keyword);
    if (array == null) {
      return List.of();
    }
    List<SchemaNode> list = new ArrayList<>();
    array.forEach(
        item -> list.add(node(item, place.at(keyword).at(Integer.toString(list.size())))));
    return List.copyOf(list);
  }

  private Map<String, SchemaNode> map(JsonNode json, String keyword, SchemaPlace place) {
    JsonNode object = json.get(keyword);
    if (object == null) {
      return Map.of();
    }
    Map<String, SchemaNode> map = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      map.put(entry.getKey(), node(entry.getValue(), place.at(keyword).at(entry.getKey())));
    }
    return map;
  }

  private static Regex regex(String source, String keyword, SchemaPlace place) {
    try {
      return new Regex(source);
    } catch (PatternSyntaxException e) {
      throw place.refuse(
          keyword, "is not a usable ECMAScript regular expression: " + e.getDescription() + ".");
    }
  }

  private static List<String> names(JsonNode array) {
    List<String> names = new ArrayList<>();
    array.forEach(name -> names.add(name.asText()));
    return List.copyOf(names);
  }

  private static boolean hasAny(JsonNode json, Set<String> keywords) {
    for (String keyword : keywords) {
      if (json.has(keyword)) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable BigDecimal decimal(JsonNode json, String keyword) {
    return json.has(keyword) ? json.path(keyword).decimalValue() : null;
  }

  private static int count(JsonNode json, String keyword, int absent) {
    BigDecimal count = decimal(json, keyword);
    return count == null ? absent : count.min(MAX_COUNT).intValue();
  }
}
