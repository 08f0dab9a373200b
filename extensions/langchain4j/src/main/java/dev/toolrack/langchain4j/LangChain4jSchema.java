package dev.toolrack.langchain4j;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.toolrack.json.Json;
import dev.toolrack.schema.rewrite.PortableSchema;
import java.util.Map;

/** A tool's schema in LangChain4j's own types. */
record LangChain4jSchema(PortableSchema portable, JsonObjectSchema parameters) {
  static LangChain4jSchema of(String schema) {
    PortableSchema portable = new PortableSchema(schema);
    // LangChain4j reads a schema only as a part of a specification.
    String json = Json.write(Map.of("name", "any", "parameters", portable.selfContained()));
    return new LangChain4jSchema(portable, ToolSpecification.fromJson(json).parameters());
  }

  /** Not strict, since LangChain4j's strict mode passes over a schema that has rules it lacks. */
  ToolSpecification specification(String name, String description) {
    return ToolSpecification.builder()
        .name(name)
        .description(PortableSchema.describe(name, description))
        .parameters(parameters)
        .strict(false)
        .build();
  }
}
