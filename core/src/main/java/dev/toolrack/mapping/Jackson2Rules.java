package dev.toolrack.mapping;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.AbstractDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.module.SimpleSerializers;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What Toolrack adds to a mapper of Jackson 2: {@link Unusual} classes, and sealed types. */
final class Jackson2Rules {
  private Jackson2Rules() {}

  static SimpleModule module() {
    SimpleModule module = new SimpleModule("toolrack");
    module.setSerializers(new UnusualClasses());
    return module
        .setSerializerModifier(new LostAnnotations())
        .setDeserializerModifier(new SealedTypes());
  }

  private static final class UnusualClasses extends SimpleSerializers {
    @Override
    public @Nullable JsonSerializer<?> findSerializer(
        SerializationConfig config, JavaType type, BeanDescription bean) {
      Unusual unusual =
          type.isTypeOrSubTypeOf(JsonNode.class) ? null : Unusual.of(type.getRawClass());
      return unusual == null
          ? null
          : new JsonSerializer<Object>() {
            @Override
            public void serialize(Object value, JsonGenerator out, SerializerProvider provider)
                throws IOException {
              out.writeRawValue(unusual.jsonOf(value));
            }
          };
    }
  }

  private static final class LostAnnotations extends BeanSerializerModifier {
    @Override
    public JsonSerializer<?> modifySerializer(
        SerializationConfig config, BeanDescription bean, JsonSerializer<?> serializer) {
      Generation.TWO.checkWritable(bean.getBeanClass());
      return serializer;
    }
  }

  private static final class SealedTypes extends BeanDeserializerModifier {
    @Override
    public JsonDeserializer<?> modifyDeserializer(
        DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> deserializer) {
      return deserializer instanceof AbstractDeserializer
              && bean.getBeanClass().isSealed()
              && !bean.getClassAnnotations().has(JsonTypeInfo.class)
          ? new Sealed(bean.getBeanClass())
          : deserializer;
    }
  }

  static final class Sealed extends JsonDeserializer<Object> {
    private final Class<?> type;
    private final Map<String, Class<?>> kinds;

    Sealed(Class<?> type) {
      this.type = type;
      this.kinds = Layout.kindsOf(type);
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      try (TokenBuffer value = context.bufferAsCopyOfValue(parser)) {
        Class<?> kind =
            kinds.get(context.readTree(value.asParserOnFirstToken()).path(Mapping.KIND).asText());
        return kind == null
            ? context.reportInputMismatch(type, "no such kind")
            : context.readValue(Jackson2Mapping.finite(value.asParserOnFirstToken()), kind);
      }
    }
  }
}
