package dev.toolrack.rackfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.yaml.YamlReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** Parses a file, and can then tell on which line each of its values is. */
final class FileText {
  private static final int MAX_YAML_MEBIBYTES = 2;
  private static final int MAX_JSON_MEBIBYTES = 64;

  private FileText() {}

  static FilePart read(FileLocation file, boolean isYaml) {
    byte[] bytes = file.bytes(isYaml ? MAX_YAML_MEBIBYTES : MAX_JSON_MEBIBYTES);
    try {
      return isYaml ? yaml(file, bytes) : json(file, bytes);
    } catch (JsonException e) {
      throw new DefinitionException(FilePart.printable(file.label() + ": " + e.getMessage()));
    } catch (DefinitionException e) {
      // Text that was copied from a web page looks right, so the parser's words would not help.
      String hint =
          new String(bytes, UTF_8).contains(":\u00a0")
              ? " A colon is followed by a no-break space. Make that a plain one."
              : "";
      throw new DefinitionException(FilePart.printable(file.label() + " " + e.getMessage() + hint));
    }
  }

  private static FilePart yaml(FileLocation file, byte[] bytes) {
    IdentityHashMap<JsonNode, Map<String, Integer>> lines = new IdentityHashMap<>();
    JsonNode root =
        YamlReader.read(
            bytes,
            (container, key, line) ->
                lines.computeIfAbsent(container, first -> new HashMap<>()).put(key, line));
    return new FilePart(
        file,
        pointer -> {
          JsonPointer parent = pointer.head();
          return parent == null
              ? 1
              : lines
                  .getOrDefault(root.at(parent), Map.of())
                  .getOrDefault(pointer.last().getMatchingProperty(), 1);
        },
        JsonPointer.empty(),
        root);
  }

  private static FilePart json(FileLocation file, byte[] bytes) {
    return new FilePart(
        file, pointer -> lineIn(bytes, pointer), JsonPointer.empty(), Json.parse(bytes));
  }

  /** Only a mistake needs a line, so a large file is not indexed but read again. */
  private static int lineIn(byte[] json, JsonPointer pointer) {
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      while (parser.nextToken() != null) {
        if (parser.getParsingContext().pathAsPointer().equals(pointer)) {
          return parser.currentTokenLocation().getLineNr();
        }
      }
      return 1;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
