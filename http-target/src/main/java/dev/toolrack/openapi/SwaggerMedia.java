package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.schema.rewrite.Subschemas;
import java.util.List;

/** Makes {@code content} of what one Swagger operation {@code consumes} and {@code produces}. */
record SwaggerMedia(Documents documents, JsonNode swagger, JsonNode operation) {
  ObjectNode consumed(JsonNode schema) {
    return content("consumes", schema, true);
  }

  ObjectNode produced(JsonNode schema) {
    return content("produces", schema, !schema.isMissingNode());
  }

  /** Returns this for an operation that consumes these types instead. */
  SwaggerMedia consuming(List<String> types) {
    ObjectNode changed = Subschemas.copy(operation);
    types.forEach(changed.putArray("consumes")::add);
    return new SwaggerMedia(documents, swagger, changed);
  }

  boolean consumes(Media kind) {
    return types("consumes").stream().anyMatch(type -> Media.of(type) == kind);
  }

  /** An operation's list replaces the document's, even if it is empty. */
  private List<String> types(String field) {
    return Subschemas.texts((operation.has(field) ? operation : swagger).path(field)).stream()
        .filter(type -> type.contains("/"))
        .map(String::strip)
        .toList();
  }

  private ObjectNode content(String field, JsonNode schema, boolean hasBody) {
    List<String> types = types(field);
    if (isFile(schema)) {
      // One list covers all of an operation's bodies, and its JSON is meant for the others.
      boolean own = operation.has(field);
      List<String> raw =
          types.stream()
              .filter(type -> own ? Media.of(type) != Media.JSON : Media.of(type) == Media.BINARY)
              .toList();
      types = raw.isEmpty() ? List.of("application/octet-stream") : raw;
    } else if (types.isEmpty() && hasBody) {
      types = List.of("application/json");
    }
    ObjectNode content = JsonNodeFactory.instance.objectNode();
    for (String type : types) {
      ObjectNode media = content.putObject(type);
      if (!schema.isMissingNode()) {
        media.set("schema", schema);
      }
    }
    return content;
  }

  boolean isFile(JsonNode stated) {
    JsonNode schema;
    try {
      schema = documents.resolve(stated);
    } catch (UnusableException | DefinitionException e) {
      return false; // the importer reports it, if a tool needs that schema
    }
    String format = schema.path("format").asText();
    return schema.path("type").asText().equals("file")
        || format.equals("binary")
        || format.equals("file");
  }
}
