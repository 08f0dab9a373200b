package dev.toolrack.mapping;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JavaType;
import java.lang.annotation.Annotation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a mapper reads a class.
 *
 * @param readAs the type whose JSON it is made from, if it has no properties of its own
 * @param open whether it takes properties of any name
 * @param subtypes by class, each with its name if it was given one
 */
public record Layout(
    Kind kind,
    @Nullable JavaType readAs,
    List<Property> properties,
    boolean open,
    @Nullable String description,
    @Nullable JsonTypeInfo tag,
    Map<Class<?>, Optional<String>> subtypes) {

  /** What the mapper has for it. */
  public enum Kind {
    PROPERTIES,
    ABSTRACT,
    /** A deserializer, which does not say what it takes. */
    CUSTOM,
    NO_CREATOR
  }

  /**
   * One property that binds.
   *
   * @param javaName that of its field
   * @param annotations those that the mapper sees, which include a mix-in's
   * @param required whether the mapper refuses its absence, as it does for Kotlin's without a
   *     default
   * @param custom whether it names a deserializer or a converter
   */
  public record Property(
      String name,
      String javaName,
      JavaType type,
      List<Annotation> annotations,
      boolean required,
      boolean custom) {}

  /** Returns the classes that a sealed type can be, by the names that tell them apart. */
  public static Map<String, Class<?>> kindsOf(Class<?> sealed) {
    Map<String, Class<?>> kinds = new LinkedHashMap<>();
    for (Class<?> permitted : sealed.getPermittedSubclasses()) {
      Map<String, Class<?>> own =
          permitted.isSealed() ? kindsOf(permitted) : Map.of(permitted.getSimpleName(), permitted);
      own.forEach(
          (name, type) -> {
            if (!kinds.computeIfAbsent(name, first -> type).equals(type)) {
              throw new IllegalArgumentException("two of its subtypes are called " + name);
            }
          });
    }
    return kinds;
  }
}
