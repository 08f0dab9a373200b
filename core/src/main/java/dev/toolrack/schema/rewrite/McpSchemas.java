package dev.toolrack.schema.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Rewrites schemas for {@code tools/list}, where one that a client cannot take fails them all. */
public final class McpSchemas {
  private static final String DRAFT = "https://json-schema.org/draft/2020-12/schema";

  private McpSchemas() {}

  /** Returns a new tree of the portable form, which names its draft if the author did. */
  public static JsonNode input(JsonNode written, PortableSchema portable) {
    ObjectNode listed = portable.tree().deepCopy();
    if (HeaderMarks.problem(written).isPresent() || HeaderMarks.problem(listed).isPresent()) {
      HeaderMarks.remove(listed); // Only a stored tool can have such marks.
    }
    return DRAFT.equals(written.path("$schema").asText()) ? listed.put("$schema", DRAFT) : listed;
  }

  /**
   * Returns a schema that every result still meets. Clients compile it, most of them as draft 7,
   * where {@code items} is also about the items that {@code prefixItems} describes.
   */
  public static JsonNode output(JsonNode written) {
    Normalizer normal = new Normalizer(written);
    ObjectNode definitions = Subschemas.object();
    normal
        .definitions
        .properties()
        .forEach(one -> definitions.set(one.getKey(), withOpenTuples(one.getValue())));
    ObjectNode root = Subschemas.copy(withOpenTuples(normal.root)).put("type", "object");
    return Subschemas.withDefinitions(root, definitions);
  }

  private static JsonNode withOpenTuples(JsonNode schema) {
    if (!schema.isObject()) {
      return schema;
    }
    ObjectNode copy = Subschemas.map(schema, (keyword, child) -> withOpenTuples(child));
    if (copy.has("prefixItems")) {
      copy.putObject("items");
    }
    return copy;
  }
}
