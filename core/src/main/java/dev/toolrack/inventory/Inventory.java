package dev.toolrack.inventory;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.Mode;
import dev.toolrack.ToolView;
import dev.toolrack.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an agent can do, with no description, URL, code, tag or secret. Immutable, with value
 * equality. Its JSON follows OpenMed's tool inventory contract.
 *
 * <p>A refusal is a {@link DefinitionException} that names the field and never the value.
 */
public final class Inventory {
  /** The contract that an inventory follows. */
  public static final String SCHEMA_VERSION = "openmed.agent.tool_inventory.v1";

  private static final int MAX_RECORDS = 10_000;

  private final List<InventoryRecord> records;

  private Inventory(List<InventoryRecord> unsorted) {
    if (unsorted.size() > MAX_RECORDS) {
      throw refuse("tools", "must have at most " + MAX_RECORDS + " records");
    }
    records = unsorted.stream().sorted(InventoryRecord.ORDER).toList();
    for (int i = 1; i < records.size(); i++) {
      if (InventoryRecord.ORDER.compare(records.get(i - 1), records.get(i)) == 0) {
        throw refuse("tools", "repeats a pair of tool_id and version");
      }
    }
  }

  /**
   * Lists the tools that a view can reach now in any mode, under the names and with the schemas
   * that its client sees.
   *
   * @param namespace two or more lower-case DNS labels, such as {@code shop.example}
   */
  public static Inventory of(ToolView view, String namespace) {
    if (!RecordField.isNamespace(namespace)) {
      throw refuse(
          "the namespace",
          "must be two or more lower-case DNS labels, such as shop.example, in at most 253 characters");
    }
    ToolView whole = view.withMode(Mode.LIST).withMaxResultChars(0);
    return new Inventory(Projection.of(whole.list(), namespace));
  }

  /** Reads an inventory whose records are in any order. */
  public static Inventory fromJson(String json) {
    return new Inventory(InventoryReader.read(json));
  }

  /** Like {@link #fromJson(String)}, from a tree. */
  public static Inventory fromJson(JsonNode json) {
    return fromJson(Json.write(json));
  }

  /** Like {@link #fromJson(String)}, from maps, lists and scalars. */
  public static Inventory fromJson(Map<String, ?> json) {
    return fromJson(Json.write(json));
  }

  /**
   * Like {@link #fromJson(String)}, from a file.
   *
   * @throws java.io.UncheckedIOException if the file cannot be read
   */
  public static Inventory read(Path file) {
    return new Inventory(InventoryReader.read(file));
  }

  /**
   * Returns the JSON Schema (draft 2020-12) of an inventory, as a new tree that is yours to change.
   */
  public static ObjectNode schema() {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    root.put("$schema", "https://json-schema.org/draft/2020-12/schema");
    ObjectNode envelope = closedObject(root, List.of("schema_version", "tools"));
    envelope
        .putObject("schema_version")
        .put("type", "string")
        .put("const", SCHEMA_VERSION)
        .put("maxLength", SCHEMA_VERSION.length());
    ObjectNode tools = envelope.putObject("tools").put("type", "array");
    tools.put("maxItems", MAX_RECORDS).put("uniqueItems", true);
    tools.putObject("items").put("$ref", "#/$defs/record");

    List<String> names = Stream.of(RecordField.values()).map(RecordField::jsonName).toList();
    ObjectNode record = closedObject(root.putObject("$defs").putObject("record"), names);
    for (RecordField field : RecordField.values()) {
      ObjectNode rules = record.putObject(field.jsonName());
      rules.put("type", "string").put("maxLength", field.maxLength);
      if (field == RecordField.SIDE_EFFECT_CLASS) {
        RecordField.sideEffects().forEach(rules.putArray("enum")::add);
      } else {
        rules.put("pattern", "^" + field.pattern.pattern() + "$");
      }
    }
    return root;
  }

  private static ObjectNode closedObject(ObjectNode schema, List<String> required) {
    schema.put("type", "object").put("additionalProperties", false);
    required.forEach(schema.putArray("required")::add);
    return schema.putObject("properties");
  }

  /** Returns {@link #schema()} as canonical text, which is the same each time. */
  public static String schemaJson() {
    return CanonicalJson.write(schema());
  }

  /** Returns the records, ordered by id and then numerically by version. */
  public List<InventoryRecord> records() {
    return records;
  }

  /**
   * Returns how this inventory differs from an earlier one, by tool id; empty if they are equal.
   */
  public List<InventoryChange> changesSince(Inventory earlier) {
    Map<String, List<InventoryRecord>> before = earlier.byId();
    Map<String, List<InventoryRecord>> after = byId();
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .sorted()
        .flatMap(
            id ->
                InventoryChange.between(
                    before.getOrDefault(id, List.of()), after.getOrDefault(id, List.of()))
                    .stream())
        .toList();
  }

  private Map<String, List<InventoryRecord>> byId() {
    return records.stream().collect(groupingBy(InventoryRecord::toolId));
  }

  /** Returns canonical JSON: sorted keys, ASCII, no spaces and no final newline. */
  public String toJson() {
    ObjectNode root = JsonNodeFactory.instance.objectNode().put("schema_version", SCHEMA_VERSION);
    ArrayNode tools = root.putArray("tools");
    for (InventoryRecord record : records) {
      ObjectNode json = tools.addObject();
      Stream.of(RecordField.values())
          .forEach(field -> json.put(field.jsonName(), record.get(field)));
    }
    return CanonicalJson.write(root);
  }

  /** Returns a Markdown table with a row for each record. */
  public String toMarkdown() {
    return "| Tool | Version | Capability | Side effect | Schema digest |\n|---|---|---|---|---|\n"
        + records.stream()
            .map(
                record ->
                    Stream.of(RecordField.values())
                        .map(record::get)
                        .collect(joining("` | `", "| `", "` |\n")))
            .collect(joining());
  }

  static DefinitionException refuse(String field, String problem) {
    return new DefinitionException("inventory: " + field + " " + problem + ".");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Inventory that && records.equals(that.records);
  }

  @Override
  public int hashCode() {
    return records.hashCode();
  }

  @Override
  public String toString() {
    return "Inventory[" + records.size() + " records]";
  }
}
