package dev.toolrack.inventory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads an inventory strictly. No message quotes the input, not even a field's name. */
final class InventoryReader {
  /** Room for the most records with the longest fields, indented. */
  private static final int MAX_BYTES = 32 << 20;

  private static final List<String> RECORD_FIELDS =
      Stream.of(RecordField.values()).map(RecordField::jsonName).toList();

  private InventoryReader() {}

  static List<InventoryRecord> read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      return read(bytes.length, () -> Json.parse(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file + ": " + e, e);
    }
  }

  static List<InventoryRecord> read(String json) {
    return read(json.length(), () -> Json.parse(json));
  }

  private static List<InventoryRecord> read(int size, Supplier<JsonNode> parse) {
    if (size > MAX_BYTES) {
      throw Inventory.refuse("the text", "is over " + MAX_BYTES + " bytes");
    }
    JsonNode root;
    try {
      root = parse.get();
    } catch (JsonException e) {
      // A repeated key is quoted even in the summary.
      throw Inventory.refuse("the text", "is " + e.summary().replaceFirst("(?s) \".*\"", ""));
    }
    requireExactly(root, "the text", List.of("schema_version", "tools"));
    if (!Inventory.SCHEMA_VERSION.equals(root.path("schema_version").textValue())) {
      throw Inventory.refuse("schema_version", "must be " + Inventory.SCHEMA_VERSION);
    }
    if (!root.path("tools").isArray()) {
      throw Inventory.refuse("tools", "must be an array");
    }
    List<InventoryRecord> records = new ArrayList<>();
    for (JsonNode record : root.path("tools")) {
      String place = "tools[" + records.size() + "]";
      requireExactly(record, place, RECORD_FIELDS);
      records.add(
          new InventoryRecord(
              Stream.of(RecordField.values()).map(f -> f.readFrom(record, place)).toList()));
    }
    return records;
  }

  private static void requireExactly(JsonNode object, String place, List<String> fields) {
    if (!object.isObject()) {
      throw Inventory.refuse(place, "must be an object");
    }
    for (String field : fields) {
      if (!object.has(field)) {
        throw Inventory.refuse(place, "lacks the field " + field);
      }
    }
    if (object.size() > fields.size()) {
      throw Inventory.refuse(place, "must have no field but " + String.join(", ", fields));
    }
  }
}
