package dev.toolrack.openapi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.json.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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
    JsonNode paths = documents.inlined(documents.root().path("paths"));
    if (Documents.referenceIn(paths) != null) {
      try {
        documents.resolve(paths);
      } catch (UnusableException e) {
        throw new DefinitionException("the document's paths cannot be read: " + e.getMessage());
      }
    }
    for (Map.Entry<String, JsonNode> entry : paths.properties()) {
      String path = entry.getKey();
      try {
        if (!path.startsWith("x-")) {
          add(documents, path, documents.resolve(documents.inlined(entry.getValue())), all);
        }
      } catch (UnusableException e) {
        unreadable.accept(new Remark("* " + path, requireNonNull(e.getMessage())));
      }
    }
    return all;
  }

  /** References are followed now, because names and filters need the id and the tags. */
  private static void add(Documents documents, String path, JsonNode item, List<Operation> all) {
    for (Map.Entry<String, JsonNode> entry : item.properties()) {
      String method = methodNamed(entry.getKey());
      if (method != null) {
        all.add(new Operation(method, path, documents.inlined(entry.getValue()), item));
      }
    }
    for (Map.Entry<String, JsonNode> entry : item.path("additionalOperations").properties()) {
      all.add(new Operation(entry.getKey(), path, documents.inlined(entry.getValue()), item));
    }
  }

  /** Returns the method that a field of a path item stands for, if it stands for one. */
  static @Nullable String methodNamed(String field) {
    return METHODS.contains(field.toLowerCase(Locale.ROOT)) ? field.toUpperCase(Locale.ROOT) : null;
  }

  String label() {
    return method + " " + path;
  }

  String id() {
    return json.path("operationId").asText("");
  }

  List<String> tags() {
    return Nodes.values(json.path("tags"))
        .filter(JsonNode::isValueNode)
        .map(JsonNode::asText)
        .toList();
  }
}
