package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.toolrack.schema.rewrite.KeywordTable;
import dev.toolrack.schema.rewrite.Subschemas;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a document's schemas into a graph, each once. Whatever it changes, it only loosens. */
final class Shapes {
  private static final Set<String> ANNOTATIONS =
      Stream.concat(
              KeywordTable.ANNOTATIONS.stream(),
              Stream.of("summary", "nullable", "example", "externalDocs", "xml"))
          .collect(Collectors.toUnmodifiableSet());

  private final Documents documents;
  private final Consumer<String> note;
  private final Keywords keywords;
  private final Subtypes subtypes;
  private final IdentityHashMap<JsonNode, Integer> ids = new IdentityHashMap<>();
  private final Map<List<Integer>, Shape> known = new HashMap<>();
  private final SchemaUse any = new SchemaUse(new Shape("any", List.of()));

  Shapes(Documents documents, Consumer<String> note) {
    this.documents = documents;
    this.note = note;
    this.keywords = new Keywords(note);
    this.subtypes = new Subtypes(documents, this);
  }

  void dropped(String keyword, Shape shape) {
    keywords.dropped(keyword, shape.name);
  }

  SchemaUse any() {
    return any;
  }

  SchemaUse string(String description) {
    return made("string", "string", List.of()).describedAs(description);
  }

  /** Returns a read-only field as it is offered: with its type, and without its costly rules. */
  SchemaUse readOnly(SchemaUse use) {
    List<String> types = expanded(use.shape()).types();
    boolean plain =
        types.size() == 1 && !types.contains("array") && !use.nullable() && !use.shape().nullable;
    return (plain ? made("field", types.get(0), List.of()) : any)
        .describedAs("Read-only. Give its present value only if the API needs it back.");
  }

  SchemaUse arrayOf(SchemaUse item) {
    return made("list", "array", List.of(new Shape.Edge("items", "", item)));
  }

  SchemaUse anyOf(String name, List<SchemaUse> uses) {
    List<Shape.Edge> edges =
        uses.stream().distinct().map(use -> new Shape.Edge("anyOf", "0", use)).toList();
    return edges.size() == 1 ? uses.get(0) : made(name, null, edges);
  }

  private static SchemaUse made(String name, @Nullable String type, List<Shape.Edge> edges) {
    Shape shape = new Shape(name, List.of());
    if (type != null) {
      shape.own.put("type", type);
    }
    shape.edges = edges;
    return new SchemaUse(shape);
  }

  /** Returns a schema as it is used in one place, looking through what only refers to another. */
  SchemaUse use(JsonNode schema, String name) {
    JsonNode node = schema;
    String label = name;
    String description = "";
    JsonNode fallback = null;
    boolean nullable = false;
    JsonNode xml = null;
    Set<String> followed = new HashSet<>();
    while (isAlias(node)) {
      description =
          description.isEmpty() ? node.path("description").asText("").strip() : description;
      fallback = fallback == null ? node.get("default") : fallback;
      nullable |= node.path("nullable").asBoolean();
      xml = xml == null ? node.get("xml") : xml;
      String ref = Documents.referenceIn(node);
      if (ref == null) {
        node = node.path("allOf").path(0);
      } else if (followed.add(ref)) {
        label = nameIn(ref);
        node = target(ref);
      } else {
        throw Documents.loop(ref);
      }
    }
    return new SchemaUse(
        node.isMissingNode() ? any.shape() : shape(List.of(node), label),
        description,
        fallback,
        nullable,
        xml);
  }

  /** Returns the schema that values meet if they meet all of these. */
  SchemaUse use(List<JsonNode> schemas, String name) {
    return schemas.size() == 1 ? use(schemas.get(0), name) : new SchemaUse(shape(schemas, name));
  }

  static String nameIn(String ref) {
    return ref.substring(ref.lastIndexOf('/') + 1);
  }

  private Shape shape(List<JsonNode> sources, String name) {
    List<Integer> key = new ArrayList<>(sources.size());
    for (JsonNode source : sources) {
      key.add(ids.computeIfAbsent(source, s -> ids.size()));
    }
    return known.computeIfAbsent(key, k -> new Shape(name, sources));
  }

  /** OpenAPI 3.0 ignores what stands beside a reference, but its authors mean the annotations. */
  private boolean isAlias(JsonNode node) {
    String only = Documents.referenceIn(node) != null ? "$ref" : "allOf";
    if (only.equals("$ref") ? documents.isVersion30() : node.path("allOf").size() != 1) {
      return only.equals("$ref");
    }
    return node.properties().stream()
        .map(Map.Entry::getKey)
        .allMatch(key -> key.equals(only) || ANNOTATIONS.contains(key) || key.startsWith("x-"));
  }

  /** A schema that cannot be reached costs its rules, and not the operation. */
  JsonNode target(String ref) {
    try {
      return documents.target(ref);
    } catch (UnusableException e) {
      note.accept(e.getMessage() + ", so any value is taken there");
      return MissingNode.getInstance();
    }
  }

  /** Returns the shape, with its own keywords and the way to its subschemas filled in. */
  Shape expanded(Shape shape) {
    if (!shape.sources.isEmpty()) {
      new ShapeReader(this, keywords, subtypes, shape, partsOf(shape.sources)).fill();
      shape.sources = List.of();
    }
    return shape;
  }

  /** Returns these schemas and all that they take in through references and {@code allOf}. */
  List<JsonNode> partsOf(List<JsonNode> schemas) {
    return Subschemas.conjuncts(
        schemas, Subschemas.Order.AS_WRITTEN, this::targetOf, this::inForce);
  }

  private @Nullable JsonNode targetOf(JsonNode schema) {
    String ref = Documents.referenceIn(schema);
    return ref == null ? null : target(ref);
  }

  private JsonNode inForce(JsonNode schema) {
    return documents.isVersion30() && Documents.referenceIn(schema) != null
        ? Subschemas.copy(schema).retain(ANNOTATIONS)
        : schema;
  }

  /** Returns the default, if there is one that says something and meets its schema. */
  @Nullable JsonNode validDefault(SchemaUse use) {
    Shape shape = expanded(use.shape());
    JsonNode fallback = use.fallback() != null ? use.fallback() : shape.fallback;
    return fallback == null || keywords.describeDefault(shape, fallback).isEmpty()
        ? null
        : fallback;
  }

  /** Returns the description, with the default: in the schema, the rack would send it. */
  String description(SchemaUse use) {
    Shape shape = expanded(use.shape());
    String text = use.description().isEmpty() ? shape.description : use.description();
    JsonNode fallback = use.fallback() != null ? use.fallback() : shape.fallback;
    return fallback == null
        ? text
        : SchemaUse.sentences(text, keywords.describeDefault(shape, fallback));
  }
}
