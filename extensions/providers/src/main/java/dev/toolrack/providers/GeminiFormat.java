package dev.toolrack.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gemini's {@code generateContent}. */
final class GeminiFormat implements ApiFormat {
  @Override
  public ObjectNode define(String name, String description, JsonNode schema, boolean strict) {
    return ApiFormat.object()
        .put("name", name)
        .put("description", description)
        .set("parametersJsonSchema", schema);
  }

  @Override
  public List<ObjectNode> group(List<ObjectNode> definitions) {
    ObjectNode tool = ApiFormat.object();
    tool.putArray("functionDeclarations").addAll(definitions);
    return definitions.isEmpty() ? List.of() : List.of(tool);
  }

  @Override
  public int maxTools() {
    return 512;
  }

  @Override
  public @Nullable Reply read(JsonNode response) {
    if (Stream.of("candidates", "promptFeedback", "parts").noneMatch(response::has)) {
      return null;
    }
    JsonNode content =
        response.has("parts") ? response : response.path("candidates").path(0).path("content");
    StringBuilder text = new StringBuilder();
    List<Call> calls = new ArrayList<>();
    for (JsonNode part : content.path("parts")) {
      if (!part.path("thought").asBoolean()) {
        text.append(part.path("text").asText(""));
      }
      JsonNode call = part.path("functionCall");
      if (call.isObject()) {
        calls.add(
            new Call(
                call.path("id").asText(""),
                call.path("name").asText(),
                ApiFormat.arguments(call.path("args")),
                false));
      }
    }
    String fault =
        response
            .at("/promptFeedback/blockReason")
            .asText(ApiFormat.unless(response.at("/candidates/0/finishReason"), "STOP"));
    return new Reply(
        content.path("parts").isEmpty() ? List.of() : List.of(content),
        text.toString(),
        calls,
        fault);
  }

  @Override
  public List<ObjectNode> answer(List<Answer> answers) {
    ObjectNode message = ApiFormat.object().put("role", "user");
    for (Answer answer : answers) {
      ObjectNode response =
          message.withArrayProperty("parts").addObject().putObject("functionResponse");
      if (!answer.call().id().isEmpty()) {
        response.put("id", answer.call().id());
      }
      // JSON goes as text too: as a value, its numbers would become doubles and a $ref a reference.
      response
          .put("name", answer.call().name())
          .putObject("response")
          .put(answer.result().isError() ? "error" : "output", answer.text());
    }
    return List.of(message);
  }
}
