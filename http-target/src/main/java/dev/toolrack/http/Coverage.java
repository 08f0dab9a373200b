package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notes which arguments one request has taken in, and refuses a call that it would not carry whole.
 * Without its filter, {@code DELETE /orders?status=cancelled} is another request. Not thread-safe.
 */
final class Coverage {
  private final ToolCall call;

  /** The paths that the template refers to, those in its body, and those that it wrote out. */
  private final Set<List<String>> referenced = new HashSet<>();

  private final Set<List<String>> inBody = new HashSet<>();
  private final Set<List<String>> written = new HashSet<>();
  private boolean bodyBegun;
  private @Nullable JsonNode root;

  Coverage(ToolCall call) {
    this.call = call;
  }

  void beginBody() {
    bodyBegun = true;
  }

  void referenced(Placeholder argument) {
    referenced.add(argument.path());
    if (bodyBegun) {
      inBody.add(argument.path());
    }
  }

  void written(Placeholder argument) {
    written.add(argument.path());
  }

  /** Throws for the first argument that the finished request has lost. */
  void check(Method method) {
    boolean updates = method == Method.PUT || method == Method.PATCH;
    for (List<String> path : updates ? call.droppedNulls() : List.<List<String>>of()) {
      if (overlapsBody(path) && !call.fixedArguments().contains(path.get(0))) {
        throw ambiguousNull(path);
      }
    }
    for (Map.Entry<String, JsonNode> argument : call.arguments().properties()) {
      if (!call.fixedArguments().contains(argument.getKey())) {
        check(List.of(argument.getKey()), argument.getValue(), updates);
      }
    }
  }

  private void check(List<String> path, JsonNode value, boolean updates) {
    if (written.contains(path)) {
      return;
    }
    boolean isReferenced = referenced.contains(path);
    if (value.isObject() && (isReferenced ? value.isEmpty() : hasReferenceBelow(path))) {
      Nodes.forEach(
          value,
          (name, member) ->
              check(Stream.concat(path.stream(), Stream.of(name)).toList(), member, updates));
    } else if (!value.isNull() && !isDefault(path, value)) {
      refuseIfItMatters(path, value, isReferenced);
    } else if (value.isNull() && updates && overlapsBody(path) && !isDefault(path, value)) {
      throw ambiguousNull(path);
    }
  }

  /** A read that ignores an unrelated argument is still the read that was asked for. */
  private void refuseIfItMatters(List<String> path, JsonNode value, boolean isReferenced) {
    boolean writes = call.tool().sideEffect().writes();
    boolean empty = value.isContainerNode() && Nodes.values(value).allMatch(JsonNode::isNull);
    if (isReferenced && !empty) {
      throw refuse(path, "cannot be sent without the other arguments that go with it");
    }
    if (isReferenced && writes) {
      throw refuse(
          path, "is empty, so the request would not mention it. Give it a value, or leave it out");
    }
    Set<String> offered = new LinkedHashSet<>(call.tool().inputSchema().parameters());
    offered.removeAll(call.fixedArguments());
    String hint =
        offered.contains(path.get(0)) ? "" : Configuration.didYouMean(path.get(0), offered);
    if (!hint.isEmpty()) {
      throw new ToolException(
          Verdict.INVALID_ARGUMENTS, "There is no argument " + quoted(path) + "." + hint);
    }
    if (writes) {
      throw refuse(
          path, "is not one that this tool sends, so it would have no effect. Leave it out");
    }
  }

  private boolean hasReferenceBelow(List<String> path) {
    return referenced.stream().anyMatch(other -> startsWith(other, path));
  }

  private boolean overlapsBody(List<String> path) {
    return inBody.stream().anyMatch(other -> startsWith(path, other) || startsWith(other, path));
  }

  private static boolean startsWith(List<String> path, List<String> start) {
    return path.size() >= start.size() && path.subList(0, start.size()).equals(start);
  }

  /** A default is the author's own doing, and says nothing of what the model wants. */
  private boolean isDefault(List<String> path, JsonNode value) {
    if (root == null) {
      root = call.tool().inputSchema().toTree();
    }
    JsonNode schema = root;
    for (String name : path) {
      schema = schema.path("properties").path(name);
      String reference = schema.path("$ref").asText();
      if (reference.startsWith("#/") && !schema.has("default")) {
        schema = root.at(reference.substring(1));
      }
    }
    return value.equals(schema.get("default"));
  }

  private static ToolException ambiguousNull(List<String> path) {
    return refuse(
        path,
        "is null or empty, which this tool cannot send. To keep its present value, leave it out. Null does not clear it");
  }

  private static ToolException refuse(List<String> path, String problem) {
    return new ToolException(
        Verdict.INVALID_ARGUMENTS, "The argument " + quoted(path) + " " + problem + ".");
  }

  private static String quoted(List<String> path) {
    return Json.write(String.join(".", path));
  }
}
