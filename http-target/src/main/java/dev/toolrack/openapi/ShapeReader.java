package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Nodes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Fills in one shape from the schemas that its values must all meet.
 *
 * <p>{@code oneOf} becomes {@code anyOf}. Real documents are full of alternatives that overlap, and
 * loosening one makes more of them do so, which {@code oneOf} would answer by refusing a valid
 * call.
 */
record ShapeReader(
    Shapes shapes, Keywords keywords, Subtypes subtypes, Shape shape, List<JsonNode> parts) {
  void fill() {
    List<Shape.Edge> edges = new ArrayList<>();
    ObjectNode own = keywords.merge(parts, shape.name);
    Set<String> required = new LinkedHashSet<>();
    for (JsonNode part : parts) {
      required.addAll(keywords.required(part, shape.name));
      shape.nullable |= part.path("nullable").asBoolean();
      shape.fallback = shape.fallback == null ? part.get("default") : shape.fallback;
      shape.description =
          shape.description.isEmpty()
              ? part.path("description").asText("").strip()
              : shape.description;
    }
    mergeXml();
    Map<String, List<JsonNode>> declared = named("properties");
    Map<String, SchemaUse> properties = new LinkedHashMap<>();
    Set<String> readOnly = new LinkedHashSet<>();
    declared.forEach(
        (name, schemas) -> {
          properties.put(name, shapes.use(schemas, name));
          if (shapes.partsOf(schemas).stream()
              .anyMatch(part -> part.path("readOnly").asBoolean())) {
            readOnly.add(name);
          }
        });
    boolean hasSubtypes = subtypes.addFields(parts, declared, properties, readOnly);
    properties.forEach(
        (name, use) -> {
          if (!readOnly.contains(name)) {
            edges.add(new Shape.Edge("properties", name, use));
          }
        });
    if (!readOnly.isEmpty()) {
      required.removeAll(readOnly);
      shape.readOnly = readOnly;
      shape.withReadOnly = properties;
    }
    boolean hasAlternatives = addAlternatives(edges);
    addOtherProperties(own, edges, hasAlternatives);
    shape.open |= hasSubtypes && !own.has("additionalProperties");
    addItems(edges);
    shape.own = own;
    shape.required = required;
    shape.edges = List.copyOf(edges);
  }

  /**
   * A later part refines an earlier one, and the schema itself, which is first, has the last word.
   */
  private void mergeXml() {
    for (int i = 1; i <= parts.size(); i++) {
      if (parts.get(i % parts.size()).get("xml") instanceof ObjectNode xml) {
        shape.xml =
            shape.xml == null ? xml : xml.objectNode().<ObjectNode>setAll(shape.xml).setAll(xml);
      }
    }
  }

  private Map<String, List<JsonNode>> named(String keyword) {
    Map<String, List<JsonNode>> named = new LinkedHashMap<>();
    for (JsonNode part : parts) {
      part.path(keyword)
          .properties()
          .forEach(
              e -> named.computeIfAbsent(e.getKey(), k -> new ArrayList<>(1)).add(e.getValue()));
    }
    return named;
  }

  private List<JsonNode> all(String keyword) {
    List<JsonNode> values = new ArrayList<>();
    for (JsonNode part : parts) {
      if (part.has(keyword)) {
        values.add(part.get(keyword));
      }
    }
    return values;
  }

  private void addOtherProperties(ObjectNode own, List<Shape.Edge> edges, boolean hasAlternatives) {
    Map<String, List<JsonNode>> patterned = named("patternProperties");
    if (!patterned.keySet().stream().allMatch(pattern -> keywords.isPattern(pattern, shape.name))) {
      shape.open = true;
      return;
    }
    patterned.forEach(
        (pattern, schemas) ->
            edges.add(
                new Shape.Edge("patternProperties", pattern, shapes.use(schemas, shape.name))));
    List<JsonNode> others = all("additionalProperties");
    if (others.isEmpty() && !hasAlternatives && !own.has("if") && !own.has("dependentSchemas")) {
      others.addAll(all("unevaluatedProperties"));
    }
    // A part that could not be read may have named more properties.
    boolean allKnown = parts.stream().noneMatch(JsonNode::isMissingNode);
    if (!allKnown) {
      shape.open = true;
    } else if (others.contains(BooleanNode.FALSE)) {
      own.put("additionalProperties", false);
    } else {
      // A discriminator without alternatives says that values are of subtypes, with more fields.
      shape.open = !others.isEmpty() || (!hasAlternatives && parts.get(0).has("discriminator"));
      others.removeIf(JsonNode::isEmpty);
      if (!others.isEmpty()) {
        edges.add(new Shape.Edge("additionalProperties", "", shapes.use(others, shape.name)));
      }
    }
  }

  private void addItems(List<Shape.Edge> edges) {
    JsonNode tuple =
        parts.stream().filter(part -> part.path("prefixItems").isArray()).findFirst().orElse(null);
    List<JsonNode> items = all("items");
    if (tuple != null) {
      tuple
          .path("prefixItems")
          .forEach(
              item -> edges.add(new Shape.Edge("prefixItems", "", shapes.use(item, shape.name))));
    }
    if (items.removeIf(JsonNode::isArray)) {
      keywords.dropped("items", shape.name);
    }
    if (!items.isEmpty()) {
      edges.add(new Shape.Edge("items", "", shapes.use(items, shape.name)));
    }
  }

  private boolean addAlternatives(List<Shape.Edge> edges) {
    int lists = 0;
    for (JsonNode part : parts) {
      for (String keyword : List.of("oneOf", "anyOf")) {
        JsonNode branches = part.path(keyword);
        if (branches.isArray()
            && !branches.isEmpty()
            && Nodes.values(branches).noneMatch(this::isAmongParts)) {
          String key = Integer.toString(lists++);
          branches.forEach(
              branch ->
                  edges.add(
                      new Shape.Edge(
                          "anyOf", key, alternative(branch, part.path("discriminator")))));
        }
      }
    }
    return lists > 0;
  }

  /** A subtype takes in its parent, whose list of subtypes it meets by being one. */
  private boolean isAmongParts(JsonNode branch) {
    String ref = Documents.referenceIn(branch);
    JsonNode target = ref == null ? null : shapes.target(ref);
    return target != null && target.isObject() && parts.contains(target);
  }

  /**
   * Adds the values that the mapping gives a branch. Without a mapping the schema's name is only a
   * hint, because many APIs use other values, or no such property at all.
   */
  private SchemaUse alternative(JsonNode branch, JsonNode discriminator) {
    String property = discriminator.path("propertyName").textValue();
    String ref = Documents.referenceIn(branch);
    if (property == null || ref == null) {
      return shapes.use(branch, shape.name);
    }
    String name = Shapes.nameIn(ref);
    List<String> values =
        discriminator.path("mapping").properties().stream()
            .filter(entry -> Shapes.nameIn(entry.getValue().asText()).equals(name))
            .map(Map.Entry::getKey)
            .toList();
    List<JsonNode> parts = shapes.partsOf(List.of(branch));
    List<JsonNode> own =
        shapes.partsOf(parts.stream().map(part -> part.path("properties").path(property)).toList());
    boolean listsItsOwn = own.stream().anyMatch(part -> part.has("enum") || part.has("const"));
    boolean choosesFurther =
        parts.stream()
            .anyMatch(
                part -> (part.has("oneOf") || part.has("anyOf")) && !this.parts.contains(part));
    boolean listsUnmapped =
        own.stream()
            .flatMap(
                part ->
                    Stream.concat(
                        Nodes.values(part.path("enum")), Stream.ofNullable(part.get("const"))))
            .anyMatch(value -> !discriminator.path("mapping").has(value.asText()));
    if (discriminator.has("defaultMapping")
        || listsUnmapped
        || (values.isEmpty() && (listsItsOwn || choosesFurther))) {
      return shapes.use(branch, name);
    }
    // Only a component's name is a value without a mapping.
    if (values.isEmpty() && !ref.contains("/components/schemas/")) {
      shapes.dropped("discriminator", shape);
      return shapes.use(branch, name);
    }
    ObjectNode selector = JsonNodeFactory.instance.objectNode();
    ObjectNode selecting = selector.putObject("properties").putObject(property);
    selecting.put("description", "Tells the server which alternative this is.");
    if (discriminator.path("mapping").isEmpty()) {
      selecting.put("example", name);
    } else {
      (values.isEmpty() ? List.of(name) : values).forEach(selecting.putArray("enum")::add);
    }
    return shapes.use(List.of(branch, selector), name);
  }
}
