package dev.toolrack.plain;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the short, plain JSON of an ordinary call, for which Jackson's parser would be a third of
 * the whole call's time. It only accepts: at a Unicode escape, an exponent, a long number or any
 * fault it gives up, and Jackson decides.
 */
public final class PlainReader {
  /** In longer text, Jackson's sharing of repeated names is worth more. */
  private static final int MAX_LENGTH = 4096;

  private static final int MAX_DIGITS = 18;
  private static final int MAX_NAMES = 16;
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";

  private final String text;
  private final List<String> names;
  private int at;
  private int nextName;

  private PlainReader(String text, List<String> names) {
    this.text = text;
    this.names = names;
  }

  /** Returns those of some names that {@link #read} can be told to expect. */
  public static List<String> expectable(Collection<String> names) {
    List<String> plain = new ArrayList<>();
    for (String name : names) {
      if (plain.size() < MAX_NAMES && !PlainWriter.needsEscapes(name)) {
        plain.add(name);
      }
    }
    return List.copyOf(plain);
  }

  /**
   * Returns the tree that Jackson would give, or null.
   *
   * @param names the {@link #expectable} names of members, in their likely order. The tree has
   *     these very strings, which need no copy and no new hash.
   */
  public static @Nullable JsonNode read(String text, int maxDepth, List<String> names) {
    if (text.length() > MAX_LENGTH) {
      return null;
    }
    PlainReader reader = new PlainReader(text, names);
    JsonNode value = reader.value(maxDepth);
    reader.peek();
    return reader.at == text.length() ? value : null;
  }

  /** Skips white space, and returns the next character without taking it; 0 at the end. */
  private char peek() {
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c > ' ' || (c != ' ' && c != '\n' && c != '\r' && c != '\t')) {
        return c;
      }
    }
    return 0;
  }

  private boolean take(char wanted) {
    if (peek() != wanted) {
      return false;
    }
    at++;
    return true;
  }

  private @Nullable JsonNode value(int levelsLeft) {
    return switch (peek()) {
      case '"' -> TextNode.valueOf(string());
      case '{' -> levelsLeft > 0 ? object(levelsLeft - 1) : null;
      case '[' -> levelsLeft > 0 ? array(levelsLeft - 1) : null;
      case 't' -> word("true", BooleanNode.TRUE);
      case 'f' -> word("false", BooleanNode.FALSE);
      case 'n' -> word("null", NullNode.instance);
      default -> number();
    };
  }

  private @Nullable JsonNode object(int levelsLeft) {
    at++;
    Members members = new Members();
    if (!take('}')) {
      do {
        String name = peek() == '"' ? name() : null;
        JsonNode value = name != null && take(':') ? value(levelsLeft) : null;
        if (name == null || value == null || members.put(name, value) != null) {
          return null;
        }
      } while (take(','));
      if (!take('}')) {
        return null;
      }
    }
    return new ObjectNode(JsonNodeFactory.instance, members);
  }

  private @Nullable JsonNode array(int levelsLeft) {
    at++;
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    if (take(']')) {
      return array;
    }
    do {
      JsonNode item = value(levelsLeft);
      if (item == null) {
        return null;
      }
      array.add(item);
    } while (take(','));
    return take(']') ? array : null;
  }

  private @Nullable String name() {
    for (int i = nextName; i < names.size(); i++) {
      String name = names.get(i);
      int end = at + 1 + name.length();
      if (end < text.length() && text.charAt(end) == '"' && text.startsWith(name, at + 1)) {
        at = end + 1;
        nextName = i + 1;
        return name;
      }
    }
    return string();
  }

  private @Nullable String string() {
    StringBuilder before = null;
    int start = at + 1;
    for (int end = start; end < text.length(); end++) {
      char c = text.charAt(end);
      if (c == '"') {
        at = end + 1;
        String rest = text.substring(start, end);
        return before == null ? rest : before.append(rest).toString();
      } else if (c == '\\') {
        int escape = end + 1 < text.length() ? ESCAPES.indexOf(text.charAt(end + 1)) : -1;
        if (escape < 0) {
          break;
        }
        before = before == null ? new StringBuilder() : before;
        before.append(text.substring(start, end)).append(ESCAPED.charAt(escape));
        start = ++end + 1;
      } else if (c < ' ') {
        break;
      }
    }
    return null;
  }

  private @Nullable JsonNode word(String word, JsonNode value) {
    if (!text.startsWith(word, at)) {
      return null;
    }
    at += word.length();
    return value;
  }

  /** Leaves an exponent unread, so that whatever comes next gives up. */
  private @Nullable JsonNode number() {
    boolean negative = take('-');
    int start = at;
    int point = -1;
    long digits = 0;
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c >= '0' && c <= '9') {
        digits = digits * 10 + (c - '0');
      } else if (c == '.' && point < 0) {
        point = at;
      } else {
        break;
      }
    }
    int whole = (point < 0 ? at : point) - start;
    if (whole == 0
        || (whole > 1 && text.charAt(start) == '0')
        || point == at - 1
        || at - start > MAX_DIGITS) {
      return null;
    }
    long value = negative ? -digits : digits;
    if (point >= 0) {
      return DecimalNode.valueOf(BigDecimal.valueOf(value, at - point - 1));
    }
    return value == (int) value ? IntNode.valueOf((int) value) : LongNode.valueOf(value);
  }
}
