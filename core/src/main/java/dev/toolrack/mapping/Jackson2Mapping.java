package dev.toolrack.mapping;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A copy of a mapper of Jackson 2. */
public final class Jackson2Mapping implements Mapping {
  private final ObjectMapper mapper;

  private Jackson2Mapping(ObjectMapper own) {
    this.mapper = own;
  }

  /** Leaves the host's mapper as it is. */
  public static Mapping of(ObjectMapper host) {
    return new Jackson2Mapping(withRules(host.copy()));
  }

  /** Returns the mapping of a rack that was given none. */
  public static Mapping standard() {
    return new Jackson2Mapping(standardMapper(new JsonFactory()));
  }

  /** Returns a new mapper with Toolrack's own settings. */
  public static ObjectMapper standardMapper(JsonFactory factory) {
    return withRules(
        JsonMapper.builder(factory)
            .addModules(new Jdk8Module(), new JavaTimeModule())
            .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
            .build());
  }

  /**
   * Unknown properties are the schema's to judge. An empty text would pass it, and bind as null.
   */
  private static ObjectMapper withRules(ObjectMapper own) {
    for (LogicalType type : List.of(LogicalType.DateTime, LogicalType.OtherScalar)) {
      own.coercionConfigFor(type).setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail);
    }
    return own.registerModule(Jackson2Rules.module())
        .disable(
            DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
            DeserializationFeature.UNWRAP_ROOT_VALUE)
        .disable(SerializationFeature.INDENT_OUTPUT);
  }

  @Override
  public Function<JsonNode, @Nullable Object> readerOf(JavaType type) {
    ObjectReader reader = mapper.readerFor(own(type));
    return tree -> {
      try {
        return reader.readValue(finite(tree.traverse(mapper)));
      } catch (InvalidDefinitionException e) {
        throw new IllegalStateException("the mapper cannot read " + type, e);
      } catch (IOException e) {
        throw mismatch(e);
      }
    };
  }

  /** Modules such as that for {@code Optional} know only the types that their mapper has made. */
  private JavaType own(JavaType type) {
    TypeFactory types = mapper.getTypeFactory();
    if (type.isArrayType()) {
      return types.constructArrayType(own(type.getContentType()));
    }
    return type.getBindings().isEmpty()
        ? types.constructType(type.getRawClass())
        : types.constructParametricType(
            type.getRawClass(),
            type.getBindings().getTypeParameters().stream()
                .map(this::own)
                .toArray(JavaType[]::new));
  }

  private static Mismatch mismatch(IOException failure) {
    List<Object> path =
        failure instanceof JsonMappingException nested
            ? nested.getPath().stream()
                .<Object>map(
                    step -> step.getFieldName() != null ? step.getFieldName() : step.getIndex())
                .toList()
            : List.of();
    Throwable cause = failure instanceof JsonMappingException ? failure.getCause() : failure;
    return cause instanceof InputCoercionException overflow
        ? new Mismatch(path, overflow.getTargetType(), true, null)
        : new Mismatch(
            path,
            failure instanceof MismatchedInputException input ? input.getTargetType() : null,
            false,
            cause);
  }

  /** Returns a parser that refuses a number which a float or double would hold as infinity. */
  public static JsonParser finite(JsonParser parser) {
    return new JsonParserDelegate(parser) {
      @Override
      public float getFloatValue() throws IOException {
        return (float) checked(delegate.getFloatValue(), float.class);
      }

      @Override
      public double getDoubleValue() throws IOException {
        return checked(delegate.getDoubleValue(), double.class);
      }

      private double checked(double value, Class<?> type) throws InputCoercionException {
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
    try {
      return (declared == null ? writer : writer.forType(own(declared))).writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Layout layoutOf(JavaType type) {
    try {
      return Jackson2Layouts.of(mapper, own(type));
    } catch (JsonMappingException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    }
  }

  @Override
  public Mapping withFormat(Class<?> type, JsonFormat.Value format) {
    ObjectMapper copy = mapper.copy();
    copy.configOverride(type).setFormat(format);
    return new Jackson2Mapping(copy);
  }

  @Override
  public Generation generation() {
    return Generation.TWO;
  }
}
