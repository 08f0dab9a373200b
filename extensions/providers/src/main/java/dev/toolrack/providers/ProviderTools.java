package dev.toolrack.providers;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Mode;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolset;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import dev.toolrack.providers.schema.Rewrites;
import dev.toolrack.providers.schema.Subset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A view in the JSON of one model API: definitions to send, and a way to answer the model's calls.
 * It is as live as its view, immutable, thread-safe and cheap to make.
 *
 * <pre>{@code
 * ProviderTools tools = ProviderTools.of(rack.view("support"), Provider.ANTHROPIC);
 * Turn turn = tools.run(send(messages, tools.definitions()));
 * messages.addAll(turn.messages()); // and again, until turn.isFinal()
 * }</pre>
 */
public final class ProviderTools {
  private static final int MAX_QUOTED = 300;

  private final ToolView view;
  private final Provider provider;
  private final ApiFormat format;
  private final @Nullable Subset subset;
  private final Executor executor;
  private final Loading loading;
  private final String model;

  private ProviderTools(
      ToolView view,
      Provider provider,
      @Nullable Subset subset,
      Executor executor,
      Loading loading,
      String model) {
    this.view = view;
    this.provider = provider;
    this.format = provider.format(model);
    this.subset = subset;
    this.executor = executor;
    this.loading = loading;
    this.model = model;
  }

  /** Returns the view's tools for an API. They are not strict, and calls run one after another. */
  public static ProviderTools of(ToolView view, Provider provider) {
    return new ProviderTools(
        requireNonNull(view, "view"), provider, null, Runnable::run, Loading.PLAIN, "");
  }

  /**
   * Returns these tools in strict mode, in which the API holds the model to each schema. Rules that
   * the mode lacks move into descriptions, and calls are still checked against all of them.
   *
   * @throws IllegalStateException unless {@link Provider#hasStrictMode()}
   * @see #notStrict()
   */
  public ProviderTools strict() {
    if (!provider.hasStrictMode()) {
      throw new IllegalStateException(
          "strict mode is for Anthropic, OpenAI and Bedrock, not " + provider);
    }
    return new ProviderTools(view, provider, format.subset(), executor, loading, model);
  }

  /**
   * Returns these tools left to the API's own tool search, as an alternative to {@link
   * Mode#SEARCH}. Every definition is sent, but the model is given only those that are pinned or
   * that it finds.
   *
   * @throws IllegalStateException unless the API is Anthropic's, or OpenAI's Responses
   */
  public ProviderTools deferred() {
    if (format.searchTool() == null) {
      throw new IllegalStateException(provider + " cannot defer tools. Use a view in search mode.");
    }
    ToolView listed = view.withMode(Mode.LIST);
    if (view.get("read_result").isPresent() && listed.get("read_result").isEmpty()) {
      listed = listed.withMaxResultChars(Toolset.USUAL_RESULT_CHARS); // It came with the mode.
    }
    return new ProviderTools(
        listed, provider, subset, executor, new Loading(true, loading.cached()), model);
  }

  /**
   * Returns these tools with a {@code cache_control} mark, so that Anthropic caches their
   * definitions.
   *
   * @throws IllegalStateException for any other API
   */
  public ProviderTools cached() {
    if (provider != Provider.ANTHROPIC) {
      throw new IllegalStateException("cache_control is for Anthropic, not " + provider);
    }
    return new ProviderTools(
        view, provider, subset, executor, new Loading(loading.deferred(), true), model);
  }

  /**
   * Returns these tools with the calls of one reply run side by side on an executor. A call that it
   * rejects runs on the calling thread.
   */
  public ProviderTools withExecutor(Executor executor) {
    return new ProviderTools(
        view, provider, subset, requireNonNull(executor, "executor"), loading, model);
  }

  /**
   * Returns these tools with results in the form that one model takes, since the models of Bedrock
   * and of Gemini differ in that. Without it, a Bedrock model is taken for Claude or Nova, and a
   * Gemini model is the one that its response names. Other APIs ignore it.
   *
   * @param model the id that requests give, such as {@code us.meta.llama3-3-70b-instruct-v1:0}
   */
  public ProviderTools withModel(String model) {
    return new ProviderTools(
        view, provider, subset, executor, loading, requireNonNull(model, "model"));
  }

  /**
   * Returns the items of a request's {@code tools} array, each as a JSON object, for the view as it
   * is now.
   *
   * @throws IllegalStateException if the view has more tools than the API takes
   */
  public List<String> definitions() {
    List<ToolDescriptor> tools = view.list();
    if (tools.size() > format.maxTools()) {
      throw new IllegalStateException(
          "the view has "
              + tools.size()
              + " tools, and "
              + provider
              + " takes at most "
              + format.maxTools()
              + ". Offer a toolset with fewer, or use search mode.");
    }
    List<ObjectNode> definitions = new OfferedDefinitions(tools, format, subset).definitions;
    return format.group(loading.arrange(definitions, view, format)).stream()
        .map(Json::write)
        .toList();
  }

  /** Returns the tools that {@link #strict()} cannot make strict, by name, each with the reason. */
  public Map<String, String> notStrict() {
    return Collections.unmodifiableMap(
        new OfferedDefinitions(view.list(), format, subset).notStrict);
  }

  /**
   * Runs the tool calls in a model's reply, and waits for them. Nothing that the model wrote makes
   * this throw. Interrupting the thread cancels the calls that are unfinished.
   *
   * @param reply the body of the API's response, or only the model's message in it
   * @throws IllegalArgumentException if it is neither, as when the API answered with an error
   */
  public Turn run(String reply) {
    JsonNode json = ReplyParser.parse(reply);
    ApiFormat.Reply read = format.read(json);
    if (read == null) {
      String error = json.path("error").path("message").asText(json.path("message").asText(""));
      throw new IllegalArgumentException(
          error.isEmpty()
              ? "the reply is not a response of " + provider
              : "the reply is an error: "
                  + Json.write(error.substring(0, Math.min(error.length(), MAX_QUOTED))));
    }
    List<ToolResult> results =
        ParallelCalls.run(
            read.calls().stream().<Callable<ToolResult>>map(call -> () -> call(call)).toList(),
            executor);
    List<ApiFormat.Answer> answers =
        IntStream.range(0, results.size())
            .mapToObj(i -> new ApiFormat.Answer(read.calls().get(i), results.get(i)))
            .toList();
    return new Turn(read, answers.isEmpty() ? List.of() : format.answer(answers, json), results);
  }

  /** Like {@link #run(String)}, for a tree. */
  public Turn run(JsonNode reply) {
    return run(Json.write(reply));
  }

  /** Like {@link #run(String)}, for maps, lists and scalars. */
  public Turn run(Map<String, ?> reply) {
    return run(Json.write(reply));
  }

  private ToolResult call(ApiFormat.Call call) {
    if (!call.cutOff()) {
      return call(call.name(), call.arguments());
    }
    // What arrived may be valid and still lack something. Unfinished JSON is refused and logged.
    ToolResult refusal = view.call(call.name(), "{");
    return refusal.verdict() != Verdict.INVALID_ARGUMENTS
        ? refusal
        : ToolResult.error(
            Verdict.INVALID_ARGUMENTS,
            "The reply was cut off before this call was complete, so nothing was done.");
  }

  /**
   * Runs one call that was written for {@link #definitions()}, for a host that reads the reply
   * itself. Unlike {@link ToolView#call}, it undoes what the definitions changed.
   */
  public ToolResult call(String name, String arguments) {
    return view.call(name, view.get(name).map(tool -> restore(tool, arguments)).orElse(arguments));
  }

  private String restore(ToolDescriptor tool, String arguments) {
    return Rewrites.of(tool.inputSchema()).restore(arguments, subset);
  }
}
