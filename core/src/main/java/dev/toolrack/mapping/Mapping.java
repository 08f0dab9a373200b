package dev.toolrack.mapping;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A mapper of either Jackson. Types are named by Jackson 2's {@link JavaType}. Thread-safe. */
public interface Mapping {
  /** The property that names the kind of a sealed type which has no {@code JsonTypeInfo}. */
  String KIND = "_type";

  /** Returns a function that binds a tree, or throws {@link Mismatch}. */
  Function<JsonNode, @Nullable Object> readerOf(JavaType type);

  /** Returns compact JSON, or throws an unchecked exception. */
  default String write(Object value) {
    return write(value, null, null);
  }

  /**
   * Like {@link #write(Object)}, with the value's generic type and a {@code JsonView}, if it has
   * them.
   */
  String write(Object value, @Nullable JavaType declared, @Nullable Class<?> view);

  /**
   * Says how the mapper reads a type that is no scalar or container.
   *
   * @throws IllegalArgumentException if it cannot read it
   */
  Layout layoutOf(JavaType type);

  /** Returns this mapping with a format for one type. */
  Mapping withFormat(Class<?> type, JsonFormat.Value format);

  /** Returns which Jackson this is. */
  Generation generation();
}
