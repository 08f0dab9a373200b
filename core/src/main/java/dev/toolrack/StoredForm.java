package dev.toolrack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The text that a {@link Store} keeps for each kind of entry. What users have stored must stay
 * readable, so fields may be added here but never renamed or removed.
 */
final class StoredForm {
  static final String TOOL = "tool";
  static final String CONNECTOR = "connector";
  static final String TOOLSET = "toolset";

  /** Starts the kind of an extension's records, which therefore cannot reach a secret. */
  static final String RECORD = "record:";

  /** The deepest definition that can be read back from inside its entry. */
  static final int MAX_DEFINITION_DEPTH = Json.MAX_DEPTH - 1;

  /** The same for a fixed argument, which lies four levels down. */
  static final int MAX_FIXED_DEPTH = Json.MAX_DEPTH - 4;

  private StoredForm() {}

  /** Returns how many levels of objects and arrays a value has. */
  static int depth(JsonNode value) {
    if (!value.isContainerNode()) {
      return 0;
    }
    int deepest = 0;
    for (JsonNode child : value) {
      deepest = Math.max(deepest, depth(child));
    }
    return deepest + 1;
  }

  /** Returns a bound on the size of a value's JSON text, without writing it. */
  static long mostBytes(JsonNode value) {
    if (!value.isContainerNode()) {
      // A character takes six bytes at most, as an escape, and a number a thousand digits and
      // zeros.
      return value.isTextual() ? 6L * value.textValue().length() + 3 : value.isNumber() ? 1_100 : 6;
    }
    long bytes = 3;
    for (Map.Entry<String, JsonNode> member : value.properties()) {
      bytes += 6L * member.getKey().length() + 3;
    }
    for (JsonNode child : value) {
      bytes += mostBytes(child);
    }
    return bytes;
  }

  static String write(Installed tool) {
    ObjectNode json = object().put("connector", tool.connector());
    return Json.write(json.set("definition", ToolJson.write(tool.tool())));
  }

  static String write(ConnectorState connector) {
    return Json.write(
        object().put("name", connector.name()).put("status", connector.status().name()));
  }

  static String write(Secret secret) {
    ObjectNode json = object().put("value", secret.value());
    secret.hosts().patterns().forEach(json.putArray("hosts")::add);
    return Json.write(json);
  }

  static String write(Toolset toolset) {
    ObjectNode json = object();
    toolset.tools().forEach(json.putArray("tools")::add);
    toolset.connectors().forEach(json.putArray("connectors")::add);
    ObjectNode overrides = json.putObject("overrides");
    toolset
        .overrides()
        .forEach(
            (tool, override) -> {
              ObjectNode fields = overrides.putObject(tool);
              override.name().ifPresent(name -> fields.put("name", name));
              override.description().ifPresent(text -> fields.put("description", text));
              override
                  .parameterDescriptions()
                  .forEach(fields.putObject("parameterDescriptions")::put);
              fields.putObject("fixedArguments").setAll(override.fixedTrees());
            });
    return Json.write(json);
  }

  static Installed readTool(String text, Map<String, Target> targets) {
    JsonNode json = Json.parse(text);
    Tool tool = ToolJson.readStored(json.path("definition"));
    Target target = targets.get(tool.type().orElseThrow());
    return new Installed(tool, json.path("connector").textValue(), target, null);
  }

  static ConnectorState readConnector(String text) {
    JsonNode json = Json.parse(text);
    return new ConnectorState(
        json.path("name").asText(), RegistrationStatus.valueOf(json.path("status").asText()));
  }

  static Secret readSecret(String text) {
    JsonNode json;
    try {
      json = Json.parse(text);
    } catch (JsonException e) {
      throw new IllegalArgumentException(e.summary()); // its message and cause quote the text
    }
    String[] hosts = strings(json.path("hosts"));
    return Secret.of(
        json.path("value").asText(),
        hosts.length == 0 ? AllowedHosts.any() : AllowedHosts.of(hosts));
  }

  static Toolset readToolset(String name, String text) {
    JsonNode json = Json.parse(text);
    Toolset.Builder toolset = Toolset.builder(name).add(strings(json.path("tools")));
    json.path("connectors").forEach(slug -> toolset.addConnector(slug.asText()));
    for (Map.Entry<String, JsonNode> entry : json.path("overrides").properties()) {
      JsonNode fields = entry.getValue();
      ToolOverride.Builder override = ToolOverride.builder();
      Optional.ofNullable(fields.path("name").textValue()).ifPresent(override::name);
      Optional.ofNullable(fields.path("description").textValue()).ifPresent(override::description);
      for (Map.Entry<String, JsonNode> p : fields.path("parameterDescriptions").properties()) {
        override.parameterDescription(p.getKey(), p.getValue().asText());
      }
      for (Map.Entry<String, JsonNode> p : fields.path("fixedArguments").properties()) {
        override.fixedArgument(p.getKey(), p.getValue());
      }
      toolset.override(entry.getKey(), override.build());
    }
    return toolset.build();
  }

  private static String[] strings(JsonNode array) {
    return IntStream.range(0, array.size())
        .mapToObj(i -> array.get(i).asText())
        .toArray(String[]::new);
  }

  private static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }
}
