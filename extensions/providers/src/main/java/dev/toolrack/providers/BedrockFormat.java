package dev.toolrack.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.providers.schema.Subset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Amazon Bedrock's Converse API. */
final class BedrockFormat implements ApiFormat {
  private static final Pattern CLAUDE_OR_NOVA = Pattern.compile("anthropic\\.claude|amazon\\.nova");

  /** Nova Micro reads only text. */
  private static final String TEXT_ONLY = "nova-micro";

  private final boolean takesStatus;
  private final boolean takesFiles;

  BedrockFormat(String model) {
    this.takesStatus = model.isEmpty() || CLAUDE_OR_NOVA.matcher(model).find();
    this.takesFiles = takesStatus && !model.contains(TEXT_ONLY);
  }

  @Override
  public ObjectNode define(String name, String description, JsonNode schema, boolean strict) {
    ObjectNode spec = ApiFormat.object().put("name", name).put("description", description);
    spec.putObject("inputSchema").set("json", schema);
    return ApiFormat.object().set("toolSpec", strict ? spec.put("strict", true) : spec);
  }

  @Override
  public Subset subset() {
    return Subset.BEDROCK;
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
  public List<ObjectNode> answer(List<Answer> answers, JsonNode response) {
    AttachmentQuota quota = new AttachmentQuota();
    ObjectNode message = ApiFormat.object().put("role", "user");
    for (Answer answer : answers) {
      ObjectNode result = message.withArrayProperty("content").addObject().putObject("toolResult");
      result.put("toolUseId", answer.call().id());
      if (takesStatus) {
        result.put("status", answer.result().isError() ? "error" : "success");
      }
      ArrayNode content = result.putArray("content");
      content.addObject().put("text", takesStatus ? answer.text() : answer.labelledText());
      if (takesFiles) {
        quota.take(answer.result()).forEach(file -> attach(file, answer.call(), content));
      }
    }
    return List.of(message);
  }

  private static void attach(Attachment file, Call call, ArrayNode content) {
    ObjectNode block = content.addObject().putObject(file.isPdf() ? "document" : "image");
    block.put("format", file.format());
    if (file.isPdf()) {
      // No two documents of a conversation may share a name, and few characters are allowed in it.
      block.put(
          "name",
          "result-" + call.id().replaceAll("[^A-Za-z0-9]", "-") + "-" + (content.size() - 1));
    }
    block.putObject("source").put("bytes", file.base64());
  }
}
