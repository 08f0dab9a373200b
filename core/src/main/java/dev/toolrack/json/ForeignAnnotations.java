package dev.toolrack.json;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.util.ClassUtil;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Refuses to write a class whose JSON an annotation of Jackson 3 is meant to change. Jackson 2
 * would pass over it in silence, and show a value that it masks.
 */
final class ForeignAnnotations extends BeanSerializerModifier {
  private static final Set<String> IGNORED =
      Set.of(
          "tools.jackson.databind.annotation.JsonSerialize",
          "tools.jackson.databind.annotation.JsonNaming");

  private ForeignAnnotations() {}

  static SimpleModule module() {
    return new SimpleModule("toolrack-foreign-annotations")
        .setSerializerModifier(new ForeignAnnotations());
  }

  @Override
  public JsonSerializer<?> modifySerializer(
      SerializationConfig config, BeanDescription bean, JsonSerializer<?> serializer) {
    for (Class<?> type : ClassUtil.findRawSuperTypes(bean.getBeanClass(), Object.class, true)) {
      boolean ignored =
          Stream.<AnnotatedElement[]>of(
                  new AnnotatedElement[] {type},
                  type.getDeclaredFields(),
                  type.getDeclaredMethods())
              .flatMap(Stream::of)
              .flatMap(element -> Stream.of(element.getAnnotations()))
              .anyMatch(ForeignAnnotations::isIgnored);
      if (ignored) {
        throw new IllegalArgumentException(
            type.getName()
                + " has an annotation of Jackson 3, which would have no effect. Use that of com.fasterxml.jackson.databind, or write the JSON yourself and return ToolResult.json");
      }
    }
    return serializer;
  }

  /** An application's own annotation, such as one for masking, can stand for Jackson's. */
  private static boolean isIgnored(Annotation annotation) {
    return Stream.concat(
            Stream.of(annotation), Stream.of(annotation.annotationType().getAnnotations()))
        .anyMatch(found -> IGNORED.contains(found.annotationType().getName()));
  }
}
