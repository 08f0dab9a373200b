package dev.toolrack.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Exact JSON: numbers keep every digit, and duplicate keys and trailing text are refused.
 *
 * <p>A number may have 1,000 digits and an exponent within ±1,000, and a property name 50,000
 * characters. All methods are thread-safe.
 */
public final class Json {
  /** The deepest nesting that is ever read. */
  public static final int MAX_DEPTH = 500;

  private static final Pattern FENCE = Pattern.compile("(?s)```(?:json)?(.*)```");

  private Json() {}

  /**
   * Parses one JSON value. A leading byte-order mark is skipped.
   *
   * @throws JsonException if the text is not exactly one JSON value within the limits
   */
  public static JsonNode parse(String text) {
    return parse(text, MAX_DEPTH);
  }

  /** Like {@link #parse(String)}, with at most {@code maxDepth} levels of objects and arrays. */
  public static JsonNode parse(String text, int maxDepth) {
    return TreeReader.read(withoutMark(text), Math.min(maxDepth, MAX_DEPTH));
  }

  /**
   * Like {@link #parse(String, int)}, for what a model wrote. It also takes a trailing comma, a raw
   * line break in a string, single quotes, bare names, comments, {@code +1}, {@code .5} and a
   * Markdown fence. Text that was cut off is refused.
   */
  public static JsonNode parseLeniently(String text, int maxDepth) {
    String json = withoutMark(text);
    Matcher fence = json.stripLeading().startsWith("```") ? FENCE.matcher(json.strip()) : null;
    return TreeReader.readLeniently(
        fence != null && fence.matches() ? fence.group(1) : json, Math.min(maxDepth, MAX_DEPTH));
  }

  private static String withoutMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** Like {@link #parse(String)}, for bytes in any Unicode encoding. */
  public static JsonNode parse(byte[] bytes) {
    return TreeReader.read(bytes, MAX_DEPTH);
  }

  /**
   * Checks text as {@link #parse(String)} does, without the memory that a tree takes.
   *
   * @throws JsonException if the text is not exactly one JSON value within the limits
   */
  public static void check(String text) {
    TreeReader.check(withoutMark(text));
  }

  /**
   * Writes a tree, map, collection, record or bean as compact JSON. Dates and times are ISO 8601.
   *
   * @throws JsonException if the value has no JSON form
   */
  public static String write(@Nullable Object value) {
    if (value == null) {
      return "null";
    }
    if (value instanceof String text) {
      return TreeWriter.write(TextNode.valueOf(text));
    }
    return value instanceof JsonNode tree ? TreeWriter.write(tree) : Mapper.write(value);
  }

  /** Returns a new tree that is equal to what parsing the value's JSON text gives. */
  public static JsonNode tree(@Nullable Object value) {
    return parse(write(value));
  }

  /**
   * Binds a tree to a record or bean. Properties that the type lacks are ignored.
   *
   * @throws JsonException if the tree does not fit the type; the cause is Jackson's exception
   */
  public static <T> T bind(JsonNode tree, Class<T> type) {
    return Mapper.bind(tree, type);
  }

  /** Returns how many levels of objects and arrays a tree has. */
  public static int depth(JsonNode value) {
    int deepest = 0;
    for (JsonNode child : value) {
      deepest = Math.max(deepest, depth(child));
    }
    return value.isContainerNode() ? deepest + 1 : 0;
  }
}
