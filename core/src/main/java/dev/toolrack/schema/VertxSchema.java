package dev.toolrack.schema;

import static java.util.Objects.requireNonNull;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.json.schema.JsonSchema;
import io.vertx.json.schema.SchemaRepository;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the private schema that Vert.x evaluates, in a form that steps around its faults.
 *
 * <ul>
 *   <li>Annotations and unknown keywords are left out: it asserts {@code format}, and throws on
 *       some formats and keywords.
 *   <li>{@code enum}, {@code const}, {@code multipleOf}, {@code pattern} and {@code uniqueItems}
 *       become a private {@code format}, which {@link VertxCheck} decides exactly.
 *   <li>Each subschema for the same value gets an {@code allOf} entry of its own, since Vert.x
 *       otherwise shows it the properties that its neighbours evaluated.
 *   <li>Every subschema is wrapped beforehand, since Vert.x otherwise does so during validation,
 *       writing to a map that other threads are reading.
 * </ul>
 */
final class VertxSchema {
  static final String BASE = "https://schema.invalid/";

  private final SchemaRepository repository;
  private final List<SchemaNode> nodes;
  private final Map<SchemaNode, JsonObject> bodies = new HashMap<>();
  private final Map<SchemaNode, Integer> indexes = new HashMap<>();
  private final Map<SchemaNode, JsonSchema> schemas = new HashMap<>();
  private final boolean tracksEvaluation;

  private VertxSchema(List<SchemaNode> nodes, SchemaRepository repository) {
    this.repository = repository;
    this.nodes = nodes;
    this.tracksEvaluation =
        nodes.stream()
            .map(node -> node.unusual)
            .anyMatch(
                u ->
                    u != null
                        && (u.unevaluatedProperties() != null || u.unevaluatedItems() != null));
  }

  /** Returns a schema for each node. Their private format is the node's index in the list. */
  static Map<SchemaNode, JsonSchema> write(List<SchemaNode> nodes, SchemaRepository repository) {
    VertxSchema writer = new VertxSchema(nodes, repository);
    writer.declare();
    nodes.forEach(writer::fill);
    return writer.schemas;
  }

  /**
   * Registers reference targets while they are still empty. Vert.x would otherwise write its own
   * keys into every object below them, where they collide with the author's property names.
   */
  private void declare() {
    Set<SchemaNode> targets = new HashSet<>();
    nodes.stream()
        .filter(node -> node.source.has("$ref"))
        .forEach(node -> targets.add(node.all.get(0)));
    for (SchemaNode node : nodes) {
      JsonObject body = new JsonObject();
      JsonSchema schema = JsonSchema.of(body);
      if (targets.contains(node)) {
        repository.dereference(BASE + indexes.size(), schema);
        body.clear();
      }
      indexes.put(node, indexes.size());
      bodies.put(node, body);
      schemas.put(node, schema);
    }
  }

  private void fill(SchemaNode node) {
    JsonObject body = requireNonNull(bodies.get(node));
    body.put("format", String.valueOf(indexes.get(node)));
    if (node.types != Types.ANY) {
      body.put("type", new JsonArray(Types.names(node.types)));
    }
    if (node.numbers != null) {
      // As BigDecimals, or Vert.x compares doubles.
      put(body, "minimum", node.numbers.minimum());
      put(body, "maximum", node.numbers.maximum());
      put(body, "exclusiveMinimum", node.numbers.exclusiveMinimum());
      put(body, "exclusiveMaximum", node.numbers.exclusiveMaximum());
    }
    if (node.strings != null) {
      body.put("minLength", node.strings.minLength()).put("maxLength", node.strings.maxLength());
    }
    if (node.items != null) {
      body.put("minItems", node.items.min()).put("maxItems", node.items.max());
      body.put("prefixItems", array(node.items.prefix()));
      put(body, "items", of(node.items.rest()));
    }
    if (node.members != null) {
      members(node.members, body);
    }
    JsonArray inPlace = array(node.all);
    if (node.source.has("$ref")) {
      inPlace.set(0, only("$ref", BASE + indexes.get(node.all.get(0))));
    }
    if (!node.anyOf.isEmpty()) {
      inPlace.add(only("anyOf", array(node.anyOf)));
    }
    if (!node.oneOf.isEmpty()) {
      inPlace.add(only("oneOf", array(node.oneOf)));
    }
    if (node.unusual != null) {
      unusual(node.unusual, body, inPlace);
    }
    if (!inPlace.isEmpty()) {
      body.put("allOf", inPlace);
    }
  }

  private void members(SchemaNode.Members rules, JsonObject body) {
    JsonObject declared = new JsonObject();
    rules.declared().forEach((name, node) -> declared.put(name, of(node)));
    JsonObject patterned = new JsonObject();
    for (SchemaNode.Patterned entry : rules.patterned()) {
      // Two patterns may translate alike, and each needs a key of its own.
      patterned.put(
          entry.name().translation() + "(?:){" + patterned.size() + "}", of(entry.value()));
    }
    body.put("properties", declared)
        .put("patternProperties", patterned)
        .put("required", new JsonArray(rules.required()))
        .put("minProperties", rules.min())
        .put("maxProperties", rules.max());
    put(body, "additionalProperties", of(rules.additional()));
  }

  private void unusual(SchemaNode.Unusual rules, JsonObject body, JsonArray inPlace) {
    put(body, "not", of(rules.not()));
    put(body, "propertyNames", of(rules.propertyNames()));
    put(body, "unevaluatedProperties", of(rules.unevaluatedProperties()));
    put(body, "unevaluatedItems", of(rules.unevaluatedItems()));
    if (rules.contains() != null) {
      // Given maxContains alone, Vert.x forgets that one match is needed.
      body.put("contains", of(rules.contains()))
          .put("minContains", rules.minContains())
          .put("maxContains", rules.maxContains());
    }
    JsonObject dependentRequired = new JsonObject();
    rules
        .dependentRequired()
        .forEach((name, names) -> dependentRequired.put(name, new JsonArray(names)));
    body.put("dependentRequired", dependentRequired);
    rules
        .dependentSchemas()
        .forEach(
            (name, node) ->
                inPlace.add(only("dependentSchemas", new JsonObject().put(name, of(node)))));
    if (rules.condition() != null) {
      inPlace.add(conditional(rules.condition(), rules));
    }
  }

  private JsonSchema conditional(SchemaNode condition, SchemaNode.Unusual rules) {
    JsonSchema test = requireNonNull(of(condition));
    JsonSchema then = of(rules.then());
    if (tracksEvaluation) {
      // Vert.x keeps what a failed "if" evaluated. So ask in a way that keeps nothing, and ask
      // again
      // on success.
      then =
          only("allOf", new JsonArray().add(test).add(then == null ? JsonSchema.of(true) : then));
      test = only("not", only("not", test));
    }
    JsonObject body = new JsonObject().put("if", test);
    put(body, "then", then);
    put(body, "else", of(rules.otherwise()));
    return JsonSchema.of(body);
  }

  private @Nullable JsonSchema of(@Nullable SchemaNode node) {
    return node == null ? null : schemas.get(node);
  }

  private JsonArray array(List<SchemaNode> list) {
    JsonArray array = new JsonArray();
    list.forEach(node -> array.add(of(node)));
    return array;
  }

  private static JsonSchema only(String keyword, Object value) {
    return JsonSchema.of(new JsonObject().put(keyword, value));
  }

  private static void put(JsonObject body, String keyword, @Nullable Object value) {
    if (value != null) {
      body.put(keyword, value);
    }
  }
}
