package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import dev.toolrack.openapi.ResultType.Member;
import dev.toolrack.openapi.ResultType.Members;
import dev.toolrack.schema.rewrite.Subschemas;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the schemas of responses as types, each once. {@link Shapes} would do far more work for
 * rules that a type does not show, and would write notes on schemas that no request uses.
 */
final class ResultTypes {
  private static final int MAX_DEPTH = 32;
  private static final int MAX_CHOICES = 8;
  private static final int MAX_CHOICES_LENGTH = 80;
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_$][A-Za-z0-9_$]*");
  private static final List<String> ALTERNATIVES = List.of("oneOf", "anyOf");
  private static final ResultType NULL = ResultType.plain("null");
  private static final ResultType OBJECT = ResultType.plain("object");
  private static final Map<String, ResultType> PLAIN =
      Map.of(
          "string", ResultType.plain("string"),
          "integer", ResultType.plain("number"),
          "number", ResultType.plain("number"),
          "boolean", ResultType.plain("boolean"),
          "null", NULL);

  private final Documents documents;
  private final IdentityHashMap<JsonNode, ResultType> known = new IdentityHashMap<>();
  private int depth;

  ResultTypes(Documents documents) {
    this.documents = documents;
  }

  ResultType of(JsonNode schema) {
    ResultType type = known.get(schema);
    if (type != null || !schema.isObject() || depth == MAX_DEPTH) {
      return type == null ? ResultType.UNKNOWN : type;
    }
    // An array or a union that holds itself finds this.
    known.put(schema, ResultType.UNKNOWN);
    depth++;
    JsonNode meant = aliased(schema);
    type = meant != null ? of(meant) : read(partsOf(schema));
    depth--;
    if (schema.path("nullable").booleanValue()) {
      type = ResultType.union(List.of(type, NULL));
    }
    known.put(schema, type);
    return type;
  }

  /** Returns the one schema that this one stands for, so that a loop is seen to be one. */
  private @Nullable JsonNode aliased(JsonNode schema) {
    if (schema.has("properties") || schema.has("oneOf") || schema.has("anyOf")) {
      return null;
    }
    JsonNode all = schema.path("allOf");
    return all.isEmpty()
        ? targetOf(schema)
        : all.size() == 1 && !schema.has("$ref") && !schema.has("required") ? all.path(0) : null;
  }

  private List<JsonNode> partsOf(JsonNode schema) {
    return schema.has("allOf") || schema.has("$ref")
        ? Subschemas.conjuncts(
            List.of(schema), Subschemas.Order.AS_WRITTEN, this::targetOf, part -> part)
        : List.of(schema);
  }

  /** A shape is only a hint, so a file that cannot be used costs nothing else. */
  private @Nullable JsonNode targetOf(JsonNode schema) {
    String ref = Documents.referenceIn(schema);
    try {
      return ref == null ? null : documents.target(ref);
    } catch (UnusableException | DefinitionException e) {
      return MissingNode.getInstance();
    }
  }

  private static JsonNode first(List<JsonNode> parts, String keyword) {
    for (JsonNode part : parts) {
      JsonNode value = part.get(keyword);
      if (value != null) {
        return value;
      }
    }
    return MissingNode.getInstance();
  }

  private ResultType read(List<JsonNode> parts) {
    List<String> names = Subschemas.texts(first(parts, "type"));
    ResultType choices = choices(parts, names);
    if (choices != null) {
      return choices;
    }
    boolean hasMembers = false;
    for (JsonNode part : parts) {
      hasMembers |= !part.path("properties").isEmpty();
    }
    List<ResultType> types = new ArrayList<>();
    if (!hasMembers) {
      alternatives(parts).forEach(branch -> types.add(of(branch)));
      if (!types.isEmpty() && (names.isEmpty() || !types.contains(ResultType.UNKNOWN))) {
        if (names.contains("null")) {
          types.add(NULL);
        }
        return ResultType.union(types);
      }
      types.clear();
    }
    hasMembers |= !first(parts, "additionalProperties").isEmpty();
    JsonNode items = first(parts, "items");
    if (names.isEmpty()) {
      names = hasMembers ? List.of("object") : items.isObject() ? List.of("array") : names;
    }
    for (String name : names) {
      types.add(
          switch (name) {
            case "object" -> hasMembers ? ResultType.objectOf(parts) : OBJECT;
            case "array" ->
                ResultType.arrayOf(
                    first(parts, "prefixItems").isEmpty() ? of(items) : ResultType.UNKNOWN);
            default -> PLAIN.getOrDefault(name, ResultType.UNKNOWN);
          });
    }
    return ResultType.union(types);
  }

  /** Returns a few short values as literals, since they tell a model what to compare with. */
  private static @Nullable ResultType choices(List<JsonNode> parts, List<String> types) {
    JsonNode only = first(parts, "const");
    JsonNode listed = first(parts, "enum");
    if (only.isMissingNode()
        && (!listed.isArray() || listed.isEmpty() || listed.size() > MAX_CHOICES)) {
      return null;
    }
    Set<String> literals = new LinkedHashSet<>();
    for (JsonNode value : only.isMissingNode() ? listed : List.of(only)) {
      // Where the values contradict the type, there is no telling which the server sends.
      if (value.isContainerNode()
          || (!value.isNull()
              && !types.isEmpty()
              && value.isTextual() != types.contains("string"))) {
        return null;
      }
      literals.add(Json.write(value));
    }
    ResultType type = ResultType.plain(literals.toArray(String[]::new));
    return type.brief().length() > MAX_CHOICES_LENGTH ? null : type;
  }

  /** A subtype takes in its parent's list of subtypes, and has already made that choice. */
  private List<JsonNode> alternatives(List<JsonNode> parts) {
    List<JsonNode> branches = new ArrayList<>();
    for (JsonNode part : parts) {
      for (String keyword : ALTERNATIVES) {
        JsonNode listed = part.path(keyword);
        if (listed.isArray()
            && (parts.size() == 1
                || Nodes.values(listed).noneMatch(branch -> isAmong(branch, parts)))) {
          listed.forEach(branches::add);
        }
      }
    }
    return branches;
  }

  private boolean isAmong(JsonNode branch, List<JsonNode> parts) {
    JsonNode target = targetOf(branch);
    return target != null && target.isObject() && parts.contains(target);
  }

  /** Fills in an object's members. Those that only some of its alternatives have are optional. */
  List<Member> membersOf(Members object) {
    if (object.list != null) {
      return object.list;
    }
    Map<String, ResultType> types = new LinkedHashMap<>();
    Set<String> required = new HashSet<>();
    for (JsonNode part : object.parts) {
      part.path("required").forEach(name -> required.add(name.asText()));
      // A part that names a property again usually narrows it.
      propertiesOf(part).forEach((name, type) -> types.merge(name, type, ResultTypes::narrower));
    }
    Map<String, List<ResultType>> ofBranches = new LinkedHashMap<>();
    for (JsonNode branch : alternatives(object.parts)) {
      for (JsonNode part : partsOf(branch)) {
        propertiesOf(part)
            .forEach(
                (name, type) -> ofBranches.computeIfAbsent(name, n -> new ArrayList<>()).add(type));
      }
    }
    ofBranches.forEach((name, all) -> types.putIfAbsent(name, ResultType.union(all)));
    List<Member> members = new ArrayList<>(types.size());
    types.forEach(
        (name, type) -> {
          String label = IDENTIFIER.matcher(name).matches() ? name : Json.write(name);
          members.add(new Member(required.contains(name) ? label : label + "?", type));
        });
    if (members.isEmpty()) {
      members.add(new Member("[key: string]", of(first(object.parts, "additionalProperties"))));
    }
    object.list = members;
    return members;
  }

  private static ResultType narrower(ResultType earlier, ResultType later) {
    boolean saysLess =
        later.equals(ResultType.UNKNOWN)
            || (later.brief().startsWith("unknown") && earlier.weight() > 0)
            || (PLAIN.containsValue(later) && earlier.brief().startsWith("\""))
            || (later.equals(OBJECT) && earlier.weight() > 0);
    return saysLess ? earlier : later;
  }

  private Map<String, ResultType> propertiesOf(JsonNode part) {
    Map<String, ResultType> types = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> property : part.path("properties").properties()) {
      if (!property.getValue().path("writeOnly").booleanValue()) {
        types.put(property.getKey(), of(property.getValue()));
      }
    }
    return types;
  }
}
