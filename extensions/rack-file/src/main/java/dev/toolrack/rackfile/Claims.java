package dev.toolrack.rackfile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Batch;
import dev.toolrack.Connector;
import dev.toolrack.Records;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import dev.toolrack.text.Hashes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Which rack file made each tool, connector and toolset. It is kept in the store's records, one for
 * each, and is written in the same change.
 */
final class Claims {
  /**
   * A file's claim to one entry.
   *
   * @param mark tells what the file made from anything that has had its name since
   * @param guards those that the file gave it
   */
  record Claim(String file, String mark, Set<String> guards) {}

  private final Batch batch;
  private final Records records;

  Claims(Batch batch) {
    this.batch = batch;
    this.records = batch.records("rack-file");
  }

  Optional<Claim> get(RackChanges.Kind kind, String name) {
    return records.get(key(kind, name)).map(Claims::read);
  }

  /** Returns the names that a file has claimed, in order. */
  List<String> namesOf(String file, RackChanges.Kind kind) {
    String prefix = key(kind, "");
    return records.all().entrySet().stream()
        .filter(
            record ->
                record.getKey().startsWith(prefix) && read(record.getValue()).file().equals(file))
        .map(record -> record.getKey().substring(prefix.length()))
        .toList();
  }

  /** Claims an entry as it is now, and writes nothing if that is claimed already. */
  void put(String file, RackChanges.Kind kind, String name, Set<String> guards) {
    Claim claim = new Claim(file, markOf(kind, name).orElseThrow(), guards);
    if (!get(kind, name).equals(Optional.of(claim))) {
      ObjectNode json =
          JsonNodeFactory.instance.objectNode().put("file", file).put("mark", claim.mark());
      guards.forEach(json.putArray("guards")::add);
      records.put(key(kind, name), Json.write(json));
    }
  }

  void remove(RackChanges.Kind kind, String name) {
    records.remove(key(kind, name));
  }

  boolean exists(RackChanges.Kind kind, String name) {
    return markOf(kind, name).isPresent();
  }

  /** Returns whether the rack still has what was claimed under this name. */
  boolean isIntact(RackChanges.Kind kind, String name) {
    return get(kind, name)
        .filter(claim -> markOf(kind, name).equals(Optional.of(claim.mark())))
        .isPresent();
  }

  /** A toolset goes by its id, since the rack itself edits one when a member is removed. */
  private Optional<String> markOf(RackChanges.Kind kind, String name) {
    return switch (kind) {
      case TOOL ->
          batch
              .storedTool(name)
              .map(
                  tool ->
                      Hashes.sha256(batch.tools().connectorOf(name).orElse("") + tool.toJson()));
      case CONNECTOR -> batch.storedConnector(name).map(Claims::markOf);
      case TOOLSET -> batch.storedToolset(name).flatMap(stored -> batch.toolsets().idOf(name));
    };
  }

  /** Of an MCP server, the file makes only the settings. People accept its definitions. */
  static String markOf(Connector connector) {
    return Hashes.sha256(
        connector.tools().stream()
            .map(
                tool ->
                    tool.type().orElse("").equals(ContentsReader.MCP)
                        ? Json.write(tool.configuration().path("server"))
                        : tool.toJson())
            .distinct()
            .collect(Collectors.joining("\n", connector.name(), "")));
  }

  private static Claim read(String text) {
    JsonNode json = Json.parse(text);
    return new Claim(
        json.path("file").asText(),
        json.path("mark").asText(),
        Nodes.values(json.path("guards")).map(JsonNode::asText).collect(Collectors.toSet()));
  }

  private static String key(RackChanges.Kind kind, String name) {
    return ChangeLog.word(kind) + "." + name;
  }
}
