package dev.toolrack.schema;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record's component or a bean's property, as Jackson binds it. */
record Component(BeanPropertyDefinition property) {
  private static final Set<Class<?>> OPTIONALS =
      Set.of(Optional.class, OptionalInt.class, OptionalLong.class, OptionalDouble.class);

  <A extends Annotation> @Nullable A annotation(Class<A> type) {
    AnnotatedMember member = property.getPrimaryMember();
    return member == null ? null : member.getAnnotation(type);
  }

  boolean isRequired() {
    JsonProperty stated = annotation(JsonProperty.class);
    return (stated != null && stated.required()) || (!isNullable() && defaultValue() == null);
  }

  /** Takes an annotation named Nullable from any library. */
  boolean isNullable() {
    return OPTIONALS.contains(property.getRawPrimaryType())
        || Stream.ofNullable(property.getPrimaryMember())
            .flatMap(member -> Stream.of(member.getDeclaringClass().getDeclaredFields()))
            .filter(field -> field.getName().equals(property.getInternalName()))
            .flatMap(Component::annotations)
            .anyMatch(annotation -> annotation.annotationType().getSimpleName().equals("Nullable"));
  }

  private static Stream<Annotation> annotations(Field field) {
    return Stream.of(field.getAnnotations(), field.getAnnotatedType().getAnnotations())
        .flatMap(Stream::of);
  }

  /** A default is JSON text, except that a value which JSON holds as a string needs no quotes. */
  @Nullable JsonNode defaultValue() {
    String text = property.getMetadata().getDefaultValue();
    if (text == null) {
      return null;
    }
    try {
      return property.getRawPrimaryType() == String.class
          ? TextNode.valueOf(text)
          : Json.parse(text);
    } catch (JsonException notJson) {
      return TextNode.valueOf(text);
    }
  }
}
