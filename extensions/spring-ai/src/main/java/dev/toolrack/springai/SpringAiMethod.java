package dev.toolrack.springai;

import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.DefaultToolCallResultConverter;
import org.springframework.ai.tool.execution.ToolCallResultConverter;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.ai.tool.support.ToolDefinitions;
import org.springframework.ai.tool.support.ToolUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ReflectionUtils;

/**
 * A method with Spring AI's {@code Tool}. Spring AI describes and calls it, and the rack writes its
 * result.
 */
record SpringAiMethod(
    Object target, Method method, ToolDefinition definition, ToolCallResultConverter converter)
    implements ToolHandler {

  static List<SpringAiMethod> allOf(Object target) {
    return Stream.of(
            ReflectionUtils.getUniqueDeclaredMethods(
                AopUtils.getTargetClass(target), ReflectionUtils.USER_DECLARED_METHODS))
        .filter(
            method ->
                AnnotationUtils.findAnnotation(
                        method, org.springframework.ai.tool.annotation.Tool.class)
                    != null)
        .sorted(Comparator.comparing(Method::getName))
        .map(
            method ->
                new SpringAiMethod(
                    target,
                    AopUtils.selectInvocableMethod(method, target.getClass()),
                    ToolDefinitions.from(method),
                    ToolUtils.getToolCallResultConverter(method)))
        .toList();
  }

  Tool tool() {
    return Tool.builder(definition.name())
        .description(definition.description())
        .inputSchema(InputSchema.fromJson(definition.inputSchema()))
        .checkFormats(false)
        .build();
  }

  @Override
  public ToolResult handle(ToolCall call) throws Exception {
    AtomicReference<@Nullable Object> returned = new AtomicReference<>();
    Map<String, Object> context = new HashMap<>(call.caller().attributes());
    context.put(ToolCall.class.getName(), call);
    try {
      MethodToolCallback.builder()
          .toolDefinition(definition)
          .toolMethod(method)
          .toolObject(target)
          .toolCallResultConverter(
              (value, type) -> {
                returned.set(value);
                return "";
              })
          .build()
          .call(call.argumentsJson(), new ToolContext(context));
    } catch (ToolExecutionException e) {
      throw e.getCause() instanceof Exception own ? own : e;
    }
    return converter instanceof DefaultToolCallResultConverter
        ? call.resultOf(returned.get())
        : ToolResult.text(converter.convert(returned.get(), method.getGenericReturnType()));
  }
}
