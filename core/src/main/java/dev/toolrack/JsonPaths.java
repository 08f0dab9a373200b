package dev.toolrack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Dotted paths into a tree, which pass through arrays. A path is matched against the names that the
 * tree has, so a name may itself hold a dot, as {@code @odata.count} does.
 */
final class JsonPaths {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private JsonPaths() {}

  /**
   * Returns what is at the path, or a missing node. An array gives an array, with null for each
   * item that lacks the path. A null ends the path, as an empty array does.
   */
  static JsonNode follow(JsonNode tree, String path) {
    if (tree.isNull()) {
      return tree;
    }
    if (tree.isArray()) {
      ArrayNode found = NODES.arrayNode();
      boolean any = tree.isEmpty();
      for (JsonNode item : tree) {
        JsonNode value = follow(item, path);
        any |= !value.isMissingNode();
        found.add(value.isMissingNode() ? NODES.nullNode() : value);
      }
      return any ? found : NODES.missingNode();
    }
    JsonNode value = tree.path(path);
    for (int dot = path.indexOf('.');
        dot >= 0 && value.isMissingNode();
        dot = path.indexOf('.', dot + 1)) {
      value = follow(tree.path(path.substring(0, dot)), path.substring(dot + 1));
    }
    return value;
  }

  /** Returns the tree with only these paths. A scalar that a path goes on from becomes null. */
  static JsonNode keep(JsonNode tree, List<String> paths) {
    if (tree.isArray()) {
      ArrayNode kept = NODES.arrayNode();
      tree.forEach(item -> kept.add(keep(item, paths)));
      return kept;
    }
    if (!tree.isObject()) {
      return NODES.nullNode();
    }
    ObjectNode kept = NODES.objectNode();
    for (Map.Entry<String, JsonNode> member : tree.properties()) {
      String name = member.getKey();
      List<String> below = new ArrayList<>();
      for (String path : paths) {
        if (path.startsWith(name) && path.startsWith(".", name.length())) {
          below.add(path.substring(name.length() + 1));
        }
      }
      if (paths.contains(name)) {
        kept.set(name, member.getValue());
      } else if (!below.isEmpty()) {
        kept.set(name, keep(member.getValue(), below));
      }
    }
    return kept;
  }
}
