package dev.toolrack.schema;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import com.github.victools.jsonschema.module.jackson.JacksonModule;
import com.github.victools.jsonschema.module.jackson.JacksonOption;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives from a record the schema of the JSON that Jackson binds to it. */
public final class RecordSchema {
  private static final Set<String> WRITTEN_AS_STRINGS =
      Set.of(
          "java.net.URL",
          "java.nio.file.Path",
          "java.time.Year",
          "java.time.YearMonth",
          "java.util.Currency",
          "java.util.Locale");

  private RecordSchema() {}

  /**
   * Returns a new schema.
   *
   * @param bound whether values are bound to the record, where null and absence are the same. The
   *     schema then says so with a default, which lets a model API make it strict.
   */
  public static JsonNode of(Class<? extends Record> type, boolean bound) {
    SchemaGeneratorConfigBuilder config =
        new SchemaGeneratorConfigBuilder(SchemaVersion.DRAFT_2020_12, OptionPreset.PLAIN_JSON)
            .with(new JacksonModule(JacksonOption.INLINE_TRANSFORMED_SUBTYPES))
            .with(
                Option.FORBIDDEN_ADDITIONAL_PROPERTIES_BY_DEFAULT,
                Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES)
            .without(Option.SCHEMA_VERSION_INDICATOR);
    config
        .forTypesInGeneral()
        .withPropertySorter((unusedFirst, unusedSecond) -> 0)
        .withCustomDefinitionProvider((resolved, context) -> special(resolved.getErasedType()));
    config
        .forFields()
        .withRequiredCheck(field -> !isNullable(field) && stated(field) == null)
        .withNullableCheck(field -> !field.isFakeContainerItemScope() && isNullable(field))
        .withDefaultResolver(field -> defaultValue(field, bound));
    return Json.tree(new SchemaGenerator(config.build()).generateSchema(type));
  }

  /** The types for which Jackson's JSON is not what their fields suggest. */
  private static @Nullable CustomDefinition special(Class<?> type) {
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    if (type == byte[].class) {
      schema.put("type", "string").put("contentEncoding", "base64");
    } else if (type.isEnum()) {
      JsonNode values = Json.tree(type.getEnumConstants());
      if (values.valueStream().allMatch(JsonNode::isTextual)) {
        schema.put("type", "string");
      }
      schema.set("enum", values);
    } else if (type == byte.class || type == Byte.class) {
      schema.put("type", "integer").put("minimum", Byte.MIN_VALUE).put("maximum", Byte.MAX_VALUE);
    } else if (type == ObjectNode.class || type == ArrayNode.class) {
      schema.put("type", type == ObjectNode.class ? "object" : "array");
    } else if (WRITTEN_AS_STRINGS.contains(type.getName())) {
      schema.put("type", "string");
    } else if (type == OptionalInt.class || type == OptionalLong.class) {
      schema.put("type", "integer");
    } else if (type == OptionalDouble.class) {
      schema.put("type", "number");
    } else if (type != JsonNode.class && type != Object.class) {
      return null;
    }
    return new CustomDefinition(
        schema, CustomDefinition.DefinitionType.INLINE, CustomDefinition.AttributeInclusion.NO);
  }

  /** Takes an annotation named Nullable from any library. */
  private static boolean isNullable(FieldScope field) {
    java.lang.reflect.Field raw = field.getRawMember();
    return List.of(Optional.class, OptionalInt.class, OptionalLong.class, OptionalDouble.class)
            .contains(raw.getType())
        || Stream.of(raw.getAnnotations(), raw.getAnnotatedType().getAnnotations())
            .flatMap(Stream::of)
            .anyMatch(annotation -> annotation.annotationType().getSimpleName().equals("Nullable"));
  }

  private static @Nullable String stated(FieldScope field) {
    JsonProperty property = field.getAnnotation(JsonProperty.class);
    return property == null || property.defaultValue().isEmpty() ? null : property.defaultValue();
  }

  /** A default is JSON text, except that a value which JSON holds as a string needs no quotes. */
  private static @Nullable Object defaultValue(FieldScope field, boolean bound) {
    if (field.isFakeContainerItemScope()) {
      return null;
    }
    String text = stated(field);
    if (text == null) {
      // A tree would bind null to a NullNode.
      boolean isTree = JsonNode.class.isAssignableFrom(field.getType().getErasedType());
      return bound && !isTree && isNullable(field) ? NullNode.instance : null;
    }
    if (field.getType().getErasedType() == String.class) {
      return text;
    }
    try {
      return Json.parse(text);
    } catch (JsonException notJson) {
      return text;
    }
  }
}
