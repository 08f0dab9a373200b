package dev.toolrack.providers;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolResult;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.stream.Stream;

/** One reply of a model, with the results of its tool calls. Immutable. */
public final class Turn {
  private final String text;
  private final List<String> replyMessages;
  private final List<String> resultMessages;
  private final List<ToolResult> results;

  Turn(Wire.Reply reply, List<ObjectNode> resultMessages, List<ToolResult> results) {
    this.text = reply.text();
    this.replyMessages = reply.messages().stream().map(Json::write).toList();
    this.resultMessages = resultMessages.stream().map(Json::write).toList();
    this.results = results;
  }

  /** Returns whether the model called no tool, so that there is nothing to send back. */
  public boolean isFinal() {
    return results.isEmpty();
  }

  /** Returns what the model said, without its reasoning; empty if nothing. */
  public String text() {
    return text;
  }

  /**
   * Returns what to add to the conversation: the model's own messages, then {@link
   * #resultMessages()}.
   */
  public List<String> messages() {
    return Stream.concat(replyMessages.stream(), resultMessages.stream()).toList();
  }

  /** Returns the messages that carry the results, each as a JSON object. */
  public List<String> resultMessages() {
    return resultMessages;
  }

  /** Returns the results, in the order of the calls. */
  public List<ToolResult> results() {
    return results;
  }

  @Override
  public String toString() {
    return "Turn[" + results.size() + " calls]";
  }
}
