package dev.toolrack.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Iterator;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * For Toolrack's own modules: walks a tree without the methods that Jackson added in 2.19, since a
 * host may have 2.18.
 */
public final class Nodes {
  private Nodes() {}

  /** Returns an array's items or an object's values. Any other node has none. */
  public static Stream<JsonNode> values(JsonNode node) {
    return StreamSupport.stream(
        Spliterators.spliterator(node.elements(), node.size(), Spliterator.ORDERED), false);
  }

  /** Passes on each name and value of an object. Any other node has none. */
  public static void forEach(JsonNode node, BiConsumer<String, JsonNode> action) {
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      action.accept(member.getKey(), member.getValue());
    }
  }

  /** Removes the items of an array, or the members of an object, whose values meet a test. */
  public static void removeIf(JsonNode node, Predicate<JsonNode> test) {
    for (Iterator<JsonNode> values = node.elements(); values.hasNext(); ) {
      if (test.test(values.next())) {
        values.remove();
      }
    }
  }
}
