package dev.toolrack.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import dev.toolrack.schema.rewrite.Subschemas;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes the part of the graph that one tool needs. A shape that is used twice goes into {@code
 * $defs}, which keeps a recursive schema finite and any other linear in size. Shapes are admitted
 * from the top down while the budget lasts, and the rest state only their type.
 */
final class SchemaWriter {
  private static final int MAX_DEPTH = 24;

  /** A shape without subschemas is repeated up to this size, rather than referred to. */
  private static final int SMALL = 256;

  /** Covers the keyword, a reference or a bare type, and the wrapping that makes it nullable. */
  private static final int BYTES_PER_EDGE = 64;

  private final Shapes shapes;
  private final Map<Shape, Integer> uses = new HashMap<>();
  private final Set<Shape> admitted = new HashSet<>();
  private final Map<Shape, String> defined = new HashMap<>();
  private final Set<String> definedNames = new HashSet<>();
  private final Deque<Shape> toDefine = new ArrayDeque<>();
  private long bytesLeft;

  SchemaWriter(Shapes shapes, List<Shape.Edge> arguments, int maxBytes) {
    this.shapes = shapes;
    this.bytesLeft = maxBytes - cost(arguments);
    List<Shape> level = reach(arguments);
    for (int depth = 0; depth < MAX_DEPTH && !level.isEmpty(); depth++) {
      List<Shape> next = new ArrayList<>();
      for (Shape shape : level) {
        long cost = size(shape) + cost(shape.edges);
        if (cost <= bytesLeft) {
          bytesLeft -= cost;
          admitted.add(shape);
          next.addAll(reach(shape.edges));
        }
      }
      level = next;
    }
  }

  /** Counts these uses, and returns the shapes that are met for the first time. */
  private List<Shape> reach(List<Shape.Edge> edges) {
    List<Shape> fresh = new ArrayList<>();
    for (Shape.Edge edge : edges) {
      Shape shape = edge.use().shape();
      if (!isSmall(shape) && uses.merge(shape, 1, Integer::sum) == 1) {
        fresh.add(shape);
      }
    }
    return fresh;
  }

  private long cost(List<Shape.Edge> edges) {
    long cost = 0;
    for (Shape.Edge edge : edges) {
      SchemaUse use = edge.use();
      boolean ownWords = !use.description().isEmpty() || use.fallback() != null;
      cost += 2L * bytes(edge.key()) + (ownWords ? bytes(shapes.description(use)) + 20 : 0);
      cost +=
          isSmall(use.shape())
              ? size(use.shape()) + 16
              : BYTES_PER_EDGE + 2L * use.shape().name.length();
    }
    return cost;
  }

  private boolean isSmall(Shape shape) {
    return shapes.expanded(shape).edges.isEmpty() && size(shape) <= SMALL;
  }

  private int size(Shape shape) {
    if (shape.size == 0) {
      shape.size = bytes(Json.write(leaf(shape))) + (shape.nullable ? 32 : 0);
    }
    return shape.size;
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }

  boolean isLoosened() {
    return admitted.size() < uses.size();
  }

  ObjectNode write(SchemaUse use) {
    Shape shape = use.shape();
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    if (isSmall(shape) || (admitted.contains(shape) && uses.getOrDefault(shape, 0) == 1)) {
      schema = inFull(shape);
    } else if (admitted.contains(shape)) {
      schema.put("$ref", "#/$defs/" + define(shape));
    } else if (shape.own.has("type")) {
      schema.set("type", shape.own.get("type"));
      schema = shape.nullable ? orNull(schema) : schema;
    }
    schema = use.nullable() ? orNull(schema) : schema;
    boolean ownWords = !use.description().isEmpty() || use.fallback() != null;
    String description = ownWords ? shapes.description(use) : "";
    return description.isEmpty() ? schema : schema.put("description", description);
  }

  /** Adds the definitions that what was written refers to. */
  void addDefinitions(ObjectNode root) {
    for (Shape shape = toDefine.poll(); shape != null; shape = toDefine.poll()) {
      ObjectNode schema = inFull(shape);
      Set<String> endless = SchemaLoops.endlessRequirements(shape);
      if (!endless.isEmpty()) {
        shapes.dropped("required", shape);
        Nodes.removeIf(
            schema.withArrayProperty("required"), name -> endless.contains(name.asText()));
      }
      root.withObjectProperty("$defs").set(defined.get(shape), schema);
    }
  }

  private String define(Shape shape) {
    return defined.computeIfAbsent(
        shape,
        fresh -> {
          toDefine.add(fresh);
          return ImportedNames.unique(ImportedNames.legal(fresh.name), definedNames);
        });
  }

  private ObjectNode leaf(Shape shape) {
    ObjectNode schema = JsonNodeFactory.instance.objectNode().setAll(shape.own);
    String description = shapes.description(new SchemaUse(shape));
    if (!description.isEmpty()) {
      schema.put("description", description);
    }
    // An object that takes other properties takes these already.
    if (shape.own.has("additionalProperties")
        || shape.under("additionalProperties").findAny().isPresent()) {
      shape.readOnly.forEach(
          name ->
              schema
                  .withObjectProperty("properties")
                  .putObject(name)
                  .put("description", "Read-only."));
    }
    if (!shape.required.isEmpty()) {
      shape.required.forEach(schema.putArray("required")::add);
    }
    return schema;
  }

  private ObjectNode inFull(Shape shape) {
    ObjectNode schema = leaf(shape);
    for (Shape.Edge edge : shape.edges) {
      boolean loops = edge.keyword().equals("anyOf") && SchemaLoops.isOwnAlternative(shape, edge);
      if (loops) {
        shapes.dropped("alternative", shape);
      }
      ObjectNode child = write(loops ? shapes.any() : edge.use());
      if (edge.keyword().equals("anyOf")) {
        alternatives(schema, Integer.parseInt(edge.key())).add(child);
      } else {
        Subschemas.add(schema, edge.keyword(), edge.key(), child);
      }
    }
    return shape.nullable ? orNull(schema) : schema;
  }

  /** A schema has room for one list, so any further one goes into {@code allOf}. */
  private static ArrayNode alternatives(ObjectNode schema, int list) {
    if (list == 0) {
      return schema.withArrayProperty("anyOf");
    }
    ArrayNode all = schema.withArrayProperty("allOf");
    return (all.size() < list ? all.addObject() : (ObjectNode) all.get(list - 1))
        .withArrayProperty("anyOf");
  }

  private static ObjectNode orNull(ObjectNode schema) {
    if (Stream.of("$ref", "allOf", "not", "if").anyMatch(schema::has)) {
      ObjectNode either = schema.objectNode();
      either.putArray("anyOf").add(schema).addObject().put("type", "null");
      return either;
    }
    extend(schema, "type", TextNode.valueOf("null"));
    extend(schema, "enum", NullNode.instance);
    extend(schema, "anyOf", schema.objectNode().put("type", "null"));
    return schema;
  }

  /** Makes a new array, since the old one may be shared. */
  private static void extend(ObjectNode schema, String keyword, JsonNode item) {
    JsonNode value = schema.get(keyword);
    if (value != null) {
      List<JsonNode> items = value.isArray() ? Nodes.values(value).toList() : List.of(value);
      if (!items.contains(item)) {
        schema.putArray(keyword).addAll(items).add(item);
      }
    }
  }
}
