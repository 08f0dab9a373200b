package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.schema.rewrite.Subschemas;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One schema of a document in the terms of draft 2020-12, with its {@code allOf} merged. Shapes
 * form a graph, which {@link Shapes} fills in as far as some tool needs it.
 */
final class Shape {
  /**
   * The way to a subschema.
   *
   * @param key the name of a property, a pattern, or the number of a list of alternatives
   */
  record Edge(String keyword, String key, SchemaUse use) {}

  /** The name of its component or property, for notes and {@code $defs}. */
  final String name;

  /** The document's schemas that a value must meet; none once they are read. */
  List<JsonNode> sources;

  /** The keywords without subschemas. Its arrays may be the document's, so it is never changed. */
  ObjectNode own = JsonNodeFactory.instance.objectNode();

  List<Edge> edges = List.of();
  Set<String> required = Set.of();
  String description = "";

  /** All of its properties in the document's order, if some are read-only and so have no edge. */
  Map<String, SchemaUse> withReadOnly = Map.of();

  Set<String> readOnly = Set.of();
  @Nullable ObjectNode xml;
  @Nullable JsonNode fallback;
  boolean nullable;

  /** Whether the document says that it takes more properties than it names. */
  boolean open;

  /** The bytes that it takes in a schema, without its subschemas; 0 until it is measured. */
  int size;

  Shape(String name, List<JsonNode> sources) {
    this.name = name;
    this.sources = sources;
  }

  Stream<Edge> under(String keyword) {
    return edges.stream().filter(edge -> edge.keyword.equals(keyword));
  }

  /** Returns a new map of the properties. */
  Map<String, SchemaUse> properties() {
    Map<String, SchemaUse> properties = new LinkedHashMap<>();
    under("properties").forEach(edge -> properties.put(edge.key, edge.use));
    return properties;
  }

  /** Returns a new map of the properties, with the read-only ones. */
  Map<String, SchemaUse> everyProperty() {
    Map<String, SchemaUse> properties = new LinkedHashMap<>(withReadOnly);
    properties.putAll(properties());
    return properties;
  }

  /** Returns the types that it states; none means any. */
  List<String> types() {
    return Subschemas.types(own);
  }

  boolean admits(String type) {
    return types().isEmpty() || types().contains(type);
  }

  /** Returns whether it has this type and no other, null aside. */
  boolean isOnly(String type) {
    return types().contains(type)
        && types().stream().allMatch(t -> t.equals(type) || t.equals("null"));
  }

  /** Returns whether the document wants bytes as Base64 text on the wire. */
  boolean isBase64() {
    String format = own.path("format").asText();
    return format.equals("byte")
        || format.startsWith("base64")
        || own.path("contentEncoding").asText().startsWith("base64");
  }

  boolean isBinary() {
    String media = own.path("contentMediaType").textValue();
    return own.path("format").asText().equals("binary")
        || own.path("contentEncoding").asText().equals("binary")
        || (media != null
            && !own.has("contentEncoding")
            && !isBase64()
            && (types().isEmpty() || Media.of(media) == Media.BINARY));
  }
}
