package dev.toolrack.schema.derive;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.mapping.Layout;
import dev.toolrack.mapping.Mapping;
import java.lang.reflect.Modifier;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Finds the classes that a polymorphic type can be, and the property that tells each apart. */
final class Variants {
  private Variants() {}

  /** Returns none for a type that is not polymorphic. */
  static Map<Class<?>, ObjectNode> of(JavaType type, Layout layout) {
    Map<Class<?>, ObjectNode> variants = new LinkedHashMap<>();
    JsonTypeInfo tag = layout.tag();
    if (tag != null && tag.use() != JsonTypeInfo.Id.NONE) {
      layout
          .subtypes()
          .forEach(
              (subtype, name) -> {
                if (!Modifier.isAbstract(subtype.getModifiers())
                    && type.getRawClass().isAssignableFrom(subtype)) {
                  variants.put(subtype, tagOf(subtype, name, tag, type));
                }
              });
      if (variants.isEmpty()) {
        throw TypeSchemas.refuse(type, "has no subtypes. List them in @JsonSubTypes");
      }
    } else if (layout.kind() == Layout.Kind.ABSTRACT && type.getRawClass().isSealed()) {
      Layout.kindsOf(type.getRawClass())
          .forEach((name, subtype) -> variants.put(subtype, tag(Mapping.KIND, name)));
    }
    return variants;
  }

  private static ObjectNode tagOf(
      Class<?> subtype, Optional<String> name, JsonTypeInfo tag, JavaType base) {
    if (tag.use() == JsonTypeInfo.Id.DEDUCTION) {
      return JsonNodeFactory.instance.objectNode();
    }
    if (!EnumSet.of(JsonTypeInfo.Id.NAME, JsonTypeInfo.Id.SIMPLE_NAME).contains(tag.use())
        || !EnumSet.of(JsonTypeInfo.As.PROPERTY, JsonTypeInfo.As.EXISTING_PROPERTY)
            .contains(tag.include())) {
      throw TypeSchemas.refuse(
          base,
          "does not tell its subtypes apart by a name in a property. Change its @JsonTypeInfo");
    }
    String unqualified = subtype.getName().substring(subtype.getName().lastIndexOf('.') + 1);
    return tag(
        tag.property().isEmpty() ? tag.use().getDefaultPropertyName() : tag.property(),
        name.orElse(tag.use() == JsonTypeInfo.Id.NAME ? unqualified : subtype.getSimpleName()));
  }

  private static ObjectNode tag(String property, String name) {
    ObjectNode properties = JsonNodeFactory.instance.objectNode();
    properties.putObject(property).put("type", "string").put("const", name);
    return properties;
  }
}
