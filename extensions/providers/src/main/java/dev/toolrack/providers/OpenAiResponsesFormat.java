package dev.toolrack.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Nodes;
import dev.toolrack.providers.schema.Subset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** OpenAI's Responses API. */
final class OpenAiResponsesFormat implements ApiFormat {
  @Override
  public ObjectNode define(String name, String description, JsonNode schema, boolean strict) {
    ObjectNode tool =
        ApiFormat.object()
            .put("type", "function")
            .put("name", name)
            .put("description", description);
    tool.set("parameters", schema);
    return tool.put("strict", strict); // this API is strict unless told otherwise
  }

  @Override
  public ObjectNode searchTool() {
    return ApiFormat.object().put("type", "tool_search");
  }

  @Override
  public Subset subset() {
    return Subset.OPENAI;
  }

  @Override
  public @Nullable Reply read(JsonNode response) {
    JsonNode items = response.isArray() ? response : response.path("output");
    if (!items.isArray() || response.path("error").isObject()) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    List<Call> calls = new ArrayList<>();
    for (JsonNode item : items) {
      String type = item.path("type").asText();
      if (type.equals("message")) {
        item.path("content")
            .forEach(
                part -> text.append(part.path("text").asText(part.path("refusal").asText(""))));
      } else if (type.equals("function_call")) {
        calls.add(
            new Call(
                item.path("call_id").asText(),
                item.path("name").asText(),
                ApiFormat.arguments(item.path("arguments")),
                !item.path("status").asText("completed").equals("completed")));
      }
    }
    String status = ApiFormat.unless(response.path("status"), "completed");
    boolean refused =
        Nodes.values(items)
            .flatMap(item -> Nodes.values(item.path("content")))
            .anyMatch(part -> part.has("refusal"));
    String fault = response.at("/incomplete_details/reason").asText(refused ? "refusal" : status);
    return new Reply(Nodes.values(items).toList(), text.toString(), calls, fault);
  }

  @Override
  public List<ObjectNode> answer(List<Answer> answers, JsonNode response) {
    AttachmentQuota quota = new AttachmentQuota();
    return answers.stream().map(answer -> output(answer, quota.take(answer.result()))).toList();
  }

  private static ObjectNode output(Answer answer, List<Attachment> files) {
    ObjectNode item =
        ApiFormat.object().put("type", "function_call_output").put("call_id", answer.call().id());
    if (files.isEmpty()) {
      return item.put("output", answer.labelledText());
    }
    ArrayNode parts = item.putArray("output");
    parts.addObject().put("type", "input_text").put("text", answer.labelledText());
    for (Attachment file : files) {
      ObjectNode part = parts.addObject();
      if (file.isPdf()) {
        part.put("type", "input_file")
            .put("filename", "result.pdf")
            .put("file_data", file.dataUrl());
      } else {
        part.put("type", "input_image").put("image_url", file.dataUrl());
      }
    }
    return item;
  }
}
