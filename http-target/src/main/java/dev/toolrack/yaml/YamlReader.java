package dev.toolrack.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Builds a JSON tree from SnakeYAML's events, with the scalars of YAML 1.2, so that {@code NO} and
 * a date stay strings. Jackson's YAML module cannot merge a list of mappings or replay a large
 * anchor, and SnakeYAML's own trees keep a position for every node.
 */
public final class YamlReader {
  public static final String NOT_UNICODE = "is not UTF-8 text. Save it as UTF-8.";

  /** What aliases may add in all, where a value counts one, and one more for 32 characters. */
  private static final long MAX_REPLAYED = 2_000_000;

  private static final int MAX_DEPTH = 200;
  private static final int MAX_QUOTED = 120;
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,400})(\\.\\d{1,400})?([eE][+-]?\\d{1,3})?");
  private static final Pattern LOOSE_NUMBER =
      Pattern.compile("[-+]?(\\.\\d{1,40}|(0|[1-9]\\d{0,40})(\\.\\d{0,40})?)([eE][+-]?\\d{1,2})?");

  private record Anchored(JsonNode value, long weight, int height) {}

  /** Is told on which line, from 1, each member of an object and each item of an array starts. */
  @FunctionalInterface
  public interface Positions {
    /** Takes a member's name, or an item's index. A merged member is at its {@code <<}. */
    void note(JsonNode container, String key, int line);
  }

  private final Parser events;
  private final Positions positions;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long weight;
  private long replayed;
  private int deepest;

  private YamlReader(Reader text, Positions positions) {
    this.positions = positions;
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    events = new ParserImpl(new StreamReader(text), options);
  }

  /** Returns a tree in which an alias is the very node of its anchor. */
  public static JsonNode read(Reader text) {
    return read(text, (container, key, line) -> {});
  }

  /** Reads a file's bytes, which may start with a byte-order mark. */
  public static JsonNode read(byte[] bytes, Positions positions) {
    return read(new UnicodeReader(new ByteArrayInputStream(bytes)), positions);
  }

  private static JsonNode read(Reader text, Positions positions) {
    try {
      return new YamlReader(text, positions).document();
    } catch (MarkedYAMLException e) {
      throw refuse(e.getProblemMark(), e.getProblem());
    } catch (YAMLException e) {
      throw new DefinitionException(
          e.getCause() instanceof IOException
              ? NOT_UNICODE
              : "is not JSON or YAML: " + e.getMessage() + ".");
    }
  }

  private JsonNode document() {
    JsonNode root = MissingNode.getInstance();
    events.getEvent();
    while (events.getEvent().is(Event.ID.DocumentStart)) {
      Mark start = events.peekEvent().getStartMark();
      JsonNode next = value(0);
      if (!next.isNull() && !root.isMissingNode()) {
        throw refuse(start, "a second document starts");
      }
      root = next.isNull() ? root : next;
      events.getEvent();
    }
    return root;
  }

  private JsonNode value(int depth) {
    NodeEvent event = (NodeEvent) events.getEvent();
    if (event instanceof AliasEvent) {
      return replay(event, depth);
    }
    long before = weight++;
    int deepestOutside = deepest;
    deepest = 0;
    reach(depth, event);
    JsonNode value;
    if (event instanceof ScalarEvent scalar) {
      weight += scalar.getValue().length() / 32;
      value = scalar(scalar);
    } else {
      value = event.is(Event.ID.SequenceStart) ? sequence(depth + 1) : mapping(depth + 1);
      events.getEvent();
    }
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), new Anchored(value, weight - before, deepest - depth));
    }
    deepest = Math.max(deepest, deepestOutside);
    return value;
  }

  private JsonNode replay(NodeEvent alias, int depth) {
    Anchored anchored = anchors.get(alias.getAnchor());
    if (anchored == null) {
      throw refuse(
          alias.getStartMark(),
          "the alias " + quote(alias.getAnchor()) + " has no anchor that ends before it");
    }
    weight += anchored.weight;
    replayed += anchored.weight;
    if (replayed > MAX_REPLAYED) {
      throw new DefinitionException(
          "has aliases that expand to over " + MAX_REPLAYED + " values. Use $ref in their place.");
    }
    reach(depth + anchored.height, alias);
    return anchored.value;
  }

  private void reach(int depth, Event event) {
    deepest = Math.max(deepest, depth);
    if (depth > MAX_DEPTH) {
      throw refuse(event.getStartMark(), "it is nested over " + MAX_DEPTH + " levels deep");
    }
  }

  private ArrayNode sequence(int depth) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    while (!events.checkEvent(Event.ID.SequenceEnd)) {
      positions.note(array, String.valueOf(array.size()), lineOf(events.peekEvent()));
      array.add(value(depth));
    }
    return array;
  }

  private ObjectNode mapping(int depth) {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    Set<String> own = new HashSet<>();
    while (!events.checkEvent(Event.ID.MappingEnd)) {
      Event start = events.peekEvent();
      JsonNode key = value(depth);
      String name = start instanceof ScalarEvent scalar ? scalar.getValue() : key.asText();
      JsonNode value = value(depth);
      if (key.isContainerNode()) {
        throw refuse(start.getStartMark(), "a key is not text");
      } else if (name.equals("<<") && start instanceof ScalarEvent scalar && scalar.isPlain()) {
        for (JsonNode merged : value.isArray() ? value : List.of(value)) {
          if (!merged.isObject()) {
            throw refuse(start.getStartMark(), "<< is given something else than a mapping");
          }
          for (Map.Entry<String, JsonNode> member : merged.properties()) {
            if (object.putIfAbsent(member.getKey(), member.getValue()) == null) {
              positions.note(object, member.getKey(), lineOf(start));
            }
          }
        }
      } else if (own.add(name)) {
        object.set(name, value);
        positions.note(object, name, lineOf(start));
      } else {
        throw refuse(start.getStartMark(), "the key " + quote(name) + " is repeated");
      }
    }
    return object;
  }

  private static JsonNode scalar(ScalarEvent event) {
    String text = event.getValue();
    String tag = event.getTag();
    boolean typed =
        tag == null ? event.isPlain() : tag.matches("tag:yaml.org,2002:(int|float|bool|null)");
    if (!typed) {
      return TextNode.valueOf(text);
    }
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> NullNode.instance;
      case "true", "True", "TRUE" -> BooleanNode.TRUE;
      case "false", "False", "FALSE" -> BooleanNode.FALSE;
      default -> text.charAt(0) > '9' ? TextNode.valueOf(text) : numberOrText(text);
    };
  }

  /** Leading zeros make text: the versions of YAML disagree on the number, and it is a code. */
  private static JsonNode numberOrText(String text) {
    if (NUMBER.matcher(text).matches()) {
      return Json.parse(text);
    }
    return LOOSE_NUMBER.matcher(text).matches()
        ? Json.tree(new BigDecimal(text))
        : TextNode.valueOf(text);
  }

  private static int lineOf(Event event) {
    return event.getStartMark().getLine() + 1;
  }

  private static String quote(String name) {
    return Json.write(name.length() > MAX_QUOTED ? name.substring(0, MAX_QUOTED) + "..." : name);
  }

  private static DefinitionException refuse(Mark mark, String problem) {
    return new DefinitionException(
        "is not usable JSON or YAML: "
            + problem
            + " at line "
            + (mark.getLine() + 1)
            + ", column "
            + (mark.getColumn() + 1)
            + ".");
  }
}
