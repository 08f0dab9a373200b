package dev.toolrack.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Nodes;
import dev.toolrack.providers.schema.Subset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Anthropic's Messages API. */
final class AnthropicFormat implements ApiFormat {

  @Override
  public ObjectNode define(String name, String description, JsonNode schema, boolean strict) {
    ObjectNode tool = ApiFormat.object().put("name", name).put("description", description);
    tool.set("input_schema", schema);
    return strict ? tool.put("strict", true) : tool;
  }

  @Override
  public ObjectNode searchTool() {
    return ApiFormat.object()
        .put("type", "tool_search_tool_bm25_20251119")
        .put("name", "tool_search_tool_bm25");
  }

  @Override
  public Subset subset() {
    return Subset.ANTHROPIC;
  }

  @Override
  public @Nullable Reply read(JsonNode response) {
    JsonNode blocks = response.path("content");
    if (!blocks.isArray() || !Nodes.values(blocks).allMatch(block -> block.has("type"))) {
      return null;
    }
    JsonNode reason = response.path("stop_reason");
    String fault = ApiFormat.unless(reason, "end_turn", "tool_use", "stop_sequence", "pause_turn");
    StringBuilder text = new StringBuilder();
    List<Call> calls = new ArrayList<>();
    for (int i = 0; i < blocks.size(); i++) {
      JsonNode block = blocks.get(i);
      text.append(block.path("text").asText(""));
      if (block.path("type").asText().equals("tool_use")) {
        calls.add(
            new Call(
                block.path("id").asText(),
                block.path("name").asText(),
                ApiFormat.arguments(block.path("input")),
                !fault.isEmpty() && i == blocks.size() - 1));
      }
    }
    JsonNode message = ApiFormat.object().put("role", "assistant").set("content", blocks);
    return new Reply(
        blocks.isEmpty() ? List.of() : List.of(message),
        text.toString(),
        calls,
        fault,
        reason.asText().equals("pause_turn"));
  }

  @Override
  public List<ObjectNode> answer(List<Answer> answers, JsonNode response) {
    AttachmentQuota quota = new AttachmentQuota();
    ObjectNode message = ApiFormat.object().put("role", "user");
    for (Answer answer : answers) {
      ObjectNode block = message.withArrayProperty("content").addObject();
      block
          .put("type", "tool_result")
          .put("tool_use_id", answer.call().id())
          .put("is_error", answer.result().isError());
      ArrayNode content = block.putArray("content");
      content.addObject().put("type", "text").put("text", answer.text());
      for (Attachment file : quota.take(answer.result())) {
        content
            .addObject()
            .put("type", file.isPdf() ? "document" : "image")
            .putObject("source")
            .put("type", "base64")
            .put("media_type", file.mediaType())
            .put("data", file.base64());
      }
    }
    return List.of(message);
  }
}
