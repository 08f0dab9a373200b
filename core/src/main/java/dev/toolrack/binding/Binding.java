package dev.toolrack.binding;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.toolrack.Content;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolResult;
import dev.toolrack.mapping.Jackson2Mapping;
import dev.toolrack.mapping.Mapping;
import dev.toolrack.mapping.Mismatch;
import dev.toolrack.schema.SchemaException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How one rack turns arguments into Java values, and those into results. Thread-safe. */
public final class Binding {
  private final @Nullable Mapping hosts;
  private final @Nullable ArgumentRules validator;
  private final Map<Class<?>, Function<JsonNode, @Nullable Object>> readers =
      new ConcurrentHashMap<>();
  private @Nullable Mapping standard;
  private @Nullable ArgumentRules defaultValidator;

  /**
   * Takes what the host has given. Loading a mapper is slow, so the standard one waits for its
   * first use.
   */
  public Binding(@Nullable Mapping hosts, @Nullable ArgumentRules validator) {
    this.hosts = hosts;
    this.validator = validator;
  }

  synchronized Mapping mapping() {
    if (hosts != null) {
      return hosts;
    }
    if (standard == null) {
      standard = Jackson2Mapping.standard();
    }
    return standard;
  }

  /**
   * Returns what enforces the constraints that a schema does not say, or null if nothing need.
   *
   * @throws SchemaException if there are some, and no validator
   */
  synchronized @Nullable ArgumentRules rulesFor(Set<String> unsaid) {
    if (validator != null || unsaid.isEmpty()) {
      return validator;
    }
    if (defaultValidator == null) {
      defaultValidator =
          BeanValidation.byDefault()
              .orElseThrow(
                  () ->
                      new SchemaException(
                          "cannot say "
                              + String.join(", ", unsaid)
                              + ", and there is no validator to enforce that. Give the rack a Binder with one."));
    }
    return defaultValidator;
  }

  /** Returns a call's arguments as a value of the type, or refuses the call. */
  public <T> T bind(ToolCall call, Class<T> type) {
    try {
      return type.cast(readers.computeIfAbsent(type, this::readerOf).apply(call.arguments()));
    } catch (Mismatch mismatch) {
      throw Mismatches.refusal(mismatch, List.of(), call);
    }
  }

  private Function<JsonNode, @Nullable Object> readerOf(Class<?> type) {
    if (JsonNode.class.isAssignableFrom(type)) {
      return JsonNode::deepCopy;
    }
    JavaType wanted = TypeFactory.defaultInstance().constructType(type);
    return mapping().readerOf(wanted);
  }

  /** Waits for a value that has yet to come, and writes it. */
  public ToolResult resultOf(ToolCall call, @Nullable Object returned) throws Exception {
    return resultOf(call, returned, hostsWriter().orElse(null));
  }

  static ToolResult resultOf(
      ToolCall call, @Nullable Object returned, @Nullable Function<Object, String> writer)
      throws Exception {
    Object value = Awaiting.valueOf(returned, call);
    try {
      return writer == null
              || value == null
              || value instanceof CharSequence
              || value instanceof ToolResult
              || value instanceof Content
          ? ToolResult.of(value)
          : ToolResult.json(writer.apply(value));
    } catch (RuntimeException e) {
      throw new UnwritableResult(e);
    }
  }

  /** Returns what writes a value as the host's mapper does, if there is one. */
  public Optional<Function<Object, String>> hostsWriter() {
    return Optional.ofNullable(hosts).map(mapping -> mapping::write);
  }
}
