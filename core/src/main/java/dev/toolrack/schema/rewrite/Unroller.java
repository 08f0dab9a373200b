package dev.toolrack.schema.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/**
 * Writes every reference out. One that would recur for ever, or grow the schema too much, ends in a
 * schema that has only its target's type.
 */
final class Unroller {
  /** Repeats only illustrate a form that the model has already seen, so they get little room. */
  private static final int MAX_GROWTH_WITH_REPEATS = 4 * 1024;

  private static final int MAX_GROWTH = 512 * 1024;
  private static final int MAX_REPEATS = 3;
  private static final int MAX_DEPTH = 32;

  private final JsonNode definitions;
  private final Inliner inliner;
  private final Deque<String> enclosing = new ArrayDeque<>();
  private int repeats;
  private int maxDepth;
  private long charactersLeft;

  private Unroller(JsonNode definitions) {
    this.definitions = definitions;
    this.inliner = new Inliner(definitions);
  }

  /** Returns the fullest form that fits. At depth 0 nothing is written out, so one always does. */
  static ObjectNode unroll(JsonNode root, JsonNode definitions) {
    Unroller unroller = new Unroller(definitions);
    ObjectNode tree = unroller.attempt(root, MAX_REPEATS, MAX_DEPTH, MAX_GROWTH_WITH_REPEATS);
    for (int depth = MAX_DEPTH; unroller.charactersLeft < 0; depth = depth * 3 / 4) {
      tree = unroller.attempt(root, 1, depth, MAX_GROWTH);
    }
    return tree;
  }

  private ObjectNode attempt(JsonNode root, int repeats, int maxDepth, int characters) {
    this.repeats = repeats;
    this.maxDepth = maxDepth;
    this.charactersLeft = characters;
    return write(root, 0);
  }

  private ObjectNode write(JsonNode schema, int depth) {
    ObjectNode own =
        Subschemas.map(
            schema, (keyword, child) -> child.isBoolean() ? child : write(child, depth + 1));
    if (own.remove("$ref") == null || charactersLeft < 0) {
      return own;
    }
    String name = Subschemas.referenceIn(schema);
    JsonNode target = definitions.path(name);
    int seen = Collections.frequency(enclosing, name);
    if (seen >= repeats || depth >= maxDepth) {
      ObjectNode end =
          both(own, Subschemas.pick(AllOf.merge(target, definitions), List.of("type")));
      DescriptionHints.add(
          end, seen > 0 ? "Has the form called " + name + "." : "Its details are left out here.");
      return end;
    }
    charactersLeft -= Json.write(target).length();
    enclosing.push(name);
    ObjectNode whole = both(own, write(target, depth + 1));
    enclosing.pop();
    if (seen == 0 && inliner.isRecursive(name)) {
      DescriptionHints.add(whole, "This form is called " + name + ".");
    }
    return whole;
  }

  private ObjectNode both(JsonNode beside, JsonNode target) {
    return AllOf.merge(Subschemas.listing("allOf", List.of(beside, target)), definitions);
  }
}
