package dev.toolrack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The text that a {@link Store} keeps for each kind of entry. What users have stored must stay
 * readable, so a released field changes only with a {@link Migration}.
 *
 * <p>A reader throws {@link DefinitionException} for an entry that it does not understand.
 */
final class StoredForm {
  static final String TOOL = "tool";
  static final String CONNECTOR = "connector";
  static final String TOOLSET = "toolset";
  static final String TOOL_SWITCH = "tool-switch";
  static final String CONNECTOR_SWITCH = "connector-switch";

  /** A tool states its format, since nothing else would tell whether it has been migrated. */
  static final int FORMAT = 2;

  static final String TOOL_START = "{\"format\":" + FORMAT + ",";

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
    ObjectNode json = object().put("format", FORMAT).put("connector", tool.connector());
    return Json.write(json.set("definition", ToolJson.write(tool.definition())));
  }

  static String write(ConnectorState connector) {
    ObjectNode json = object().put("name", connector.name()).put("source", connector.source());
    connector.otherTools().forEach(json.putArray("otherTools")::add);
    ObjectNode destinations = json.putObject("secretDestinations");
    connector
        .secretDestinations()
        .forEach((secret, to) -> to.forEach(destinations.putArray(secret)::add));
    return Json.write(json);
  }

  static String writeSwitch(boolean on) {
    return Json.write(object().put("isEnabled", on));
  }

  static String write(Secret secret) {
    ObjectNode json = object().put("value", secret.value());
    secret.hosts().patterns().forEach(json.putArray("hosts")::add);
    return Json.write(json);
  }

  static String write(StoredToolset stored) {
    Toolset toolset = stored.toolset();
    ObjectNode json = object().put("id", stored.id());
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
    Configuration fields = fields(json, "format", "connector", "definition");
    fields.optionalInt("format", 1, FORMAT);
    Tool tool = ToolJson.readStored(json.path("definition"));
    Target target = targets.get(tool.type().orElseThrow());
    return Installed.loaded(tool, json.path("connector").textValue(), target);
  }

  static ConnectorState readConnector(String text) {
    JsonNode json = Json.parse(text);
    Configuration fields = fields(json, "name", "source", "otherTools", "secretDestinations");
    Map<String, Set<String>> destinations = new TreeMap<>();
    json.path("secretDestinations")
        .properties()
        .forEach(
            entry ->
                destinations.put(
                    entry.getKey(), new TreeSet<>(List.of(strings(entry.getValue())))));
    return new ConnectorState(
        fields.string("name"),
        fields.optionalString("source").orElse(null),
        new TreeSet<>(fields.strings("otherTools")),
        destinations);
  }

  /** Whatever is not plainly on is off. */
  static boolean readSwitch(String text) {
    return Json.parse(text).equals(object().put("isEnabled", true));
  }

  private static Configuration fields(JsonNode json, String... known) {
    return new Configuration("", "", json).allowOnly(known);
  }

  static Secret readSecret(String text) {
    JsonNode json;
    try {
      json = Json.parse(text);
    } catch (JsonException e) {
      throw new IllegalArgumentException(e.summary()); // its message and cause quote the text
    }
    fields(json, "value", "hosts");
    String[] hosts = strings(json.path("hosts"));
    return Secret.of(
        json.path("value").asText(),
        hosts.length == 0 ? AllowedHosts.any() : AllowedHosts.of(hosts));
  }

  static StoredToolset readToolset(String name, String text) {
    JsonNode json = Json.parse(text);
    String id =
        fields(json, "id", "tools", "connectors", "overrides").optionalString("id").orElse("");
    Toolset.Builder toolset = Toolset.builder(name).add(strings(json.path("tools")));
    json.path("connectors").forEach(slug -> toolset.addConnector(slug.asText()));
    for (Map.Entry<String, JsonNode> entry : json.path("overrides").properties()) {
      JsonNode fields = entry.getValue();
      fields(fields, "name", "description", "parameterDescriptions", "fixedArguments");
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
    return new StoredToolset(id, toolset.build());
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
