package dev.toolrack.inventory;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Nodes;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Map;

/** JSON with sorted keys, ASCII escapes and no spaces, so that equal values have equal bytes. */
final class CanonicalJson {
  private static final Comparator<String> BY_CODE_POINT =
      Comparator.comparing(key -> key.codePoints().toArray(), Arrays::compare);

  private CanonicalJson() {}

  static String write(JsonNode value) {
    if (value.isObject()) {
      return value.properties().stream()
          .sorted(Map.Entry.comparingByKey(BY_CODE_POINT))
          .map(member -> quote(member.getKey()) + ':' + write(member.getValue()))
          .collect(joining(",", "{", "}"));
    }
    if (value.isArray()) {
      return Nodes.values(value).map(CanonicalJson::write).collect(joining(",", "[", "]"));
    }
    if (value.isNumber()) {
      return value.decimalValue().stripTrailingZeros().toPlainString();
    }
    return value.isTextual() ? quote(value.textValue()) : value.asText();
  }

  private static String quote(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int shortEscape = "\"\\\b\f\n\r\t".indexOf(c);
      if (shortEscape >= 0) {
        out.append('\\').append("\"\\bfnrt".charAt(shortEscape));
      } else if (c < ' ' || c > '~') {
        out.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        out.append(c);
      }
    }
    return out.append('"').toString();
  }
}
