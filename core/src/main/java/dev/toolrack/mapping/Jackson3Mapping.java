package dev.toolrack.mapping;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.util.JsonParserDelegate;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.cfg.MutableCoercionConfig;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.type.LogicalType;

/** A copy of a mapper of Jackson 3. Nothing loads this class unless a host has one. */
public final class Jackson3Mapping implements Mapping {
  private final ObjectMapper mapper;

  private Jackson3Mapping(ObjectMapper own) {
    this.mapper = own;
  }

  /** Leaves the host's mapper as it is. Unknown and absent properties are the schema's to judge. */
  public static Mapping of(ObjectMapper host) {
    return new Jackson3Mapping(
        host.rebuild()
            .addModule(Jackson3Rules.module())
            .withCoercionConfig(LogicalType.DateTime, Jackson3Mapping::refuseEmptyText)
            .withCoercionConfig(LogicalType.OtherScalar, Jackson3Mapping::refuseEmptyText)
            .disable(
                DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                DeserializationFeature.UNWRAP_ROOT_VALUE,
                DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(SerializationFeature.INDENT_OUTPUT)
            .build());
  }

  private static void refuseEmptyText(MutableCoercionConfig config) {
    config.setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail);
  }

  @Override
  public Function<JsonNode, @Nullable Object> readerOf(JavaType type) {
    ObjectReader reader = mapper.readerFor(Jackson3Layouts.toThree(mapper, type));
    return tree -> {
      try (JsonParser parser = finite(reader.createParser(tree.toString()))) {
        return reader.readValue(parser);
      } catch (InvalidDefinitionException e) {
        throw new IllegalStateException("the mapper cannot read " + type, e);
      } catch (JacksonException e) {
        throw mismatch(e);
      }
    };
  }

  private static Mismatch mismatch(JacksonException failure) {
    List<Object> path =
        failure.getPath().stream()
            .<Object>map(
                step -> step.getPropertyName() != null ? step.getPropertyName() : step.getIndex())
            .toList();
    return failure instanceof InputCoercionException overflow
        ? new Mismatch(path, overflow.getTargetType(), true, null)
        : new Mismatch(
            path,
            failure instanceof MismatchedInputException input ? input.getTargetType() : null,
            false,
            failure.getCause());
  }

  static JsonParser finite(JsonParser parser) {
    return new JsonParserDelegate(parser) {
      @Override
      public float getFloatValue() {
        return (float) checked(delegate.getFloatValue(), float.class);
      }

      @Override
      public double getDoubleValue() {
        return checked(delegate.getDoubleValue(), double.class);
      }

      private double checked(double value, Class<?> type) {
        if (Double.isInfinite(value)) {
          throw new InputCoercionException(this, "out of range", currentToken(), type);
        }
        return value;
      }
    };
  }

  @Override
  public String write(Object value, @Nullable JavaType declared, @Nullable Class<?> view) {
    ObjectWriter writer = view == null ? mapper.writer() : mapper.writerWithView(view);
    return (declared == null ? writer : writer.forType(Jackson3Layouts.toThree(mapper, declared)))
        .writeValueAsString(value);
  }

  @Override
  public Layout layoutOf(JavaType type) {
    try {
      return Jackson3Layouts.of(mapper, type);
    } catch (JacksonException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    }
  }

  @Override
  public Mapping withFormat(Class<?> type, JsonFormat.Value format) {
    return new Jackson3Mapping(
        mapper.rebuild().withConfigOverride(type, own -> own.setFormat(format)).build());
  }

  @Override
  public Generation generation() {
    return Generation.THREE;
  }
}
