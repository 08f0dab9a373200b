package dev.toolrack.schema.derive;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The annotations on a property, a parameter or a type argument. Those of other libraries are read
 * by name, so that core needs none of them.
 *
 * @param type as it was declared, if that is known
 */
public record Marks(List<Annotation> all, @Nullable AnnotatedType type) {
  static final Marks NONE = new Marks(List.of(), null);

  /** Adds the type's own annotations, and unpacks those that are repeated. */
  public static Marks of(Stream<Annotation> declared, @Nullable AnnotatedType type) {
    return new Marks(
        Stream.concat(
                declared,
                Stream.ofNullable(type).map(AnnotatedType::getAnnotations).flatMap(Stream::of))
            .flatMap(
                mark ->
                    mark.annotationType().getSimpleName().equals("List")
                            && value(mark, "value") instanceof Annotation[] several
                        ? Stream.of(several)
                        : Stream.of(mark))
            .distinct()
            .toList(),
        type);
  }

  /** Returns those of the last type argument, such as a list's items or a map's values. */
  Marks ofContent() {
    // Jackson applies a format to what a container holds.
    Stream<Annotation> format = all.stream().filter(JsonFormat.class::isInstance);
    if (type instanceof AnnotatedParameterizedType generic) {
      AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
      return of(format, arguments[arguments.length - 1]);
    }
    return of(format, null);
  }

  /** Returns those of a map's keys. */
  Marks ofKey() {
    return type instanceof AnnotatedParameterizedType generic
            && generic.getAnnotatedActualTypeArguments().length == 2
        ? of(Stream.empty(), generic.getAnnotatedActualTypeArguments()[0])
        : NONE;
  }

  public <A extends Annotation> Optional<A> find(Class<A> wanted) {
    return all.stream().filter(wanted::isInstance).map(wanted::cast).findFirst();
  }

  Optional<Annotation> named(String name) {
    return all.stream().filter(mark -> mark.annotationType().getName().equals(name)).findFirst();
  }

  /** Takes an annotation of this name from any library. */
  public boolean has(String simpleName) {
    return all.stream().anyMatch(mark -> mark.annotationType().getSimpleName().equals(simpleName));
  }

  /** Returns an element's value, or null if this version of the annotation lacks it. */
  static @Nullable Object value(Annotation mark, String element) {
    try {
      return mark.annotationType().getMethod(element).invoke(mark);
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }

  /** Returns an element's value, unless it is the default. */
  static Optional<Object> stated(Annotation mark, String element) {
    Object usual =
        Stream.of(mark.annotationType().getMethods())
            .filter(method -> method.getName().equals(element))
            .findFirst()
            .map(Method::getDefaultValue)
            .orElse(null);
    return Optional.ofNullable(value(mark, element))
        .filter(value -> !Objects.deepEquals(value, usual));
  }
}
