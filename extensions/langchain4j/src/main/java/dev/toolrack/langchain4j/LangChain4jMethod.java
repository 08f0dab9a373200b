package dev.toolrack.langchain4j;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.exception.ToolArgumentsException;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A method with LangChain4j's {@code Tool}. LangChain4j describes and calls it, and the rack writes
 * its result.
 */
record LangChain4jMethod(ToolSpecification specification, ToolExecutor executor)
    implements ToolHandler {

  /** A proxy is a subclass, and lacks the annotations. */
  static List<LangChain4jMethod> allOf(Object target) {
    Map<String, Method> marked = new TreeMap<>();
    ClassUtil.findSuperClasses(target.getClass(), Object.class, true).stream()
        .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
        .filter(
            method ->
                !method.isSynthetic()
                    && method.isAnnotationPresent(dev.langchain4j.agent.tool.Tool.class))
        .forEachOrdered(
            method ->
                marked.putIfAbsent(method.getName() + List.of(method.getParameterTypes()), method));
    return marked.values().stream().map(method -> of(target, method)).toList();
  }

  private static LangChain4jMethod of(Object target, Method method) {
    return new LangChain4jMethod(
        ToolSpecifications.toolSpecificationFrom(method),
        DefaultToolExecutor.builder()
            .object(target)
            .originalMethod(method)
            .methodToInvoke(method)
            .wrapToolArgumentsExceptions(true)
            .propagateToolExecutionExceptions(true)
            .build());
  }

  /** The schema is closed, since LangChain4j would drop any other argument. */
  Tool tool() {
    ObjectNode schema =
        Json.parse(specification.toJson()).get("parameters") instanceof ObjectNode own
            ? own
            : JsonNodeFactory.instance.objectNode().put("type", "object");
    return Tool.builder(specification.name())
        .description(requireNonNullElse(specification.description(), ""))
        .inputSchema(InputSchema.fromJson(schema.put("additionalProperties", false)))
        .checkFormats(false)
        .build();
  }

  @Override
  public ToolResult handle(ToolCall call) throws Exception {
    ToolExecutionRequest request =
        ToolExecutionRequest.builder()
            .id(call.executionId())
            .name(specification.name())
            .arguments(call.argumentsJson())
            .build();
    InvocationContext context =
        InvocationContext.builder()
            .chatMemoryId(call.caller().id())
            .invocationParameters(
                new InvocationParameters(new HashMap<>(call.caller().attributes())))
            .build();
    try {
      return call.resultOf(executor.executeWithContext(request, context).result());
    } catch (ToolArgumentsException e) {
      throw new ToolException(
          Verdict.INVALID_ARGUMENTS,
          "An argument has a value that the tool does not accept. Check its form and its range.");
    } catch (ToolExecutionException e) {
      throw e.getCause() instanceof Exception own ? own : e;
    }
  }
}
