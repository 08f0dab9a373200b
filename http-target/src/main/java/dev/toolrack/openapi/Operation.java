package dev.toolrack.openapi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One operation of a document.
 *
 * @param item the path item around it, which may have parameters and servers for it
 */
record Operation(String method, String path, JsonNode json, JsonNode item) {
  private static final Set<String> METHODS =
      Set.of("get", "put", "post", "delete", "options", "head", "patch", "trace", "query");

  /** Returns the operations in the document's order, and reports the paths that cannot be read. */
  static List<Operation> allIn(Documents documents, Consumer<Remark> unreadable) {
    List<Operation> all = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry : documents.root().path("paths").properties()) {
      String path = entry.getKey();
      try {
        if (!path.startsWith("x-")) {
          add(path, documents.resolve(entry.getValue()), all);
        }
      } catch (UnusableException e) {
        unreadable.accept(new Remark("* " + path, requireNonNull(e.getMessage())));
      }
    }
    return all;
  }

  private static void add(String path, JsonNode item, List<Operation> all) {
    for (Map.Entry<String, JsonNode> entry : item.properties()) {
      if (METHODS.contains(entry.getKey().toLowerCase(Locale.ROOT))) {
        all.add(
            new Operation(entry.getKey().toUpperCase(Locale.ROOT), path, entry.getValue(), item));
      }
    }
    for (Map.Entry<String, JsonNode> entry : item.path("additionalOperations").properties()) {
      all.add(new Operation(entry.getKey(), path, entry.getValue(), item));
    }
  }

  String label() {
    return method + " " + path;
  }

  String id() {
    return json.path("operationId").asText("");
  }

  List<String> tags() {
    return json.path("tags")
        .valueStream()
        .filter(JsonNode::isValueNode)
        .map(JsonNode::asText)
        .toList();
  }
}
