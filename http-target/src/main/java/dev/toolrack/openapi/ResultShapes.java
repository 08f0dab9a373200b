package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Describes what each operation answers, as a TypeScript type of bounded length. */
final class ResultShapes {
  private final Documents documents;
  private final ResultTypes types;
  private final Map<ResultType, String> written = new HashMap<>();

  /** Schemas that are written out again in each operation still share one string. */
  private final Map<String, String> shared = new HashMap<>();

  ResultShapes(Documents documents) {
    this.documents = documents;
    this.types = new ResultTypes(documents);
  }

  /** Returns the shape of the first success that has a JSON schema, unless that says nothing. */
  Optional<String> of(Operation operation) {
    for (Map.Entry<String, JsonNode> response : operation.json().path("responses").properties()) {
      JsonNode schema = response.getKey().startsWith("2") ? schemaOf(response.getValue()) : null;
      if (schema != null) {
        ResultType type = types.of(schema);
        return type.equals(ResultType.UNKNOWN)
            ? Optional.empty()
            : Optional.of(written.computeIfAbsent(type, this::write));
      }
    }
    return Optional.empty();
  }

  private @Nullable JsonNode schemaOf(JsonNode response) {
    JsonNode content = documents.inlined(response).path("content");
    return Media.best(content)
        .filter(type -> Media.of(type) == Media.JSON || Media.of(type) == Media.ANY)
        .map(type -> documents.inlined(content.path(type)).get("schema"))
        .filter(schema -> !schema.path("format").asText().equals("binary"))
        .orElse(null);
  }

  private String write(ResultType type) {
    return shared.computeIfAbsent(ResultOutline.write(type, types), text -> text);
  }
}
