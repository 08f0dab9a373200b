package dev.toolrack.mapping;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.deser.AbstractDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.module.SimpleSerializers;
import tools.jackson.databind.ser.ValueSerializerModifier;
import tools.jackson.databind.util.TokenBuffer;

/** {@link Jackson2Rules} for Jackson 3, which shares no class with it. */
final class Jackson3Rules {
  private Jackson3Rules() {}

  static SimpleModule module() {
    SimpleModule module = new SimpleModule("toolrack");
    module.setSerializers(new UnusualClasses());
    return module
        .setSerializerModifier(new LostAnnotations())
        .setDeserializerModifier(new SealedTypes());
  }

  private static final class UnusualClasses extends SimpleSerializers {
    @Override
    public @Nullable ValueSerializer<?> findSerializer(
        SerializationConfig config,
        JavaType type,
        BeanDescription.Supplier bean,
        JsonFormat.Value format) {
      Unusual unusual =
          type.isTypeOrSubTypeOf(JsonNode.class) ? null : Unusual.of(type.getRawClass());
      return unusual == null
          ? null
          : new ValueSerializer<Object>() {
            @Override
            public void serialize(Object value, JsonGenerator out, SerializationContext context) {
              out.writeRawValue(unusual.jsonOf(value));
            }
          };
    }
  }

  private static final class LostAnnotations extends ValueSerializerModifier {
    @Override
    public ValueSerializer<?> modifySerializer(
        SerializationConfig config, BeanDescription.Supplier bean, ValueSerializer<?> serializer) {
      Generation.THREE.checkWritable(bean.getBeanClass());
      return serializer;
    }
  }

  private static final class SealedTypes extends ValueDeserializerModifier {
    @Override
    public ValueDeserializer<?> modifyDeserializer(
        DeserializationConfig config,
        BeanDescription.Supplier bean,
        ValueDeserializer<?> deserializer) {
      return deserializer instanceof AbstractDeserializer
              && bean.getBeanClass().isSealed()
              && !bean.getClassAnnotations().has(JsonTypeInfo.class)
          ? new Sealed(bean.getBeanClass())
          : deserializer;
    }
  }

  static final class Sealed extends ValueDeserializer<Object> {
    private final Class<?> type;
    private final Map<String, Class<?>> kinds;

    Sealed(Class<?> type) {
      this.type = type;
      this.kinds = Layout.kindsOf(type);
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context) {
      try (TokenBuffer value = context.bufferAsCopyOfValue(parser)) {
        Class<?> kind =
            kinds.get(
                context
                    .readTree(value.asParserOnFirstToken(context))
                    .path(Mapping.KIND)
                    .asString(""));
        return kind == null
            ? context.reportInputMismatch(type, "no such kind")
            : context.readValue(Jackson3Mapping.finite(value.asParserOnFirstToken(context)), kind);
      }
    }
  }
}
