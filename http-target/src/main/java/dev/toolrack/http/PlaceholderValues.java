package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.ToolCall;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the placeholders stand for in one call. Not thread-safe. */
final class PlaceholderValues {
  /** Stands for each secret in a dry run. No place escapes these characters. */
  static final String MASK = "~REDACTED~";

  private final ToolCall call;
  private final boolean masked;
  private final Map<String, JsonNode> secrets = new HashMap<>();
  private final Coverage coverage;
  private final FixedNames fixedNames;

  /** No secret can stand in a host, so none is looked up before this is known. */
  private String host = "";

  PlaceholderValues(ToolCall call, boolean masked) {
    this.masked = masked;
    this.call = call;
    this.coverage = new Coverage(call);
    this.fixedNames = new FixedNames(call.fixedArguments());
  }

  /** Sets where the request goes, which decides the secrets that it may carry. */
  void sendTo(String host) {
    this.host = host;
  }

  ToolCall call() {
    return call;
  }

  boolean isMasked() {
    return masked;
  }

  Coverage coverage() {
    return coverage;
  }

  FixedNames fixedNames() {
    return fixedNames;
  }

  /** Notes values in a place without names, such as a path, under those of their arguments. */
  void nameByItself(Template value) {
    for (Placeholder placeholder : value.placeholders()) {
      fixedNames.named(placeholder.name(), get(placeholder), placeholder);
    }
  }

  /** Notes the name under which a template's value goes out, if it is one whole argument. */
  void name(String name, Template value) {
    Placeholder sole = value.sole();
    if (sole != null && sole.kind() == Placeholder.Kind.ARGUMENT && !isNothing(get(sole))) {
      fixedNames.named(name, get(sole), sole);
    }
  }

  static boolean isNothing(JsonNode value) {
    return value.isMissingNode() || value.isNull();
  }

  /** Returns the items of an array, or else the value itself, without any that is nothing. */
  static List<JsonNode> items(JsonNode value) {
    if (value.isArray()) {
      return Nodes.values(value).filter(item -> !item.isNull()).toList();
    }
    return isNothing(value) ? List.of() : List.of(value);
  }

  JsonNode arguments() {
    return call.arguments();
  }

  /** Returns the value, or a missing node for an absent argument. Nothing else may be absent. */
  JsonNode get(Placeholder placeholder) {
    String name = placeholder.name();
    return switch (placeholder.kind()) {
      case ARGUMENT -> {
        coverage.referenced(placeholder);
        JsonNode value = call.arguments();
        for (String step : placeholder.path()) {
          value = value.path(step);
        }
        yield value;
      }
      case SECRET ->
          secrets.computeIfAbsent(
              name, key -> TextNode.valueOf(masked ? MASK : call.secret(key, host)));
      case CALLER ->
          TextNode.valueOf(
              call.caller()
                  .attribute(name)
                  .or(() -> call.caller().tenant().filter(id -> name.equals("tenant")))
                  .orElseThrow(() -> placeholder.refuse("is missing")));
    };
  }

  /** Returns a string as it is and any other value as its JSON text, escaped for its place. */
  String encode(Placeholder placeholder, JsonNode value, Escape escape) {
    String text = value.isTextual() ? value.textValue() : Json.write(value);
    String escaped = escape.apply(text, placeholder);
    coverage.written(placeholder);
    // An echo may escape this spelling once more. The rack foresees that for URLs and JSON only.
    if (placeholder.kind() == Placeholder.Kind.SECRET
        && (escape == Escape.XML || escape == Escape.FORM)
        && !escaped.equals(text)) {
      conceal(escaped);
    }
    return escaped;
  }

  /** Keeps a value that was derived from a secret out of the result and the log. */
  void conceal(String derived) {
    if (!masked) {
      call.conceal(derived);
    }
  }
}
