package dev.toolrack.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.text.Text;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Builds a tree from Jackson's tokens, with the limits that a mapper cannot vary by call. */
final class TreeReader {
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          // Names come from models and servers, and must not pile up in the JVM's string table.
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  /** Takes the slips that leave no doubt. An unknown escape or a leading zero would. */
  private static final JsonFactory LENIENT =
      FACTORY
          .rebuild()
          .enable(
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS,
              JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
          .build();

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** Arithmetic on {@code 1e9999999} takes minutes, in our code and in a handler's. */
  private static final int MAX_EXPONENT = 1000;

  private final JsonParser parser;
  private final int maxDepth;

  private interface Source {
    JsonParser open() throws IOException;
  }

  private TreeReader(JsonParser parser, int maxDepth) {
    this.parser = parser;
    this.maxDepth = maxDepth;
  }

  static JsonNode read(String text, int maxDepth) {
    return read(() -> FACTORY.createParser(text), maxDepth, true);
  }

  static JsonNode readLeniently(String text, int maxDepth) {
    return read(() -> LENIENT.createParser(text), maxDepth, true);
  }

  static void check(String text) {
    read(() -> FACTORY.createParser(text), Json.MAX_DEPTH, false);
  }

  static JsonNode read(byte[] bytes, int maxDepth) {
    return read(() -> FACTORY.createParser(bytes), maxDepth, true);
  }

  private static JsonNode read(Source source, int maxDepth, boolean keeps) {
    try (JsonParser parser = source.open()) {
      return new TreeReader(parser, maxDepth).document(keeps);
    } catch (StreamConstraintsException e) {
      throw new JsonException(
          "over the limit of 1,000 digits in a number or 50,000 characters in a property name",
          true);
    } catch (JsonEOFException e) {
      throw new JsonException("not valid JSON: the text ends early" + at(e.getLocation()), false);
    } catch (JsonProcessingException e) {
      // Jackson advises switching on one of its features, which nobody who reads this can do.
      String detail =
          e.getOriginalMessage()
              .replace("maybe a (non-standard) comment?", "JSON has no comments")
              .replaceFirst("(?s)( \\(not recognized as one since Feature|: enable `).*", "");
      throw new JsonException("not valid JSON" + at(e.getLocation()), detail, e);
    } catch (IOException e) {
      throw new JsonException("not valid JSON", "the bytes are not Unicode text", e);
    }
  }

  private JsonNode document(boolean keeps) throws IOException {
    JsonToken first = parser.nextToken();
    if (first == null) {
      throw new JsonException("not valid JSON: the text is empty", false);
    }
    JsonNode value = NullNode.getInstance();
    if (keeps) {
      value = value(first, 0);
    } else {
      skip(first, 0, new OpenNames());
    }
    if (parser.nextToken() != null) {
      throw invalid("more text follows the value");
    }
    return value;
  }

  private JsonNode value(JsonToken token, int depth) throws IOException {
    return switch (token) {
      case VALUE_STRING -> NODES.textNode(parser.getText());
      case VALUE_NUMBER_INT -> integer();
      case VALUE_NUMBER_FLOAT -> decimal();
      case VALUE_TRUE -> BooleanNode.TRUE;
      case VALUE_FALSE -> BooleanNode.FALSE;
      case START_OBJECT -> object(deeper(depth));
      case START_ARRAY -> array(deeper(depth));
      default -> NullNode.getInstance();
    };
  }

  /** Refuses what {@link #value} does, and keeps only the names of the objects that are open. */
  private void skip(JsonToken token, int depth, OpenNames names) throws IOException {
    if (token == JsonToken.START_OBJECT) {
      int inner = deeper(depth);
      names.open(depth);
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        if (!names.add(depth, name)) {
          throw invalid("duplicate key " + Text.quote(name));
        }
        skip(parser.nextToken(), inner, names);
      }
    } else if (token == JsonToken.START_ARRAY) {
      int inner = deeper(depth);
      for (JsonToken t = parser.nextToken(); t != JsonToken.END_ARRAY; t = parser.nextToken()) {
        skip(t, inner, names);
      }
    } else if (token == JsonToken.VALUE_NUMBER_FLOAT) {
      decimal();
    }
  }

  private int deeper(int depth) {
    if (depth == maxDepth) {
      throw new JsonException("over the limit of " + maxDepth + " levels of nesting", true);
    }
    return depth + 1;
  }

  private JsonNode object(int depth) throws IOException {
    ObjectNode object = NODES.objectNode();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (object.has(name)) {
        throw invalid("duplicate key " + Text.quote(name));
      }
      JsonNode value = value(parser.nextToken(), depth);
      object.set(name, value);
    }
    return object;
  }

  private JsonNode array(int depth) throws IOException {
    ArrayNode array = NODES.arrayNode();
    for (JsonToken t = parser.nextToken(); t != JsonToken.END_ARRAY; t = parser.nextToken()) {
      array.add(value(t, depth));
    }
    return array;
  }

  private JsonNode integer() throws IOException {
    return switch (parser.getNumberType()) {
      case INT -> NODES.numberNode(parser.getIntValue());
      case LONG -> NODES.numberNode(parser.getLongValue());
      default -> NODES.numberNode(parser.getBigIntegerValue());
    };
  }

  private JsonNode decimal() throws IOException {
    BigDecimal number;
    try {
      number = parser.getDecimalValue();
    } catch (NumberFormatException | JsonProcessingException exponentBeyondInt) {
      throw hugeExponent();
    }
    if (Math.abs(number.precision() - 1L - number.scale()) > MAX_EXPONENT) {
      throw hugeExponent();
    }
    return DecimalNode.valueOf(number);
  }

  private JsonException hugeExponent() {
    String where = at(parser.currentTokenLocation());
    return new JsonException(
        "over the limit of " + MAX_EXPONENT + " for a number's exponent" + where, true);
  }

  private JsonException invalid(String problem) {
    return new JsonException(
        "not valid JSON: " + problem + at(parser.currentTokenLocation()), false);
  }

  private static String at(@Nullable JsonLocation location) {
    return location == null
        ? ""
        : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
  }
}
