package dev.toolrack.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.util.Iterator;

/** JSON laid out for people. Numbers and strings are written exactly as {@link Json} does. */
final class IndentedJson {
  private IndentedJson() {}

  static String write(JsonNode value) {
    StringBuilder text = new StringBuilder();
    write(value, "\n", text);
    return text.toString();
  }

  private static void write(JsonNode value, String newLine, StringBuilder text) {
    if (value.isEmpty()) {
      text.append(Json.write(value));
      return;
    }
    String inner = newLine + "  ";
    Iterator<String> names = value.fieldNames();
    char before = value.isObject() ? '{' : '[';
    for (JsonNode member : value) {
      text.append(before).append(inner);
      if (value.isObject()) {
        text.append(Json.write(names.next())).append(": ");
      }
      write(member, inner, text);
      before = ',';
    }
    text.append(newLine).append(value.isObject() ? '}' : ']');
  }
}
