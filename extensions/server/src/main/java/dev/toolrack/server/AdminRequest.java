package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Violation;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.json.Nodes;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One request to the admin API, read whole. A method refuses what is wrong with its part. */
final class AdminRequest {
  private static final int MAX_FAULTS = 10;

  private final AdminDocument.Operation operation;
  private final Map<String, String> path;
  private final Map<String, String> query = new HashMap<>();
  private final byte[] body;
  private final Map<String, String> traceContext;

  AdminRequest(
      AdminDocument.Operation operation,
      Map<String, String> path,
      String rawQuery,
      byte[] body,
      Map<String, String> traceContext) {
    this.operation = operation;
    this.path = path;
    this.body = body;
    this.traceContext = traceContext;
    Stream.of(rawQuery.split("&")).filter(pair -> !pair.isEmpty()).forEach(this::addToQuery);
  }

  /** A misspelt filter that was ignored would widen the answer without a word. */
  private void addToQuery(String pair) {
    String[] parts = pair.split("=", 2);
    String name = decode(parts[0]);
    if (!operation.query().contains(name)) {
      String known = operation.query().isEmpty() ? "none" : String.join(", ", operation.query());
      throw new StatusException(
          400, Json.write(name) + " is not a query parameter. This route takes " + known + ".");
    }
    if (query.put(name, parts.length == 1 ? "" : decode(parts[1])) != null) {
      throw new StatusException(400, "The query has " + name + " twice. Send it once.");
    }
  }

  static String decode(String encoded) {
    // The HTTP parser reads each byte of the URL as one character.
    String text = new String(encoded.getBytes(ISO_8859_1), UTF_8);
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new StatusException(400, "The URL has a % without two hex digits. Write a % as %25.");
    }
  }

  Map<String, String> traceContext() {
    return traceContext;
  }

  String path(String name) {
    return requireNonNull(path.get(name), name);
  }

  Optional<String> query(String name) {
    return Optional.ofNullable(query.get(name));
  }

  /** Returns the body unchecked, for a reader with checks of its own. */
  JsonNode json() {
    if (!hasBody()) {
      throw new StatusException(400, "The body is empty. Send JSON.");
    }
    try {
      return Json.parse(body);
    } catch (JsonException e) {
      // The parser's own message quotes the text, which may be a secret.
      throw new StatusException(
          400, "The body is " + (path.containsKey("secret") ? e.summary() : e.getMessage()));
    }
  }

  boolean hasBody() {
    return body.length > 0;
  }

  /** Returns the body, which meets the operation's schema. */
  JsonNode fields() {
    JsonNode json = json();
    List<Violation> faults = requireNonNull(operation.body()).validate(json);
    if (!faults.isEmpty()) {
      throw new StatusException(
          400,
          "The body is not valid. "
              + faults.stream().limit(MAX_FAULTS).map(Violation::toString).collect(joining("; ")));
    }
    return json;
  }

  /** Refuses a body whose {@code name}, which it may leave out, is not the one in the path. */
  void checkNameIs(String parameter, JsonNode json) {
    if (json.has("name") && !path(parameter).equals(json.get("name").textValue())) {
      throw new StatusException(
          400,
          "name differs from the path's. To rename a "
              + parameter
              + ", create another and delete this one.");
    }
  }

  /** Returns the refusal for a path that names something which the rack lacks. */
  StatusException notFound(String parameter) {
    return StatusException.notFound(parameter, path(parameter));
  }

  static String[] strings(JsonNode array) {
    return Nodes.values(array).map(JsonNode::asText).toArray(String[]::new);
  }
}
