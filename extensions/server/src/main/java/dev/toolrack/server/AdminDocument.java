package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.InputSchema;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The admin API's OpenAPI document. Requests are routed and checked by it, so it cannot list a
 * route, a parameter or a field that the server does not take.
 */
final class AdminDocument {
  /**
   * One method at one path. {@code body} is the schema of its request's body, if that is an object.
   */
  record Operation(
      String id, String method, List<String> path, List<String> query, @Nullable InputSchema body) {
    /** Returns the path's parameters, or empty if this is another path. */
    Optional<Map<String, String>> match(List<String> segments) {
      if (segments.size() != path.size()) {
        return Optional.empty();
      }
      Map<String, String> parameters = new HashMap<>();
      for (int i = 0; i < path.size(); i++) {
        String expected = path.get(i);
        if (expected.startsWith("{") && !segments.get(i).isEmpty()) {
          parameters.put(expected.substring(1, expected.length() - 1), segments.get(i));
        } else if (!expected.equals(segments.get(i))) {
          return Optional.empty();
        }
      }
      return Optional.of(parameters);
    }
  }

  private final String text = read();
  private final List<Operation> operations = new ArrayList<>();

  AdminDocument() {
    JsonNode root = Json.parse(text.replace("#/components/schemas/", "#/$defs/"));
    for (Map.Entry<String, JsonNode> path : root.get("paths").properties()) {
      for (Map.Entry<String, JsonNode> method : path.getValue().properties()) {
        JsonNode operation = method.getValue();
        operations.add(
            new Operation(
                operation.get("operationId").asText(),
                method.getKey().toUpperCase(Locale.ROOT),
                List.of(path.getKey().substring(1).split("/")),
                queryOf(operation, root),
                bodyOf(operation, root)));
      }
    }
  }

  private static String read() {
    try (InputStream in = requireNonNull(AdminDocument.class.getResourceAsStream("openapi.json"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> queryOf(JsonNode operation, JsonNode root) {
    return Nodes.values(operation.path("parameters"))
        .map(
            parameter ->
                parameter.has("$ref")
                    ? root.at(parameter.get("$ref").asText().substring(1))
                    : parameter)
        .filter(parameter -> parameter.get("in").asText().equals("query"))
        .map(parameter -> parameter.get("name").asText())
        .toList();
  }

  private static @Nullable InputSchema bodyOf(JsonNode operation, JsonNode root) {
    JsonNode schema = operation.at("/requestBody/content/application~1json/schema");
    if (!schema.has("$ref")) {
      return null;
    }
    ObjectNode whole = schema.deepCopy();
    whole.put("type", "object").set("$defs", root.at("/components/schemas"));
    return InputSchema.fromJson(whole);
  }

  String text() {
    return text;
  }

  List<Operation> operations() {
    return operations;
  }
}
