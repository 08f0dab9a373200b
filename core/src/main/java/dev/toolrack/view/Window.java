package dev.toolrack.view;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * As much of a JSON value as fits a budget, from some place on. Appending each window to the part
 * at its place, and going on at {@code next}, gives back the whole value.
 *
 * @param next null after the last window
 */
record Window(JsonNode shown, @Nullable Position next) {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** An item, a field or a character, by its index within the part at a path. */
  record Position(JsonPointer path, int offset) {
    static final Position START = new Position(JsonPointer.empty(), 0);
  }

  static Window of(JsonNode whole, Position from, int budget) {
    Window window = cut(whole.at(from.path), from, budget, budget);
    return window.next != null ? window : new Window(window.shown, after(whole, from.path));
  }

  /** Returns how many items, fields or characters a value has. */
  static int length(JsonNode value) {
    return value.isTextual() ? value.textValue().length() : value.size();
  }

  private static Window cut(JsonNode value, Position from, int room, int budget) {
    if (value.isTextual()) {
      return cutText(value.textValue(), from, room);
    }
    if (!value.isContainerNode()) {
      return new Window(value, null);
    }
    JsonNode shown = value.isArray() ? NODES.arrayNode() : NODES.objectNode();
    List<String> names = namesOf(value);
    int left = room - 2;
    for (int i = from.offset; i < value.size(); i++) {
      String name = value.isArray() ? "" : names.get(i);
      JsonNode child = value.isArray() ? value.get(i) : value.get(name);
      int label = value.isArray() ? 1 : Json.write(name).length() + 2;
      int size = label + Json.write(child).length();
      if (size <= left) {
        append(shown, name, child);
        left -= size;
        continue;
      }
      // An item stays whole if any window can hold it. A large field is begun, as it is usually the
      // list.
      if (!shown.isEmpty() && (value.isArray() || size <= budget || left - label < budget / 4)) {
        return new Window(shown, new Position(from.path, i));
      }
      JsonPointer path =
          value.isArray() ? from.path.appendIndex(i) : from.path.appendProperty(name);
      Window part = cut(child, new Position(path, 0), left - label, budget);
      append(shown, name, part.shown);
      return new Window(
          shown,
          part.next != null
              ? part.next
              : i + 1 < value.size() ? new Position(from.path, i + 1) : null);
    }
    return new Window(shown, null);
  }

  /**
   * Counts characters as JSON writes them, and ends after a line if one ends in the second half.
   */
  private static Window cutText(String text, Position from, int room) {
    int asked = Math.min(from.offset, text.length());
    int start =
        asked > 0 && Character.isSupplementaryCodePoint(text.codePointAt(asked - 1))
            ? asked - 1
            : asked;
    int end = start;
    for (int left = room - 2; end < text.length() && (left >= 6 || end == start); ) {
      int c = text.codePointAt(end);
      left -=
          c == '"' || c == '\\' || c == '\n' || c > 0xFFFF
              ? 2
              : c < ' ' || Character.isSurrogate((char) c) ? 6 : 1;
      end += Character.charCount(c);
    }
    int line = text.lastIndexOf('\n', end - 1) + 1;
    end = end < text.length() && line > (start + end) / 2 ? line : end;
    return new Window(
        TextNode.valueOf(text.substring(start, end)),
        end < text.length() ? new Position(from.path, end) : null);
  }

  /** Returns what follows the part at a path, in its parent or further out. */
  private static @Nullable Position after(JsonNode whole, JsonPointer path) {
    for (JsonPointer part = path; !part.matches(); part = part.head()) {
      JsonNode parent = whole.at(part.head());
      int index =
          parent.isArray()
              ? part.last().getMatchingIndex()
              : namesOf(parent).indexOf(part.last().getMatchingProperty());
      if (index + 1 < parent.size()) {
        return new Position(part.head(), index + 1);
      }
    }
    return null;
  }

  static List<String> namesOf(JsonNode value) {
    return value.properties().stream().map(Map.Entry::getKey).toList();
  }

  private static void append(JsonNode container, String name, JsonNode child) {
    if (container instanceof ArrayNode array) {
      array.add(child);
    } else {
      ((ObjectNode) container).set(name, child);
    }
  }
}
