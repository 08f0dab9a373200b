package dev.toolrack.providers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.InputSchema;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What each API documents that it refuses, checked on the JSON that is sent. */
final class Rules {
  private static final List<String> STRICT_KEYWORDS =
      List.of(
          "type",
          "description",
          "properties",
          "required",
          "additionalProperties",
          "items",
          "enum",
          "anyOf",
          "$ref",
          "$defs",
          "format",
          "pattern",
          "minItems");
  private static final List<String> OPENAI_ONLY =
      List.of(
          "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "maxItems");

  private final Provider provider;
  private int properties;
  private int enumValues;
  private int optional;
  private int unions;

  private Rules(Provider provider) {
    this.provider = provider;
  }

  /** Checks one request's tools, and returns the function in each. */
  static List<JsonNode> check(Provider provider, List<String> definitions) {
    List<JsonNode> functions =
        definitions.stream()
            .map(Json::parse)
            .flatMap(
                item ->
                    switch (provider) {
                      case ANTHROPIC, OPENAI_RESPONSES -> Stream.of(item);
                      case OPENAI_CHAT -> Stream.of(item.path("function"));
                      case GEMINI -> item.path("functionDeclarations").valueStream();
                      case BEDROCK -> Stream.of(item.path("toolSpec"));
                    })
            .toList();
    Rules rules = new Rules(provider);
    functions.forEach(rules::function);
    if (provider == Provider.ANTHROPIC || provider == Provider.BEDROCK) {
      assertThat(functions)
          .filteredOn(function -> function.path("strict").asBoolean())
          .hasSizeLessThanOrEqualTo(20);
      assertThat(rules.optional).isLessThanOrEqualTo(24);
      assertThat(rules.unions).isLessThanOrEqualTo(16);
    }
    return functions;
  }

  static JsonNode schemaOf(JsonNode function) {
    return Stream.of("/input_schema", "/parameters", "/parametersJsonSchema", "/inputSchema/json")
        .map(function::at)
        .filter(JsonNode::isObject)
        .findFirst()
        .orElseThrow();
  }

  private void function(JsonNode function) {
    String name = function.path("name").asText();
    JsonNode schema = schemaOf(function);
    assertThat(name).matches("[A-Za-z_][A-Za-z0-9_-]{0,63}");
    assertThat(function.path("description").asText()).as(name).isNotBlank();
    assertThat(schema.path("type").asText()).as(name).isEqualTo("object");
    assertThat(schema.fieldNames())
        .toIterable()
        .as(name)
        .doesNotContain("oneOf", "anyOf", "allOf", "not", "enum", "$ref", "$schema");
    assertThat(schema.path("properties").fieldNames())
        .toIterable()
        .as(name)
        .allMatch(key -> key.matches("[A-Za-z_][A-Za-z0-9_]{0,63}"));
    // It must be draft 2020-12, with references that resolve.
    InputSchema.fromJson(schema);
    if (function.path("strict").asBoolean()) {
      properties = 0;
      enumValues = 0;
      strict(name, schema, 0);
      schema.path("$defs").forEach(definition -> strict(name, definition, 0));
      assertThat(properties).as(name).isLessThanOrEqualTo(5_000);
      assertThat(enumValues).as(name).isLessThanOrEqualTo(1_000);
    }
  }

  private void strict(String name, JsonNode schema, int level) {
    boolean openAi = provider != Provider.ANTHROPIC && provider != Provider.BEDROCK;
    assertThat(provider == Provider.BEDROCK && schema.has("pattern")).as(name).isFalse();
    List<String> keywords = schema.propertyStream().map(Map.Entry::getKey).toList();
    assertThat(keywords)
        .as(name)
        .allMatch(key -> STRICT_KEYWORDS.contains(key) || (openAi && OPENAI_ONLY.contains(key)));
    assertThat(level).as(name).isLessThanOrEqualTo(10);
    if (schema.has("$ref")) {
      assertThat(keywords).as(name).hasSize(1);
      assertThat(openAi).as(name + " is recursive").isTrue();
    } else if (schema.has("anyOf")) {
      unions++;
      assertThat(keywords).as(name).isSubsetOf("anyOf", "description");
      schema.path("anyOf").forEach(branch -> strict(name, branch, level));
    } else if (schema.path("type").asText().equals("object")) {
      assertThat(schema.path("additionalProperties").toString()).as(name).isEqualTo("false");
      int notRequired = schema.path("properties").size() - schema.path("required").size();
      assertThat(openAi ? notRequired : 0).as(name).isZero();
      optional += notRequired;
      properties += schema.path("properties").size();
      schema.path("properties").forEach(property -> strict(name, property, level + 1));
    } else if (schema.path("type").asText().equals("array")) {
      assertThat(openAi || schema.path("minItems").asInt() <= 1).as(name).isTrue();
      strict(name, schema.path("items"), level + 1);
    } else {
      assertThat(schema.path("type").asText())
          .as(name)
          .isIn("string", "integer", "number", "boolean", "null");
      enumValues += schema.path("enum").size();
    }
  }
}
