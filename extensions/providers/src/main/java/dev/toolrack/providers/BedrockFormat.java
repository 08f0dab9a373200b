package dev.toolrack.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Amazon Bedrock's Converse API. */
final class BedrockFormat implements ApiFormat {

  @Override
  public ObjectNode define(String name, String description, JsonNode schema, boolean strict) {
    ObjectNode tool = ApiFormat.object();
    tool.putObject("toolSpec")
        .put("name", name)
        .put("description", description)
        .putObject("inputSchema")
        .set("json", schema);
    return tool;
  }

  @Override
  public @Nullable Reply read(JsonNode response) {
    JsonNode message = response.has("output") ? response.path("output").path("message") : response;
    JsonNode blocks = message.path("content");
    if (!blocks.isArray() || blocks.path(0).has("type")) {
      return null;
    }
    String fault =
        ApiFormat.unless(response.path("stopReason"), "end_turn", "tool_use", "stop_sequence");
    StringBuilder text = new StringBuilder();
    List<Call> calls = new ArrayList<>();
    for (int i = 0; i < blocks.size(); i++) {
      text.append(blocks.get(i).path("text").asText(""));
      JsonNode use = blocks.get(i).path("toolUse");
      if (use.isObject() && !use.path("type").asText().equals("server_tool_use")) {
        calls.add(
            new Call(
                use.path("toolUseId").asText(),
                use.path("name").asText(),
                ApiFormat.arguments(use.path("input")),
                !fault.isEmpty() && i == blocks.size() - 1));
      }
    }
    return new Reply(
        blocks.isEmpty() ? List.of() : List.of(message), text.toString(), calls, fault);
  }

  @Override
  public List<ObjectNode> answer(List<Answer> answers) {
    ObjectNode message = ApiFormat.object().put("role", "user");
    for (Answer answer : answers) {
      ObjectNode result = message.withArrayProperty("content").addObject().putObject("toolResult");
      result
          .put("toolUseId", answer.call().id())
          .put("status", answer.result().isError() ? "error" : "success");
      ArrayNode content = result.putArray("content");
      content.addObject().put("text", answer.text());
      for (Image image : answer.images()) {
        content
            .addObject()
            .putObject("image")
            .put("format", image.format())
            .putObject("source")
            .put("bytes", image.base64());
      }
    }
    return List.of(message);
  }
}
