package dev.toolrack.langchain4j;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.toolrack.Caller;
import dev.toolrack.DefinitionException;
import dev.toolrack.Embeddings;
import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.schema.rewrite.PortableSchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A view as LangChain4j's tools. Each request to the model lists the view as it is then, and each
 * call goes through the view as it is at that moment. Immutable and thread-safe.
 */
public final class LangChain4jTools implements ToolProvider {
  private final ToolView view;
  private final @Nullable Function<? super InvocationContext, Caller> caller;

  private LangChain4jTools(
      ToolView view, @Nullable Function<? super InvocationContext, Caller> caller) {
    this.view = view;
    this.caller = caller;
  }

  /** Returns the view's tools, called in the name of the view's own caller. */
  public static LangChain4jTools of(ToolView view) {
    return new LangChain4jTools(requireNonNull(view, "view"), null);
  }

  /**
   * Returns these tools with their caller taken from the invocation, such as from its parameters or
   * memory id. If the function throws, the invocation fails before the model is asked.
   */
  public LangChain4jTools withCaller(Function<? super InvocationContext, Caller> caller) {
    return new LangChain4jTools(view, requireNonNull(caller, "caller"));
  }

  /**
   * Registers each method of an object that has LangChain4j's {@code Tool}, as LangChain4j
   * describes it. Its {@code InvocationParameters} are the caller's attributes, and its memory id
   * is the caller's id.
   *
   * @throws DefinitionException if it has none, or a name is taken
   */
  public static List<Tool> registerMethods(Toolrack rack, Object target) {
    List<LangChain4jMethod> methods = LangChain4jMethod.allOf(target);
    if (methods.isEmpty()) {
      throw new DefinitionException(
          target.getClass().getName() + " has no method with LangChain4j's @Tool.");
    }
    Map<Tool, ToolHandler> tools = new LinkedHashMap<>();
    methods.forEach(method -> tools.put(method.tool(), method));
    rack.tools().registerAll(tools);
    return List.copyOf(tools.keySet());
  }

  /** Returns a model as what {@link Toolrack.Builder#embeddings} takes. */
  public static Embeddings embeddings(EmbeddingModel model) {
    requireNonNull(model, "model");
    return texts ->
        model.embedAll(texts.stream().map(TextSegment::from).toList()).content().stream()
            .map(Embedding::vector)
            .toList();
  }

  @Override
  public boolean isDynamic() {
    return true;
  }

  @Override
  public ToolProviderResult provideTools(ToolProviderRequest request) {
    // Here rather than in a call, where LangChain4j would hand an exception's text to the model.
    ToolView calling = caller == null ? view : view.as(caller.apply(request.invocationContext()));
    ToolProviderResult.Builder tools = ToolProviderResult.builder();
    for (ToolDescriptor tool : calling.list()) {
      LangChain4jSchema schema =
          tool.inputSchema().derived(LangChain4jSchema.class, LangChain4jSchema::of);
      tools.add(
          schema.specification(tool.name(), tool.description()),
          new Call(calling, tool.name(), schema.portable()));
    }
    return tools.build();
  }

  private record Call(ToolView view, String name, PortableSchema schema) implements ToolExecutor {
    @Override
    public String execute(ToolExecutionRequest request, @Nullable Object memoryId) {
      return executeWithContext(request, null).resultText();
    }

    @Override
    public ToolExecutionResult executeWithContext(
        ToolExecutionRequest request, @Nullable InvocationContext context) {
      ToolResult result =
          view.call(name, schema.restore(requireNonNullElse(request.arguments(), "")));
      // Most of its models drop the flag, and some refuse an empty text.
      String text = result.isError() ? "Error: " + result.text() : result.text();
      return ToolExecutionResult.builder()
          .isError(result.isError())
          .result(result)
          .resultText(text.isBlank() ? "(empty)" : text)
          .build();
    }
  }
}
