package dev.toolrack;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds the usual record, of strings, numbers and booleans, in a fraction of Jackson's time.
 * Whatever is not plain, in the record or in a call, is left to Jackson, so the outcome is always
 * the same.
 */
final class PlainRecord<R extends Record> {
  private enum Kind {
    STRING,
    BOOLEAN,
    INT,
    LONG,
    DOUBLE
  }

  private static final Map<Class<?>, Kind> KINDS =
      Map.of(
          String.class,
          Kind.STRING,
          boolean.class,
          Kind.BOOLEAN,
          Boolean.class,
          Kind.BOOLEAN,
          int.class,
          Kind.INT,
          Integer.class,
          Kind.INT,
          long.class,
          Kind.LONG,
          Long.class,
          Kind.LONG,
          double.class,
          Kind.DOUBLE,
          Double.class,
          Kind.DOUBLE);

  private record Slot(String name, Kind kind, boolean primitive) {}

  private final Class<R> type;
  private final Slot[] slots;
  private final MethodHandle constructor;

  private PlainRecord(Class<R> type, Slot[] slots, MethodHandle constructor) {
    this.type = type;
    this.slots = slots;
    this.constructor = constructor;
  }

  /** Returns null unless the record is plain. */
  static <R extends Record> @Nullable PlainRecord<R> of(Class<R> type) {
    RecordComponent[] components = type.getRecordComponents();
    Constructor<?>[] constructors = type.getDeclaredConstructors();
    if (constructors.length > 1
        || type.getInterfaces().length > 0
        || !Stream.of(components).allMatch(component -> KINDS.containsKey(component.getType()))
        || Stream.<AnnotatedElement[]>of(
                new AnnotatedElement[] {type},
                constructors,
                constructors[0].getParameters(),
                type.getDeclaredFields(),
                type.getDeclaredMethods())
            .flatMap(Stream::of)
            .anyMatch(PlainRecord::mayChangeBinding)
        || !constructors[0].trySetAccessible()) {
      return null;
    }
    Slot[] slots =
        Stream.of(components)
            .map(
                c ->
                    new Slot(
                        c.getName(),
                        Objects.requireNonNull(KINDS.get(c.getType())),
                        c.getType().isPrimitive()))
            .toArray(Slot[]::new);
    try {
      MethodHandle create = MethodHandles.lookup().unreflectConstructor(constructors[0]);
      return new PlainRecord<>(
          type,
          slots,
          create
              .asSpreader(Object[].class, slots.length)
              .asType(MethodType.methodType(Object.class, Object[].class)));
    } catch (IllegalAccessException e) {
      return null;
    }
  }

  private static boolean mayChangeBinding(AnnotatedElement element) {
    return Stream.of(element.getAnnotations())
        .anyMatch(
            a ->
                !(a instanceof JsonPropertyDescription
                    || a instanceof JsonClassDescription
                    || a.annotationType().getSimpleName().equals("Nullable")));
  }

  /** Returns null if a value does not plainly fit, or the constructor refuses it. */
  @Nullable R bind(JsonNode arguments) {
    @Nullable Object[] values = new Object[slots.length];
    for (int i = 0; i < slots.length; i++) {
      JsonNode given = arguments.get(slots[i].name);
      boolean absent = given == null || given.isNull();
      values[i] = absent ? null : convert(given, slots[i].kind);
      if (values[i] == null && (!absent || slots[i].primitive)) {
        return null;
      }
    }
    try {
      return type.cast((Object) constructor.invokeExact(values));
    } catch (Throwable refusal) {
      return null;
    }
  }

  private static @Nullable Object convert(JsonNode value, Kind kind) {
    return switch (kind) {
      case STRING -> value.textValue();
      case BOOLEAN -> value.isBoolean() ? Boolean.valueOf(value.booleanValue()) : null;
      case INT -> value.isInt() ? Integer.valueOf(value.intValue()) : null;
      case LONG -> value.isInt() || value.isLong() ? Long.valueOf(value.longValue()) : null;
      case DOUBLE -> {
        double number = value.isNumber() ? value.doubleValue() : Double.NaN;
        yield Double.isFinite(number) ? Double.valueOf(number) : null;
      }
    };
  }
}
