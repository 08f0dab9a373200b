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
  private final Dialect dialect;
  private final boolean draft7;
  private final boolean assertsFormats;
  private final References references;
  private final IdentityHashMap<JsonNode, Node> parsed = new IdentityHashMap<>();
  private final List<Node> nodes = new ArrayList<>();
  private final Map<Node, Place> referring = new HashMap<>();
  private final Deque<Node> unresolved = new ArrayDeque<>();

  SchemaParser(JsonNode document, Dialect dialect, boolean assertsFormats) {
    this.assertsFormats = assertsFormats;
    this.document = document;
    this.dialect = dialect;
    this.draft7 = dialect == Dialect.DRAFT_7;
    this.references = new References(document);
  }

  /** Returns every node, the root first. */
  List<Node> parse() {
    node(document, Place.ROOT);
    for (Node node = unresolved.poll(); node != null; node = unresolved.poll()) {
      References.Located target =
          references.resolve(
              node.source.path("$ref").asText(), requireNonNull(referring.get(node)));
      if (target.schema().isObject() && !parsed.containsKey(target.schema())) {
        // It lies under a keyword that the metaschema did not look into.
        Metaschema.check(target.schema(), dialect, target.place());
      }
      List<Node> all = new ArrayList<>(node.all);
      all.add(0, node(target.schema(), target.place()));
      node.all = List.copyOf(all);
    }
    Set<Node> done = new HashSet<>();
    nodes.forEach(node -> settle(node, new LinkedHashSet<>(), done));
    return nodes;
  }

  /** Works out a node's admitted types, and refuses a loop that never moves into the value. */
  private void settle(Node node, Set<Node> path, Set<Node> done) {
    if (done.contains(node)) {
      return;
    }
    if (!path.add(node)) {
      Node culprit =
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
    for (Node other : node.all) {
      admitted &= other.admitted;
    }
    node.admitted = admitted & union(node.anyOf) & union(node.oneOf);
    path.remove(node);
    done.add(node);
  }

  private static int union(List<Node> branches) {
    int types = branches.isEmpty() ? Types.ANY : 0;
    for (Node branch : branches) {
      types |= branch.admitted;
    }
    return types;
  }

  private Node node(JsonNode json, Place place) {
    Node known = parsed.get(json);
    if (known != null) {
      return known;
    }
    Node node = new Node(json);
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

  private void identify(JsonNode json, Place place) {
    if (Dialect.of(json, dialect, place) != dialect) {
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

  private static Node.@Nullable Numbers numbers(JsonNode json) {
    if (!hasAny(json, NUMBER_KEYWORDS)) {
      return null;
    }
    return new Node.Numbers(
        decimal(json, "minimum"),
        decimal(json, "exclusiveMinimum"),
        decimal(json, "maximum"),
        decimal(json, "exclusiveMaximum"),
        decimal(json, "multipleOf"));
  }

  private Node.@Nullable Strings strings(JsonNode json, Place place) {
    Format format = assertsFormats ? Format.of(json) : null;
    if (format == null
        && !json.has("minLength")
        && !json.has("maxLength")
        && !json.has("pattern")) {
      return null;
    }
    String pattern = json.path("pattern").textValue();
    return new Node.Strings(
        count(json, "minLength", 0),
        count(json, "maxLength", Integer.MAX_VALUE),
        pattern == null ? null : regex(pattern, "pattern", place),
        format);
  }

  private Node.@Nullable Items items(JsonNode json, Place place) {
    boolean oldTuple = draft7 && json.path("items").isArray();
    List<Node> prefix =
        oldTuple
            ? list(json, "items", place)
            : draft7 ? List.of() : list(json, "prefixItems", place);
    Node rest = child(json, oldTuple ? "additionalItems" : "items", place);
    int min = count(json, "minItems", 0);
    int max = count(json, "maxItems", Integer.MAX_VALUE);
    boolean unique = json.path("uniqueItems").asBoolean();
    return prefix.isEmpty() && rest == null && min == 0 && max == Integer.MAX_VALUE && !unique
        ? null
        : new Node.Items(prefix, rest, min, max, unique);
  }

  private Node.@Nullable Members members(JsonNode json, Place place) {
    Map<String, Node> declared = map(json, "properties", place);
    List<Node.Patterned> patterned = new ArrayList<>();
    map(json, "patternProperties", place)
        .forEach(
            (name, value) ->
                patterned.add(new Node.Patterned(regex(name, "patternProperties", place), value)));
    Node additional = child(json, "additionalProperties", place);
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
        : new Node.Members(
            declared,
            List.copyOf(patterned),
            additional,
            required,
            min,
            max,
            new LinkedHashMap<>());
  }

  private Node.@Nullable Unusual unusual(JsonNode json, Place place) {
    Map<String, List<String>> dependentRequired = new LinkedHashMap<>();
    Map<String, Node> dependentSchemas = new LinkedHashMap<>();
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
    Node.Unusual unusual =
        new Node.Unusual(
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
    Node names = unusual.propertyNames();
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

  private @Nullable Node child(JsonNode json, String keyword, Place place) {
    JsonNode child = json.get(keyword);
    return child == null ? null : node(child, place.at(keyword));
  }

  private List<Node> list(JsonNode json, String keyword, Place place) {
    JsonNode array = json.get(keyword);
    if (array == null) {
      return List.of();
    }
    List<Node> list = new ArrayList<>();
    array.forEach(
        item -> list.add(node(item, place.at(keyword).at(Integer.toString(list.size())))));
    return List.copyOf(list);
  }

  private Map<String, Node> map(JsonNode json, String keyword, Place place) {
    JsonNode object = json.get(keyword);
    if (object == null) {
      return Map.of();
    }
    Map<String, Node> map = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      map.put(entry.getKey(), node(entry.getValue(), place.at(keyword).at(entry.getKey())));
    }
    return map;
  }

  private static Regex regex(String source, String keyword, Place place) {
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
