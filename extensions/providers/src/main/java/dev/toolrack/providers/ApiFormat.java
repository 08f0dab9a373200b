package dev.toolrack.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolResult;
import dev.toolrack.json.Json;
import dev.toolrack.providers.schema.Subset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of one API. */
interface ApiFormat {
  /** One tool call. Its arguments are as the model wrote them. */
  record Call(String id, String name, String arguments, boolean cutOff) {}

  record Answer(Call call, ToolResult result) {
    /** Some APIs refuse an empty text. */
    String text() {
      return result.text().isBlank() ? "(empty)" : result.text();
    }

    /** For an API that has no flag for an error. */
    String labelledText() {
      return result.isError() ? "Error: " + text() : text();
    }
  }

  /**
   * What the model said: its messages as they go back, its text and its calls.
   *
   * @param fault the API's word for why the reply is unfinished; empty if it is not
   * @param paused whether the API wants the reply sent back so that the model can go on
   */
  record Reply(
      List<JsonNode> messages, String text, List<Call> calls, String fault, boolean paused) {
    Reply(List<JsonNode> messages, String text, List<Call> calls, String fault) {
      this(messages, text, calls, fault, false);
    }
  }

  /** Returns a reason for stopping, unless it is absent or an ordinary one. */
  static String unless(JsonNode reason, String... ordinary) {
    return List.of(ordinary).contains(reason.asText("")) ? "" : reason.asText("");
  }

  ObjectNode define(String name, String description, JsonNode schema, boolean strict);

  /** Returns the items of the request's {@code tools}. */
  default List<ObjectNode> group(List<ObjectNode> definitions) {
    return definitions;
  }

  /** Returns the API's own tool that finds deferred ones, or null if it has none. */
  default @Nullable ObjectNode searchTool() {
    return null;
  }

  default int maxTools() {
    return Integer.MAX_VALUE;
  }

  /** Returns what its strict mode takes, or null if it has none. */
  default @Nullable Subset subset() {
    return null;
  }

  /** Reads a response or the message in it, and returns null if it is neither. */
  @Nullable Reply read(JsonNode response);

  /** Returns the messages that answer the calls in a response. */
  List<ObjectNode> answer(List<Answer> answers, JsonNode response);

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  /** Takes arguments that come as JSON text or as a value. */
  static String arguments(JsonNode given) {
    return given.isTextual()
        ? given.textValue()
        : given.isMissingNode() || given.isNull() ? "" : Json.write(given);
  }
}
