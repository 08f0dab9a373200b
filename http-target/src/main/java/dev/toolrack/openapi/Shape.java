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

  boolean isBinary() {
    String media = own.path("contentMediaType").textValue();
    return own.path("format").asText().equals("binary")
        || own.path("contentEncoding").asText().equals("binary")
        || (media != null
            && !own.has("contentEncoding")
            && (types().isEmpty() || Media.of(media) == Media.BINARY));
  }
}
