package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.json.Json;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Writes one placeholder's value in its style. A null is left out, as RFC 6570 has it. An item is
 * refused if its place cannot tell it from the style's own delimiter.
 */
record Expansion(Placeholder placeholder, PlaceholderValues values, Escape escape) {
  /** Returns the value as one piece of text, for a path, a header or part of a longer value. */
  String text(JsonNode value) {
    Encoding encoding = placeholder.encoding();
    boolean explode = encoding.explode();
    return switch (encoding.style()) {
      case SIMPLE -> join(value, ",", explode);
      case LABEL -> "." + join(value, explode ? "." : ",", explode);
      case MATRIX -> {
        StringBuilder text = new StringBuilder();
        pairs(
            encoding.name(),
            value,
            (name, item) -> text.append(';').append(name).append(item.isEmpty() ? "" : "=" + item));
        yield text.toString();
      }
      case JSON -> encode(Json.write(value));
      case PERCENT -> values.encode(placeholder, value, Escape.URL);
      default -> encode(value);
    };
  }

  /** Hands over the value as encoded pairs. The name is already encoded. */
  void pairs(String name, JsonNode value, BiConsumer<String, String> out) {
    ValueStyle style = placeholder.encoding().style();
    if (PlaceholderValues.isNothing(value)) {
      return;
    }
    if (style == ValueStyle.JSON || style == ValueStyle.TEXT) {
      out.accept(name, text(value));
    } else if (style == ValueStyle.DEEP_OBJECT) {
      nested(name, value, out);
    } else if (value.isContainerNode() && !placeholder.encoding().explode()) {
      String delimiter =
          switch (style) {
            case SPACE_DELIMITED -> encode(" ");
            case PIPE_DELIMITED -> encode("|");
            case TAB_DELIMITED -> encode("\t");
            default -> ",";
          };
      if (!value.isEmpty()) {
        out.accept(name, join(value, delimiter, false));
      }
    } else if (value.isObject() && style != ValueStyle.PLAIN) {
      value.properties().forEach(member -> repeat(key(member.getKey()), member.getValue(), out));
    } else {
      repeat(name, value, out);
    }
  }

  private void repeat(String name, JsonNode value, BiConsumer<String, String> out) {
    for (JsonNode item : PlaceholderValues.items(value)) {
      out.accept(name, encode(item));
    }
  }

  /** OpenAPI defines one level. Deeper ones follow the convention of PHP, Rails and Stripe. */
  private void nested(String name, JsonNode value, BiConsumer<String, String> out) {
    if (value.isObject()) {
      for (Map.Entry<String, JsonNode> member : value.properties()) {
        if (member.getKey().contains("[") || member.getKey().contains("]")) {
          throw placeholder.refuse("must not have a name with [ or ] in it");
        }
        nested(name + bracket(member.getKey()), member.getValue(), out);
      }
    } else if (value.isArray()) {
      for (int i = 0; i < value.size(); i++) {
        nested(name + bracket(Integer.toString(i)), value.get(i), out);
      }
    } else if (!value.isNull()) {
      out.accept(name, encode(value));
    }
  }

  private String bracket(String key) {
    return escape.apply('[' + key + ']', placeholder);
  }

  private String join(JsonNode value, String delimiter, boolean explode) {
    if (!value.isContainerNode()) {
      return encode(value);
    }
    List<String> pieces = new ArrayList<>();
    if (value.isArray()) {
      PlaceholderValues.items(value).forEach(item -> pieces.add(encode(item)));
    }
    for (Map.Entry<String, JsonNode> member : value.properties()) {
      if (!member.getValue().isNull()) {
        String key = key(member.getKey());
        String item = encode(member.getValue());
        pieces.addAll(explode ? List.of(key + '=' + item) : List.of(key, item));
      }
    }
    if (pieces.stream().anyMatch(piece -> piece.contains(delimiter))) {
      throw placeholder.refuse(
          "must not have an item with \""
              + URLDecoder.decode(delimiter, UTF_8)
              + "\" in it, which separates its items");
    }
    return String.join(delimiter, pieces);
  }

  private String key(String name) {
    String key = escape.apply(name, placeholder);
    if (key.isEmpty() || key.contains("=")) {
      throw placeholder.refuse("must not have a name that is empty or has = in it");
    }
    return key;
  }

  private String encode(String text) {
    return encode(TextNode.valueOf(text));
  }

  private String encode(JsonNode value) {
    String text = values.encode(placeholder, value, escape);
    boolean percentEncoded = escape == Escape.URL || escape == Escape.PATH || escape == Escape.FORM;
    if (percentEncoded && placeholder.encoding().allowReserved()) {
      text = PercentEncoding.restoreReserved(text);
      // Only a query can hold these two as they are.
      text = escape == Escape.PATH ? text.replace("/", "%2F").replace("?", "%3F") : text;
    }
    return placeholder.encoding().style() == ValueStyle.PATH ? text.replace("%2F", "/") : text;
  }
}
