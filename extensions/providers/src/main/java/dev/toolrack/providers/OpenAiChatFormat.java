package dev.toolrack.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.providers.schema.Subset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** OpenAI's Chat Completions API. */
final class OpenAiChatFormat implements ApiFormat {
  private static final Set<String> CUT_OFF = Set.of("length", "content_filter");

  @Override
  public ObjectNode define(String name, String description, JsonNode schema, boolean strict) {
    ObjectNode function = ApiFormat.object().put("name", name).put("description", description);
    function.set("parameters", schema);
    return ApiFormat.object()
        .put("type", "function")
        .set("function", strict ? function.put("strict", true) : function);
  }

  @Override
  public int maxTools() {
    return 128;
  }

  @Override
  public Subset subset() {
    return Subset.OPENAI;
  }

  @Override
  public @Nullable Reply read(JsonNode response) {
    JsonNode choice = response.path("choices").path(0);
    JsonNode message = response.has("choices") ? choice.path("message") : response;
    JsonNode requests = message.path("tool_calls");
    if (!message.has("role")
        || (!response.has("choices") && requests.isEmpty() && message.path("content").isArray())) {
      return null;
    }
    // Other servers that offer this API have words of their own for an ordinary end.
    String reason = choice.path("finish_reason").asText();
    boolean stopped = CUT_OFF.contains(reason);
    String fault = stopped ? reason : message.path("refusal").asText("").isEmpty() ? "" : "refusal";
    List<Call> calls = new ArrayList<>();
    for (int i = 0; i < requests.size(); i++) {
      JsonNode function = requests.path(i).path("function");
      if (function.isObject()) {
        calls.add(
            new Call(
                requests.path(i).path("id").asText(),
                function.path("name").asText(),
                ApiFormat.arguments(function.path("arguments")),
                stopped && i == requests.size() - 1));
      }
    }
    return new Reply(
        List.of(message),
        message.path("content").asText(message.path("refusal").asText("")),
        calls,
        fault);
  }

  @Override
  public List<ObjectNode> answer(List<Answer> answers, JsonNode response) {
    return answers.stream()
        .map(
            answer ->
                ApiFormat.object()
                    .put("role", "tool")
                    .put("tool_call_id", answer.call().id())
                    .put("content", answer.labelledText()))
        .toList();
  }
}
