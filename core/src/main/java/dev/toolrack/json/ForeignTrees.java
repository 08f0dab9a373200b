package dev.toolrack.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.module.SimpleSerializers;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a tree of Jackson 3 or Gson as its JSON. As a bean it would be a list of its getters. */
final class ForeignTrees extends SimpleSerializers {
  private static final Set<String> ROOTS =
      Set.of("tools.jackson.databind.JsonNode", "com.google.gson.JsonElement");

  private ForeignTrees() {}

  static SimpleModule module() {
    SimpleModule module = new SimpleModule("toolrack-foreign-trees");
    module.setSerializers(new ForeignTrees());
    return module;
  }

  @Override
  public @Nullable JsonSerializer<?> findSerializer(
      SerializationConfig config, JavaType type, BeanDescription bean) {
    for (Class<?> c = type.getRawClass(); c != null; c = c.getSuperclass()) {
      if (ROOTS.contains(c.getName())) {
        return new JsonSerializer<Object>() {
          @Override
          public void serialize(Object tree, JsonGenerator out, SerializerProvider provider)
              throws IOException {
            Json.parse(tree.toString()).serialize(out, provider);
          }
        };
      }
    }
    return null;
  }
}
