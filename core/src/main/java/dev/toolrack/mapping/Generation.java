package dev.toolrack.mapping;

import com.fasterxml.jackson.databind.util.ClassUtil;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A major version of Jackson. Each passes over the other's annotations in silence, and would show a
 * value that one of them masks.
 */
public enum Generation {
  TWO("com.fasterxml.jackson.databind.", "Jackson 2"),
  THREE("tools.jackson.databind.", "Jackson 3");

  private final String prefix;
  private final String label;

  Generation(String prefix, String label) {
    this.prefix = prefix;
    this.label = label;
  }

  private Generation other() {
    return this == TWO ? THREE : TWO;
  }

  /** Returns why this Jackson would write a class other than its author meant. */
  public Optional<String> objectionToWriting(Class<?> type) {
    return objection(elementsOf(type), "JsonSerialize");
  }

  /** Returns why this Jackson would read a class other than its author meant. */
  public Optional<String> objectionToReading(Class<?> type) {
    return type.getName().startsWith(other().prefix)
        ? Optional.of("is a class of " + other().label + advice())
        : objection(elementsOf(type), "JsonDeserialize");
  }

  private Optional<String> objection(Stream<AnnotatedElement> elements, String annotation) {
    return elements.anyMatch(
            element -> isLost(element, annotation) || isLost(element, "JsonNaming"))
        ? Optional.of(
            "has an annotation of " + other().label + ", which would have no effect" + advice())
        : Optional.empty();
  }

  private String advice() {
    return ". Give the rack a Binder with a mapper of "
        + other().label
        + ", or use that of "
        + prefix.substring(0, prefix.length() - 1);
  }

  /** A library may have both, for hosts of either kind. */
  private boolean isLost(AnnotatedElement element, String annotation) {
    return other().isOn(element, annotation) && !isOn(element, annotation);
  }

  /** An application's own annotation, such as one for masking, can stand for Jackson's. */
  private boolean isOn(AnnotatedElement element, String annotation) {
    return Stream.of(element.getAnnotations())
        .flatMap(
            own -> Stream.concat(Stream.of(own), Stream.of(own.annotationType().getAnnotations())))
        .map(Annotation::annotationType)
        .anyMatch(type -> type.getName().equals(prefix + "annotation." + annotation));
  }

  private static Stream<AnnotatedElement> elementsOf(Class<?> type) {
    return ClassUtil.findRawSuperTypes(type, Object.class, true).stream()
        .flatMap(
            own ->
                Stream.<AnnotatedElement[]>of(
                    new AnnotatedElement[] {own},
                    own.getDeclaredFields(),
                    own.getDeclaredMethods()))
        .flatMap(Stream::of);
  }

  void checkWritable(Class<?> type) {
    objectionToWriting(type)
        .ifPresent(
            problem -> {
              throw new IllegalArgumentException(
                  type.getName()
                      + " "
                      + problem
                      + ". With a Binder, call ToolCall.resultOf in place of ToolResult.of");
            });
  }
}
