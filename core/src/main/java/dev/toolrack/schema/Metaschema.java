package dev.toolrack.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import io.vertx.json.schema.Validator;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;

/** The official metaschemas, read from Vert.x's jar and compiled like any other schema. */
final class Metaschema {
  private Metaschema() {}

  /** Refuses a schema that its draft does not allow. */
  static void check(JsonNode schema, SchemaDraft dialect, SchemaPlace place) {
    CompiledSchema metaschema = dialect == SchemaDraft.DRAFT_7 ? Draft7.SCHEMA : Draft2020.SCHEMA;
    List<Fault> faults = metaschema.validate(schema);
    if (!faults.isEmpty()) {
      throw new SchemaException(
          "is not a valid JSON Schema"
              + (place.parent() == null ? ": " : " at " + place + ": ")
              + faults.stream().map(Fault::toString).collect(Collectors.joining("; "))
              + ".");
    }
  }

  private static final class Draft7 {
    static final CompiledSchema SCHEMA =
        compile(Json.parse(read("draft-07/schema")), SchemaDraft.DRAFT_7);
  }

  private static final class Draft2020 {
    static final CompiledSchema SCHEMA = compile(merged(), SchemaDraft.DRAFT_2020_12);

    /**
     * Joins the seven vocabulary documents into one. With no extension in play, their dynamic
     * references all mean the root.
     */
    private static JsonNode merged() {
      ObjectNode root = (ObjectNode) local("schema");
      for (JsonNode vocabulary : root.remove("allOf")) {
        JsonNode part = local(vocabulary.path("$ref").asText());
        for (String section : List.of("properties", "$defs")) {
          ObjectNode into = root.withObjectProperty(section);
          part.path(section).properties().forEach(e -> into.set(e.getKey(), e.getValue()));
        }
      }
      return root.without("$vocabulary");
    }

    private static JsonNode local(String name) {
      return Json.parse(
          read("draft/2020-12/" + name)
              .replaceAll("\"\\$dynamicRef\":\\s*\"#meta\"", "\"\\$ref\":\"#\"")
              .replaceAll("\"meta/\\w+#", "\"#"));
    }
  }

  private static CompiledSchema compile(JsonNode metaschema, SchemaDraft dialect) {
    return new CompiledSchema(new SchemaParser(metaschema, dialect, false).parse());
  }

  private static String read(String name) {
    try (InputStream in = Validator.class.getResourceAsStream("/json-schema.org/" + name)) {
      return new String(
          requireNonNull(in, "Vert.x JSON Schema lacks " + name).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
