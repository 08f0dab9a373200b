package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.InputSchema;
import dev.toolrack.ToolCall;
import dev.toolrack.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which argument of a tool goes out under which name, so that a server's hint can be put in
 * arguments.
 */
final class ParameterNames {
  private final RequestTemplate template;
  private final ToolCall call;
  private final JsonNode schema;

  ParameterNames(RequestTemplate template, ToolCall call) {
    this.template = template;
    this.call = call;
    this.schema = call.tool().inputSchema().toTree();
  }

  /** Returns a name in lower case and without punctuation, as APIs spell one name in many ways. */
  static String fold(String name) {
    StringBuilder folded = new StringBuilder(name.length());
    name.chars()
        .filter(Character::isLetterOrDigit)
        .forEach(c -> folded.append(Character.toLowerCase((char) c)));
    return folded.toString();
  }

  /** Returns the argument that is the whole of a template, if a client may set it. */
  @Nullable String argumentOf(@Nullable Template value) {
    Placeholder sole = value == null ? null : value.sole();
    return sole != null && sole.path().size() == 1 && !call.fixedArguments().contains(sole.name())
        ? sole.name()
        : null;
  }

  /** Returns the entry of the query that has this decoded name. */
  Optional<Pairs.Pair> pairNamed(String name) {
    return template.url().query().pairs().stream()
        .filter(pair -> PercentEncoding.decoded(pair.name()).equals(name))
        .findFirst();
  }

  /**
   * Returns the first argument that has one of these folded names, in the query, a header or the
   * schema.
   */
  Optional<String> find(List<String> folded) {
    Map<String, @Nullable String> arguments = new HashMap<>();
    for (String parameter : call.tool().inputSchema().parameters()) {
      arguments.put(fold(parameter), call.fixedArguments().contains(parameter) ? null : parameter);
    }
    for (HeaderTemplate header : template.headers()) {
      if (header instanceof TextHeader text) {
        arguments.put(fold(text.name()), argumentOf(text.value()));
      }
    }
    for (Pairs.Pair pair : template.url().query().pairs()) {
      arguments.put(fold(PercentEncoding.decoded(pair.name())), argumentOf(pair.value()));
    }
    return folded.stream()
        .flatMap(name -> Optional.ofNullable(arguments.get(name)).stream())
        .findFirst();
  }

  JsonNode schemaOf(String argument) {
    return schema.path("properties").path(argument);
  }

  /**
   * Returns text from the wire as a value that the argument takes, and that is sent as the same
   * text.
   */
  Optional<JsonNode> valueOf(String argument, String text) {
    List<JsonNode> readings = new ArrayList<>();
    if (text.matches("true|false|0|-?[1-9]\\d{0,30}")) {
      readings.add(Json.parse(text));
    }
    // A model may round a long number, so text comes first for those.
    readings.add(text.length() > 15 ? 0 : readings.size(), TextNode.valueOf(text));
    return readings.stream()
        .filter(value -> accepts(call.arguments().deepCopy().set(argument, value)))
        .findFirst();
  }

  /** Whether a call without the argument is valid, and sends no default for it. */
  boolean canLeaveOut(String argument) {
    return !schemaOf(argument).has("default")
        && accepts(call.arguments().deepCopy().without(argument));
  }

  private boolean accepts(ObjectNode changed) {
    InputSchema rules = call.tool().inputSchema();
    return rules.validate(changed).size() <= rules.validate(call.arguments()).size();
  }
}
