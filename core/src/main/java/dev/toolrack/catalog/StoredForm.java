package dev.toolrack.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.AllowedHosts;
import dev.toolrack.DefinitionException;
import dev.toolrack.Secret;
import dev.toolrack.Target;
import dev.toolrack.Tool;
import dev.toolrack.Toolset;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.text.Text;
import java.util.List;
import java.util.Map;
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
  static final String PER_TENANT = "per-tenant-secret";
  static final String TOOL_SWITCH = "tool-switch";
  static final String CONNECTOR_SWITCH = "connector-switch";

  /** A tool states its format, since nothing else would tell whether it has been migrated. */
  static final int FORMAT = 2;

  static final String TOOL_START = "{\"format\":" + FORMAT + ",";

  /** Starts the kind of an extension's records, which therefore cannot reach a secret. */
  static final String RECORD = "record:";

  /** The deepest definition that can be read back from inside its entry. */
  static final int MAX_DEFINITION_DEPTH = Json.MAX_DEPTH - 1;

  private StoredForm() {}

  static String write(CatalogEntry tool) {
    return TOOL_START
        + "\"connector\":"
        + Json.write(tool.connector())
        + ",\"definition\":"
        + tool.definition().toJson()
        + "}";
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
    secret.type().ifPresent(type -> json.put("type", type).set("settings", secret.settings()));
    return Json.write(json);
  }

  static String write(StoredToolset stored) {
    ObjectNode json = object().put("id", stored.id()).setAll(stored.toolset().toJson());
    return Json.write(stored.addsToRacks() ? json.put("addsToRack", true) : json);
  }

  static String write(AllowedHosts hosts) {
    ObjectNode json = object();
    hosts.patterns().forEach(json.putArray("hosts")::add);
    return Json.write(json);
  }

  /**
   * What this version does not know of it is passed over, since leaving it out would let the rack's
   * secret stand in.
   */
  static AllowedHosts readPerTenant(String text) {
    return hostsOf(Json.parse(text));
  }

  private static AllowedHosts hostsOf(JsonNode json) {
    String[] hosts = strings(json.path("hosts"));
    return hosts.length == 0 ? AllowedHosts.any() : AllowedHosts.of(hosts);
  }

  static CatalogEntry readTool(String text, Map<String, Target> targets) {
    JsonNode json = Json.parse(text);
    allowOnly(json, "format", "connector", "definition");
    if (json.path("format").asInt() > FORMAT) {
      throw new DefinitionException("its format is newer than " + FORMAT + ".");
    }
    Tool tool = Tool.fromTrustedJson(json.path("definition"));
    Target target = targets.get(tool.type().orElseThrow());
    return CatalogEntry.loaded(tool, json.path("connector").textValue(), target);
  }

  static ConnectorState readConnector(String text) {
    JsonNode json = Json.parse(text);
    allowOnly(json, "name", "source", "otherTools", "secretDestinations");
    Map<String, Set<String>> destinations = new TreeMap<>();
    json.path("secretDestinations")
        .properties()
        .forEach(
            entry ->
                destinations.put(
                    entry.getKey(), new TreeSet<>(List.of(strings(entry.getValue())))));
    return new ConnectorState(
        json.path("name").asText(),
        json.path("source").textValue(),
        new TreeSet<>(List.of(strings(json.path("otherTools")))),
        destinations);
  }

  /** Whatever is not plainly on is off. */
  static boolean readSwitch(String text) {
    return Json.parse(text).equals(object().put("isEnabled", true));
  }

  private static void allowOnly(JsonNode json, String... known) {
    json.fieldNames()
        .forEachRemaining(
            field -> {
              if (!List.of(known).contains(field)) {
                throw new DefinitionException(Text.printable(field) + " is not a known field.");
              }
            });
  }

  static Secret readSecret(String text) {
    JsonNode json;
    try {
      json = Json.parse(text);
    } catch (JsonException e) {
      throw new IllegalArgumentException(e.summary()); // its message and cause quote the text
    }
    allowOnly(json, "value", "hosts", "type", "settings");
    String value = json.path("value").asText();
    return json.has("type")
        ? Secret.ofType(json.path("type").asText(), json.path("settings"), value, hostsOf(json))
        : Secret.of(value, hostsOf(json));
  }

  static StoredToolset readToolset(String name, String text) {
    if (!(Json.parse(text) instanceof ObjectNode json)) {
      throw new DefinitionException("it is not a JSON object.");
    }
    String id = json.path("id").asText();
    boolean adds = json.path("addsToRack").booleanValue();
    return new StoredToolset(
        id, Toolset.fromJson(name, json.remove(List.of("id", "addsToRack"))), adds);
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
