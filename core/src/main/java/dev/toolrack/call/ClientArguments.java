package dev.toolrack.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.StoreException;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import dev.toolrack.catalog.OfferedTool;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The arguments as the client sent them, from which those of the next page are made. */
record ClientArguments(CallState state, OfferedTool tool, String json, Pipeline pipeline) {
  /** Carries a sealed cursor. Every tool takes it, unless the tool has a parameter of this name. */
  private static final String CURSOR = "_next";

  /** Removes what a client adds to every call, unless the tool has a parameter of that name. */
  void dropIgnored(JsonNode arguments) {
    for (String name : state.settings().ignoredArguments()) {
      if (arguments instanceof ObjectNode object
          && !tool.entry().rules().parameters().contains(name)) {
        object.remove(name);
      }
    }
  }

  /** Takes any cursor out of arguments that are about to be validated, and opens it. */
  @Nullable String takeCursor(JsonNode arguments) {
    if (!(arguments instanceof ObjectNode object) || !object.has(CURSOR) || declaresCursor()) {
      return null;
    }
    JsonNode sealed = object.remove(CURSOR);
    if (sealed.isNull()) {
      return null;
    }
    return pipeline
        .cursors()
        .open(sealed.asText(), purpose())
        .orElseThrow(
            () ->
                new ToolException(
                    Verdict.INVALID_ARGUMENTS,
                    "The argument \""
                        + CURSOR
                        + "\" is not one that a result gave for these arguments. Repeat exactly the"
                        + " arguments that the last page gave, or leave it out to start again."));
  }

  /** Returns them without a cursor, and without what the client sent for a fixed argument. */
  ObjectNode tree() {
    JsonNode sent = json.isBlank() ? NullNode.instance : Json.parseLeniently(json, Json.MAX_DEPTH);
    if (sent.isTextual()) {
      // Repair has accepted an object inside a string.
      sent = Json.parseLeniently(sent.textValue(), Json.MAX_DEPTH);
    }
    ObjectNode tree =
        sent instanceof ObjectNode object ? object : JsonNodeFactory.instance.objectNode();
    if (!declaresCursor()) {
      tree.remove(CURSOR);
    }
    dropIgnored(tree);
    return tree.remove(tool.fixed().keySet());
  }

  Optional<ObjectNode> withCursor(String cursor) {
    try {
      return declaresCursor()
          ? Optional.empty()
          : Optional.of(tree().put(CURSOR, pipeline.cursors().seal(cursor, purpose())));
    } catch (StoreException e) {
      Failures.report(state, "the store cannot keep the key for cursors", e);
      return Optional.empty();
    }
  }

  private boolean declaresCursor() {
    return tool.entry().tool().inputSchema().parameters().contains(CURSOR);
  }

  /** A cursor serves one tool, caller and set of arguments, in whatever order they are sent. */
  private String purpose() {
    Map<String, JsonNode> arguments = new TreeMap<>(tool.fixed());
    Nodes.forEach(tree(), arguments::put);
    arguments.values().removeIf(JsonNode::isNull);
    return Json.write(
        List.of(tool.entry().name(), state.isTenants(), state.caller().qualifiedId(), arguments));
  }
}
