package dev.toolrack.providers;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolResult;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One reply of a model, with the results of its tool calls. Immutable. */
public final class Turn {
  private final String text;
  private final String fault;
  private final boolean paused;
  private final List<String> replyMessages;
  private final List<String> resultMessages;
  private final List<ToolResult> results;

  Turn(ApiFormat.Reply reply, List<ObjectNode> resultMessages, List<ToolResult> results) {
    this.text = reply.text();
    this.fault = reply.fault();
    this.paused = reply.paused();
    this.replyMessages = reply.messages().stream().map(Json::write).toList();
    this.resultMessages = resultMessages.stream().map(Json::write).toList();
    this.results = results;
  }

  /** Returns whether there is nothing to send back: the model neither called a tool nor paused. */
  public boolean isFinal() {
    return results.isEmpty() && !paused;
  }

  /**
   * Returns the API's word for why the reply is unfinished, such as {@code max_tokens}, {@code
   * refusal} or {@code SAFETY}; empty if it ended in the ordinary way.
   */
  public Optional<String> cutShortBy() {
    return fault.isEmpty() ? Optional.empty() : Optional.of(fault);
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
