package dev.toolrack.schema.derive;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.mapping.Layout;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A property of a class, or a parameter of a method.
 *
 * @param custom whether it names a deserializer of its own
 */
public record Member(
    String name, String javaName, JavaType type, Marks marks, Absence absence, boolean custom) {
  private static final Set<Class<?>> OPTIONALS =
      Set.of(Optional.class, OptionalInt.class, OptionalLong.class, OptionalDouble.class);

  /** What the Java side does if the value is not sent. */
  public enum Absence {
    /** It gets null, as if that had been sent. */
    IS_NULL,
    /** It keeps a value that the class has given it, which may be null. */
    KEEPS_ITS_OWN,
    /** Kotlin knows that it has a default or takes null. */
    IS_FINE,
    IS_REFUSED
  }

  static Member of(Class<?> owner, Layout.Property property) {
    // A builder's methods lack the annotations that the built class has.
    Optional<Field> field =
        fieldsOf(owner).filter(own -> own.getName().equals(property.javaName())).findFirst();
    Marks marks =
        Marks.of(
            Stream.concat(
                property.annotations().stream(),
                field.stream().map(Field::getAnnotations).flatMap(Stream::of)),
            field.map(Field::getAnnotatedType).orElse(null));
    boolean kotlin =
        Marks.of(Stream.of(owner.getAnnotations()), null).named("kotlin.Metadata").isPresent();
    Absence absence =
        property.required()
            ? Absence.IS_REFUSED
            : kotlin ? Absence.IS_FINE : owner.isRecord() ? Absence.IS_NULL : Absence.KEEPS_ITS_OWN;
    return new Member(
        property.name(), property.javaName(), property.type(), marks, absence, property.custom());
  }

  /** Returns the instance fields of a class and its superclasses. */
  public static Stream<Field> fieldsOf(Class<?> owner) {
    return ClassUtil.findSuperClasses(owner, Object.class, true).stream()
        .flatMap(own -> Stream.of(own.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic());
  }

  boolean isRequired() {
    Swagger swagger = Swagger.of(marks);
    if (absence == Absence.IS_REFUSED || swagger.isRequired()) {
      return true;
    }
    return defaultText().isEmpty()
        && (Constraints.forbidNull(marks)
            || !(isNullable() || swagger.isOptional() || absence == Absence.IS_FINE));
  }

  /** A bean's own value must stay, but its {@code Optional} would be null. */
  boolean takesNullForAbsence() {
    return isNullable()
        && !isRequired()
        && (absence == Absence.IS_NULL || OPTIONALS.contains(type.getRawClass()));
  }

  boolean isNullable() {
    return !Constraints.forbidNull(marks)
        && (OPTIONALS.contains(type.getRawClass())
            || marks.has("Nullable")
            || Swagger.of(marks).isNullable());
  }

  Optional<String> description() {
    return marks.find(JsonPropertyDescription.class).map(JsonPropertyDescription::value);
  }

  Optional<String> defaultText() {
    return marks
        .find(JsonProperty.class)
        .map(JsonProperty::defaultValue)
        .filter(text -> !text.isEmpty())
        .or(Swagger.of(marks)::defaultValue);
  }

  /**
   * An annotation has JSON text, except that a value which JSON holds as a string needs no quotes.
   */
  static JsonNode valueOf(String text, ObjectNode schema) {
    try {
      JsonNode value = Json.parse(text);
      boolean isText = schema.path("type").asText().equals("string");
      return isText && !(value.isTextual() && (schema.has("enum") || schema.has("format")))
          ? TextNode.valueOf(text)
          : value;
    } catch (JsonException notJson) {
      return TextNode.valueOf(text);
    }
  }
}
