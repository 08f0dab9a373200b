package dev.toolrack.springai;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.schema.rewrite.FlatSchema;
import dev.toolrack.schema.rewrite.PortableSchema;

/**
 * A schema that each of Spring AI's models can carry, since a callback is not told which one asks.
 * The Gemini model reads it into Google's {@code Schema}, and Spring AI 2's Anthropic model keeps
 * only the root's properties and required names.
 *
 * @param notes the root's description, which must travel in the tool's
 */
record SpringAiSchema(PortableSchema portable, String json, String notes) {
  static SpringAiSchema of(String schema) {
    PortableSchema portable = new PortableSchema(schema);
    ObjectNode flat = FlatSchema.of(portable);
    String notes = flat.path("description").asText("");
    return new SpringAiSchema(portable, Json.write(flat.without("description")), notes);
  }

  String describe(String name, String description) {
    String text = PortableSchema.describe(name, description);
    return text.contains(notes) ? text : text + "\n" + notes;
  }
}
