package dev.toolrack.springai;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Caller;
import dev.toolrack.Content;
import dev.toolrack.DefinitionException;
import dev.toolrack.Embeddings;
import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;

/**
 * A view as Spring AI's tools. Each prompt lists the view as it is then, and each call goes through
 * the view as it is at that moment. Immutable and thread-safe.
 *
 * <p>A result is always JSON, as Spring AI's own are, since its Gemini model refuses anything else.
 * Text is a JSON string, and a failure is {@code {"error": "..."}}.
 */
public final class SpringAiTools implements ToolCallbackProvider {
  private static final ToolContext NO_CONTEXT = new ToolContext(Map.of());

  private final Function<? super ToolContext, Optional<ToolView>> views;
  private final @Nullable Function<? super ToolContext, Caller> caller;

  private SpringAiTools(
      Function<? super ToolContext, Optional<ToolView>> views,
      @Nullable Function<? super ToolContext, Caller> caller) {
    this.views = views;
    this.caller = caller;
  }

  /** Returns the view's tools, called in the name of the view's own caller. */
  public static SpringAiTools of(ToolView view) {
    Optional<ToolView> always = Optional.of(requireNonNull(view, "view"));
    return new SpringAiTools(context -> always, null);
  }

  /**
   * Returns the tools of a view that is chosen anew for each listing and each call, as a tenant's
   * is. A listing has an empty context. Without a view nothing is listed and nothing runs. Spring
   * AI may keep a callback, so one refuses to run in any tenant but the one that it was listed for.
   */
  public static SpringAiTools perRequest(Function<? super ToolContext, Optional<ToolView>> views) {
    return new SpringAiTools(requireNonNull(views, "views"), null);
  }

  /**
   * Returns these tools with the caller of each call taken from the prompt's tool context. If the
   * function throws, the tool does not run and the prompt fails.
   */
  public SpringAiTools withCaller(Function<? super ToolContext, Caller> caller) {
    return new SpringAiTools(views, requireNonNull(caller, "caller"));
  }

  /**
   * Registers each method of an object that has Spring AI's {@code Tool}, as Spring AI describes
   * it. Its {@code ToolContext} has the caller's attributes.
   *
   * @throws DefinitionException if it has none, or a name is taken
   */
  public static List<Tool> registerMethods(Toolrack rack, Object target) {
    List<SpringAiMethod> methods = SpringAiMethod.allOf(target);
    if (methods.isEmpty()) {
      throw new DefinitionException(
          target.getClass().getName() + " has no method with Spring AI's @Tool.");
    }
    Map<Tool, ToolHandler> tools = new LinkedHashMap<>();
    methods.forEach(method -> tools.put(method.tool(), method));
    rack.tools().registerAll(tools);
    return List.copyOf(tools.keySet());
  }

  /** Returns a model as what {@link Toolrack.Builder#embeddings} takes. */
  public static Embeddings embeddings(EmbeddingModel model) {
    return requireNonNull(model, "model")::embed;
  }

  @Override
  public ToolCallback[] getToolCallbacks() {
    return views.apply(NO_CONTEXT).stream()
        .flatMap(view -> view.list().stream().map(tool -> new Callback(tool, view.caller())))
        .toArray(ToolCallback[]::new);
  }

  private final class Callback implements ToolCallback {
    private final SpringAiSchema schema;
    private final ToolDefinition definition;
    private final Caller listedFor;

    Callback(ToolDescriptor tool, Caller listedFor) {
      this.listedFor = listedFor;
      schema = tool.inputSchema().derived(SpringAiSchema.class, SpringAiSchema::of);
      definition =
          new DefaultToolDefinition(
              tool.name(), schema.describe(tool.name(), tool.description()), schema.json());
    }

    @Override
    public ToolDefinition getToolDefinition() {
      return definition;
    }

    @Override
    public String call(String arguments) {
      return call(arguments, null);
    }

    @Override
    public String call(String arguments, @Nullable ToolContext context) {
      ToolContext given = context == null ? NO_CONTEXT : context;
      ToolView view = views.apply(given).orElse(null);
      if (view == null || !view.caller().tenant().equals(listedFor.tenant())) {
        return Json.write(
            Map.of("error", "This tool is not offered to this request, so nothing was run."));
      }
      ToolView calling = caller == null ? view : view.as(caller.apply(given));
      ToolResult result = calling.call(definition.name(), schema.portable().restore(arguments));
      if (result.isError()) {
        return Json.write(Map.of("error", result.text()));
      }
      boolean isJson =
          result.content().size() == 1 && result.content().get(0).kind() == Content.Kind.JSON;
      return isJson ? result.text() : Json.write(result.text());
    }
  }
}
