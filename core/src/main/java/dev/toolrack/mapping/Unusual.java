package dev.toolrack.mapping;

import com.fasterxml.jackson.databind.util.ClassUtil;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A class that Jackson would write as the list of its getters, which is not what it stands for. */
public enum Unusual {
  /** Another library's JSON tree, whose {@code toString} is its JSON. */
  TREE,
  /** Stands for work whose value has yet to come. */
  LAZY,
  /** Carries a value, as a stream or an HTTP response does. */
  CARRIER,
  /** Spring Data's mark for a page that is the whole list. Its getters throw. */
  UNPAGED;

  private static final Set<String> TREES =
      Set.of(
          "tools.jackson.databind.JsonNode",
          "com.fasterxml.jackson.databind.JsonNode",
          "com.google.gson.JsonElement");

  private static final Set<String> LAZY_TYPES =
      Set.of(
          Future.class.getName(),
          CompletionStage.class.getName(),
          Flow.Publisher.class.getName(),
          "org.reactivestreams.Publisher",
          "io.smallrye.mutiny.Uni",
          "io.vertx.core.Future",
          "kotlinx.coroutines.Job",
          "kotlinx.coroutines.flow.Flow",
          "scala.concurrent.Future",
          "org.springframework.web.context.request.async.DeferredResult",
          "org.springframework.web.context.request.async.WebAsyncTask");

  private static final Set<String> CARRIERS =
      Set.of(
          "java.io.InputStream",
          "java.io.Reader",
          "org.springframework.http.HttpEntity",
          "jakarta.ws.rs.core.Response");

  /** Returns null for an ordinary class. */
  public static @Nullable Unusual of(Class<?> type) {
    if (type.isHidden() && type.isSynthetic()) {
      return LAZY; // A lambda.
    }
    for (Class<?> own : ClassUtil.findRawSuperTypes(type, Object.class, true)) {
      String name = own.getName();
      if (TREES.contains(name)) {
        return TREE;
      }
      if (CARRIERS.contains(name)) {
        return CARRIER;
      }
      if (LAZY_TYPES.contains(name) || name.startsWith("io.reactivex.")) {
        return LAZY;
      }
    }
    return type.getName().equals("org.springframework.data.domain.Unpaged") ? UNPAGED : null;
  }

  String jsonOf(Object value) {
    return switch (this) {
      case TREE -> value.toString();
      case UNPAGED -> "null";
      case CARRIER ->
          throw new IllegalArgumentException(
              value.getClass().getName() + " only carries a value. Return that value");
      case LAZY ->
          throw new IllegalArgumentException(
              value.getClass().getName()
                  + " stands for a value that has yet to come. Wait for that, and return it");
    };
  }
}
