package dev.toolrack.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gemini's {@code generateContent}. */
final class GeminiFormat implements ApiFormat {
  /** A function's response can hold files from Gemini 3 on. */
  private static final Pattern TAKES_FILES = Pattern.compile("gemini-([3-9]|[1-9][0-9])\\b");

  private final String model;

  GeminiFormat(String model) {
    this.model = model;
  }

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
  public List<ObjectNode> answer(List<Answer> answers, JsonNode response) {
    AttachmentQuota quota = new AttachmentQuota();
    // The response names the model that an alias stands for.
    boolean takesFiles = TAKES_FILES.matcher(response.path("modelVersion").asText(model)).find();
    ObjectNode message = ApiFormat.object().put("role", "user");
    for (Answer answer : answers) {
      ObjectNode result =
          message.withArrayProperty("parts").addObject().putObject("functionResponse");
      if (!answer.call().id().isEmpty()) {
        result.put("id", answer.call().id());
      }
      // JSON goes as text too: as a value, its numbers would become doubles and a $ref a reference.
      result
          .put("name", answer.call().name())
          .putObject("response")
          .put(answer.result().isError() ? "error" : "output", answer.text());
      for (Attachment file : takesFiles ? quota.take(answer.result()) : List.<Attachment>of()) {
        if (!file.format().equals("gif")) {
          result
              .withArrayProperty("parts")
              .addObject()
              .putObject("inlineData")
              .put("mimeType", file.mediaType())
              .put("data", file.base64());
        }
      }
    }
    return List.of(message);
  }
}
