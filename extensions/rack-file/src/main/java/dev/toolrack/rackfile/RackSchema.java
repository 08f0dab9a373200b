package dev.toolrack.rackfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.InputSchema;
import dev.toolrack.Violation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * The JSON Schema of a rack file. A file is checked by it, so it cannot promise what is not read.
 */
final class RackSchema {
  private static final String TEXT = read();
  private static final InputSchema SCHEMA = InputSchema.fromJson(TEXT);

  private RackSchema() {}

  static String text() {
    return TEXT;
  }

  static void check(FilePart root) {
    if (root.value().isMissingNode()) {
      throw root.refuse(
          "the file is empty. If it is meant to list nothing, write tools: [] in it.");
    }
    if (!root.value().isObject()) {
      throw root.refuse("a rack file is a mapping of sections, such as tools: and toolsets:.");
    }
    if (root.has("secrets")) {
      throw root.get("secrets")
          .refuse(
              "a rack file holds no secret. Write {{secret:name}} where one is needed, and set it in the rack.");
    }
    if (root.has("openapi") || root.has("swagger")) {
      throw root.refuse("this describes an API. Name it as a spec under apis: in a rack file.");
    }
    // A definition has a reader of its own, whose messages name the tool.
    ObjectNode rest = root.without();
    if (rest.path("tools").isArray()) {
      ArrayNode standIns = rest.putArray("tools");
      root.value()
          .path("tools")
          .forEach(tool -> standIns.add(tool.isObject() ? TextNode.valueOf("-") : tool));
    }
    List<Violation> faults = SCHEMA.validate(rest);
    if (!faults.isEmpty()) {
      throw root.refuseField(faults.get(0).toString());
    }
  }

  private static String read() {
    try (InputStream in =
        requireNonNull(RackSchema.class.getResourceAsStream("rack.schema.json"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
