package dev.toolrack.binding;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.toolrack.CallInfo;
import dev.toolrack.Caller;
import dev.toolrack.DefinitionException;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolMethod;
import dev.toolrack.ToolResult;
import dev.toolrack.mapping.Mapping;
import dev.toolrack.mapping.Mismatch;
import dev.toolrack.schema.Fault;
import dev.toolrack.schema.SchemaException;
import dev.toolrack.schema.derive.Derived;
import dev.toolrack.schema.derive.Marks;
import dev.toolrack.schema.derive.Member;
import dev.toolrack.schema.derive.TypeSchemas;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a method as a tool. */
final class MethodTool implements ToolHandler {
  private final Object target;
  private final Method method;
  private final List<Function<ToolCall, @Nullable Object>> sources = new ArrayList<>();
  private final List<Member> members = new ArrayList<>();

  /** By the parameter's position. */
  private final Map<Integer, String> names = new HashMap<>();

  private final @Nullable Function<Object, String> writer;
  private final Derived derived;
  private final @Nullable ArgumentRules rules;

  private MethodTool(Binding binding, Object target, MarkedMethods.Marked marked) {
    this.target = target;
    this.method = marked.invoked();
    Method declared = marked.declared();
    Mapping mapping = binding.mapping();
    Parameter[] parameters = declared.getParameters();
    for (int i = 0; i < parameters.length; i++) {
      sources.add(sourceOf(parameters[i], marked.parameters().get(i), declared, mapping));
    }
    writer = MethodResult.writerFor(declared, mapping);
    derived =
        TypeSchemas.of(members, Marks.of(Stream.of(declared.getAnnotations()), null), mapping);
    if (!declared.equals(method) && !derived.unsaid().isEmpty()) {
      throw refuse(
          declared,
          "has "
              + String.join(", ", derived.unsaid())
              + ", which a validator cannot see through its proxy. Mark the interface's method");
    }
    rules = binding.rulesFor(derived.unsaid());
  }

  static JavaTool of(Binding binding, Object target, MarkedMethods.Marked marked) {
    Method method = marked.declared();
    ToolMethod mark = method.getAnnotation(ToolMethod.class);
    try {
      MethodTool handler = new MethodTool(binding, target, marked);
      Tool.Builder tool =
          Tool.builder(mark.name().isEmpty() ? method.getName() : mark.name())
              .description(mark.description())
              .sideEffect(mark.sideEffect())
              .requireApproval(mark.approval());
      return new JavaTool(JavaTool.withSchema(tool, handler.derived), handler);
    } catch (SchemaException e) {
      throw new DefinitionException("the schema of " + nameOf(method) + " " + e.getMessage());
    }
  }

  private Function<ToolCall, @Nullable Object> sourceOf(
      Parameter parameter, JavaType type, Method declared, Mapping mapping) {
    if (type.hasRawClass(Caller.class)) {
      return ToolCall::caller;
    }
    if (type.hasRawClass(ToolCall.class) || type.hasRawClass(CallInfo.class)) {
      return call -> call;
    }
    if (type.getRawClass().getName().equals("kotlin.coroutines.Continuation")) {
      throw refuse(declared, "is a suspend function. Return a CompletableFuture");
    }
    Marks marks = Marks.of(Stream.of(parameter.getAnnotations()), parameter.getAnnotatedType());
    if (marks.has("JsonDeserialize")) {
      throw refuse(
          declared,
          "has @JsonDeserialize on a parameter, where it has no effect. Put that in a record");
    }
    Optional<JsonProperty> stated = marks.find(JsonProperty.class);
    String name =
        stated
            .map(JsonProperty::value)
            .filter(given -> !given.isEmpty())
            .orElse(parameter.getName());
    if (!parameter.isNamePresent() && name.equals(parameter.getName())) {
      throw refuse(
          declared,
          "was compiled without its parameters' names. Compile it with -parameters (in Kotlin, -java-parameters), or name each with @JsonProperty");
    }
    if (members.stream().anyMatch(other -> other.name().equals(name))) {
      throw refuse(declared, "has two parameters called " + name + ". Rename one");
    }
    boolean required = stated.filter(JsonProperty::required).isPresent();
    members.add(
        new Member(
            name,
            parameter.getName(),
            type,
            marks,
            required ? Member.Absence.IS_REFUSED : Member.Absence.IS_NULL,
            false));
    names.put(sources.size(), name);
    Mapping own =
        marks
            .find(JsonFormat.class)
            .map(format -> mapping.withFormat(innermost(type), JsonFormat.Value.from(format)))
            .orElse(mapping);
    return reading(name, type, own);
  }

  private static Class<?> innermost(JavaType type) {
    JavaType content =
        type.hasRawClass(Optional.class) ? type.containedTypeOrUnknown(0) : type.getContentType();
    return content == null ? type.getRawClass() : innermost(content);
  }

  /** An {@code Optional} is unwrapped here, since the host's mapper may not know it. */
  private static Function<ToolCall, @Nullable Object> reading(
      String name, JavaType type, Mapping mapping) {
    if (type.hasRawClass(Optional.class)) {
      return reading(name, type.containedTypeOrUnknown(0), mapping).andThen(Optional::ofNullable);
    }
    Function<JsonNode, @Nullable Object> reader = mapping.readerOf(type);
    return call -> {
      try {
        return reader.apply(requireNonNullElse(call.arguments().get(name), NullNode.instance));
      } catch (Mismatch mismatch) {
        throw Mismatches.refusal(mismatch, List.of(name), call);
      }
    };
  }

  @Override
  public ToolResult handle(ToolCall call) throws Exception {
    ArgumentRules.refuse(derived.dates().faultsOf(call.arguments()));
    @Nullable Object[] arguments = new Object[sources.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = sources.get(i).apply(call);
    }
    if (rules != null) {
      List<Fault> faults =
          new ArrayList<>(rules.faultsOf(target, method, arguments, derived.jsonNames()));
      if (!derived.unsaid().isEmpty()) {
        names.forEach(
            (position, name) ->
                faults.addAll(
                    Cascade.faultsOf(arguments[position], name, rules, derived.jsonNames())));
      }
      ArgumentRules.refuse(faults);
    }
    Object returned;
    try {
      returned = method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof Exception own ? own : e;
    }
    return writer == null ? call.resultOf(returned) : Binding.resultOf(call, returned, writer);
  }

  static DefinitionException refuse(Method method, String problem) {
    return new DefinitionException(nameOf(method) + " " + problem + ".");
  }

  private static String nameOf(Method method) {
    return "the method " + method.getDeclaringClass().getSimpleName() + "." + method.getName();
  }
}
