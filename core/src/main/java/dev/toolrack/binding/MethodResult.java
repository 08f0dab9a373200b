package dev.toolrack.binding;

import com.fasterxml.jackson.annotation.JsonView;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.toolrack.mapping.Mapping;
import dev.toolrack.mapping.Unusual;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a method's declaration says of how its result is written. */
final class MethodResult {
  private MethodResult() {}

  /** Returns null if the value alone says it all. */
  static @Nullable Function<Object, String> writerFor(Method method, Mapping mapping) {
    JavaType returned = TypeFactory.defaultInstance().constructType(method.getGenericReturnType());
    check(method, returned, mapping);
    JsonView views = method.getAnnotation(JsonView.class);
    if (views != null && views.value().length != 1) {
      throw MethodTool.refuse(method, "must name one class in @JsonView");
    }
    Class<?> view = views == null ? null : views.value()[0];
    JavaType declared = Awaiting.typeOfValue(returned);
    // A list does not know the type of its items, so they would lose the property that names
    // theirs.
    boolean typed = holdsTaggedItems(declared, mapping);
    return view == null && !typed
        ? null
        : value -> mapping.write(value, typed ? declared : null, view);
  }

  private static boolean holdsTaggedItems(JavaType type, Mapping mapping) {
    JavaType item =
        type.hasRawClass(Optional.class) ? type.containedTypeOrUnknown(0) : type.getContentType();
    try {
      return item != null
          && (holdsTaggedItems(item, mapping)
              || (!item.isFinal() && mapping.layoutOf(item).tag() != null));
    } catch (IllegalArgumentException onlyEverWritten) {
      return false;
    }
  }

  /** What would fail each call after the work is done is refused now. */
  private static void check(Method method, JavaType type, Mapping mapping) {
    Class<?> raw = type.getRawClass();
    String start = "returns a " + raw.getSimpleName() + ", which ";
    if (Awaiting.cannotAwait(raw)) {
      throw MethodTool.refuse(
          method,
          start + "Toolrack cannot wait for. Return its value, a CompletableFuture or a Publisher");
    }
    if (Unusual.of(raw) == Unusual.CARRIER) {
      throw MethodTool.refuse(
          method, start + "only carries a value. Return that value, or a ToolResult");
    }
    mapping
        .generation()
        .objectionToWriting(raw)
        .ifPresent(
            problem -> {
              throw MethodTool.refuse(method, start + problem);
            });
    type.getBindings().getTypeParameters().forEach(argument -> check(method, argument, mapping));
  }
}
