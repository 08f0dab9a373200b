package dev.toolrack.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Store;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.util.ArrayList;
import java.util.List;

/**
 * Brings entries of format 1 to format 2, in any store. Format 1 kept an operator's switch inside
 * the tool or connector, and did not mark an imported tool.
 */
final class Migration {
  private Migration() {}

  /** Returns the entries to write, which are none for a store that is up to date. */
  static List<Store.Entry> of(List<Store.Entry> entries) {
    List<Store.Entry> changed = new ArrayList<>();
    for (Store.Entry entry : entries) {
      String text = entry.value();
      if (text != null
          && entry.kind().equals(StoredForm.TOOL)
          && !text.startsWith(StoredForm.TOOL_START)) {
        tool(entry.key(), parse(text), changed);
      } else if (text != null && entry.kind().equals(StoredForm.CONNECTOR)) {
        connector(entry.key(), parse(text), changed);
      }
    }
    return changed;
  }

  /** A damaged entry is passed over here, and reported when it is read. */
  private static ObjectNode parse(String text) {
    try {
      if (Json.parse(text) instanceof ObjectNode object) {
        return object;
      }
      return JsonNodeFactory.instance.objectNode();
    } catch (JsonException e) {
      return JsonNodeFactory.instance.objectNode();
    }
  }

  private static void tool(String name, ObjectNode json, List<Store.Entry> changed) {
    if (json.has("format") || !(json.get("definition") instanceof ObjectNode definition)) {
      return;
    }
    // Who disabled it was not stored. Taking it for an operator keeps it off through a redeploy.
    if (!definition.path("isEnabled").asBoolean(true)) {
      definition.put("isEnabled", true);
      changed.add(new Store.Entry(StoredForm.TOOL_SWITCH, name, StoredForm.writeSwitch(false)));
    }
    if (looksImported(json) && !definition.path("inputSchema").findValues("format").isEmpty()) {
      definition.put("checkFormats", false);
    }
    if (definition.path("configuration") instanceof ObjectNode configuration
        && configuration.has("http")) {
      configuration.set(
          "http", Json.parse(doubleBackslashes(Json.write(configuration.get("http")))));
    }
    ObjectNode marked = json.objectNode().put("format", StoredForm.FORMAT).setAll(json);
    changed.add(new Store.Entry(StoredForm.TOOL, name, Json.write(marked)));
  }

  /** In format 1 a backslash before a placeholder was only a backslash. Now it escapes. */
  private static String doubleBackslashes(String json) {
    return json.replaceAll("(?<!\\\\)\\\\++(?=\\{\\{)", "$0$0");
  }

  /** The importer made HTTP tools in a connector, and always said whether others are allowed. */
  private static boolean looksImported(JsonNode tool) {
    return tool.hasNonNull("connector")
        && tool.at("/definition/type").asText().equals("http")
        && tool.at("/definition/inputSchema").has("additionalProperties");
  }

  private static void connector(String slug, ObjectNode json, List<Store.Entry> changed) {
    JsonNode status = json.remove("status");
    if (status != null) {
      changed.add(new Store.Entry(StoredForm.CONNECTOR, slug, Json.write(json)));
      if (!status.asText().equals("ENABLED")) {
        changed.add(
            new Store.Entry(StoredForm.CONNECTOR_SWITCH, slug, StoredForm.writeSwitch(false)));
      }
    }
  }
}
