package dev.toolrack.json;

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
import org.jspecify.annotations.Nullable;

/**
 * Reads the short, plain JSON of an ordinary call, for which Jackson's parser would be a third of
 * the whole call's time. It only accepts: at an escape, an exponent, a long number or any fault it
 * gives up, and Jackson decides.
 */
final class QuickReader {
  /** In longer text, Jackson's sharing of repeated names is worth more. */
  private static final int MAX_LENGTH = 4096;

  private static final int MAX_DIGITS = 18;

  private final String text;
  private int at;

  private QuickReader(String text) {
    this.text = text;
  }

  /** Returns the tree that Jackson would give, or null. */
  static @Nullable JsonNode read(String text, int maxDepth) {
    if (text.length() > MAX_LENGTH) {
      return null;
    }
    QuickReader reader = new QuickReader(text);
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
        String name = peek() == '"' ? string() : null;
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

  private @Nullable String string() {
    int start = at + 1;
    for (int end = start; end < text.length(); end++) {
      char c = text.charAt(end);
      if (c == '"') {
        at = end + 1;
        return text.substring(start, end);
      }
      if (c == '\\' || c < ' ') {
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
