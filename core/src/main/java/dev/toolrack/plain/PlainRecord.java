package dev.toolrack.plain;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record of strings, numbers and booleans, with nothing that changes how Jackson treats it. */
public final class PlainRecord {
  private enum Kind {
    STRING,
    BOOLEAN,
    INT,
    LONG,
    DOUBLE
  }

  private static final Map<Class<?>, Kind> KINDS =
      Map.of(
          String.class, Kind.STRING,
          boolean.class, Kind.BOOLEAN,
          Boolean.class, Kind.BOOLEAN,
          int.class, Kind.INT,
          Integer.class, Kind.INT,
          long.class, Kind.LONG,
          Long.class, Kind.LONG,
          double.class, Kind.DOUBLE,
          Double.class, Kind.DOUBLE);

  private static final ClassValue<Optional<PlainRecord>> TYPES =
      new ClassValue<>() {
        @Override
        protected Optional<PlainRecord> computeValue(Class<?> type) {
          try {
            return isPlain(type) ? Optional.of(new PlainRecord(type)) : Optional.empty();
          } catch (IllegalAccessException e) {
            return Optional.empty();
          }
        }
      };

  /**
   * One component.
   *
   * @param lead the JSON text before its value
   */
  record Component(String name, String lead, Kind kind, boolean primitive, MethodHandle accessor) {
    /** Returns the value, or the accessor's exception, which no plain value is. */
    @Nullable Object valueIn(Record record) {
      try {
        return (Object) accessor.invokeExact(record);
      } catch (Throwable failure) {
        return failure;
      }
    }
  }

  private final Component[] components;
  private final MethodHandle constructor;

  private PlainRecord(Class<?> type) throws IllegalAccessException {
    RecordComponent[] declared = type.getRecordComponents();
    components = new Component[declared.length];
    for (int i = 0; i < declared.length; i++) {
      Method accessor = declared[i].getAccessor();
      accessor.trySetAccessible();
      components[i] =
          new Component(
              accessor.getName(),
              (i == 0 ? "{\"" : ",\"") + accessor.getName() + "\":",
              requireNonNull(KINDS.get(accessor.getReturnType())),
              accessor.getReturnType().isPrimitive(),
              MethodHandles.lookup()
                  .unreflect(accessor)
                  .asType(methodType(Object.class, Record.class)));
    }
    Constructor<?> canonical = type.getDeclaredConstructors()[0];
    canonical.trySetAccessible();
    constructor =
        MethodHandles.lookup()
            .unreflectConstructor(canonical)
            .asSpreader(Object[].class, declared.length)
            .asType(methodType(Object.class, Object[].class));
  }

  /** Returns null unless the class is a plain record. */
  public static @Nullable PlainRecord of(Class<?> type) {
    return TYPES.get(type).orElse(null);
  }

  private static boolean isPlain(Class<?> type) {
    if (!type.isRecord() || type.getRecordComponents().length == 0) {
      return false;
    }
    Constructor<?>[] constructors = type.getDeclaredConstructors();
    Field[] fields = type.getDeclaredFields();
    Method[] methods = type.getDeclaredMethods();
    return constructors.length == 1
        && type.getInterfaces().length == 0
        && Stream.of(type.getRecordComponents()).allMatch(c -> KINDS.containsKey(c.getType()))
        && Stream.of(methods).noneMatch(PlainRecord::looksLikeABeansProperty)
        && Stream.<AnnotatedElement[]>of(
                new AnnotatedElement[] {type},
                constructors,
                constructors[0].getParameters(),
                fields,
                methods)
            .flatMap(Stream::of)
            .noneMatch(PlainRecord::mayChangeItsJson);
  }

  private static boolean looksLikeABeansProperty(Method method) {
    return Stream.of("get", "is", "set").anyMatch(method.getName()::startsWith);
  }

  private static boolean mayChangeItsJson(AnnotatedElement element) {
    return Stream.of(element.getAnnotations())
        .anyMatch(
            a ->
                !(a instanceof JsonPropertyDescription
                    || a instanceof JsonClassDescription
                    || a.annotationType().getSimpleName().equals("Nullable")));
  }

  Component[] components() {
    return components;
  }

  /**
   * Returns the record with an object's members, or null if one does not plainly fit.
   *
   * @throws InvocationTargetException if the constructor refuses them
   */
  public @Nullable Object bind(JsonNode object) throws InvocationTargetException {
    @Nullable Object[] values = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      JsonNode given = object.get(components[i].name);
      values[i] = given == null ? null : convert(given, components[i].kind);
      if (values[i] == null && (components[i].primitive || (given != null && !given.isNull()))) {
        return null;
      }
    }
    try {
      return (Object) constructor.invokeExact(values);
    } catch (Error e) {
      throw e;
    } catch (Throwable refusal) {
      throw new InvocationTargetException(refusal);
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
