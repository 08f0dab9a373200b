package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A JSON value with placeholders in it. Whatever is fixed was written out at registration. */
sealed interface JsonTemplate {

  /** Appends the value, or appends nothing and returns false if it is absent from this call. */
  boolean appendTo(StringBuilder out, PlaceholderValues values);

  /** A scalar without placeholders. */
  record Constant(String json) implements JsonTemplate {
    @Override
    public boolean appendTo(StringBuilder out, PlaceholderValues values) {
      out.append(json);
      return true;
    }
  }

  /** A placeholder that is a whole value. It keeps its type unless it was written in quotes. */
  record Whole(Placeholder placeholder, boolean quoted) implements JsonTemplate {
    @Override
    public boolean appendTo(StringBuilder out, PlaceholderValues values) {
      JsonNode value = values.get(placeholder);
      if (value.isMissingNode()) {
        return false;
      }
      if (value.isTextual() || (quoted && !value.isNull())) {
        out.append('"').append(values.encode(placeholder, value, Escape.JSON_STRING)).append('"');
      } else {
        out.append(values.encode(placeholder, value, Escape.VERBATIM));
      }
      return true;
    }
  }

  /** A string made of escaped literals and values. */
  record Text(Template text) implements JsonTemplate {
    @Override
    public boolean appendTo(StringBuilder out, PlaceholderValues values) {
      String escaped = text.renderIfPresent(values, Escape.JSON_STRING);
      if (escaped != null) {
        out.append('"').append(escaped).append('"');
      }
      return escaped != null;
    }
  }

  /** A member, whose label is its quoted name and a colon, or an element, which has neither. */
  record Entry(String name, String label, JsonTemplate value) {}

  /** An object or an array. */
  record Container(char open, List<Entry> entries, char close) implements JsonTemplate {
    @Override
    public boolean appendTo(StringBuilder out, PlaceholderValues values) {
      int start = out.append(open).length();
      for (Entry entry : entries) {
        int mark = out.length();
        out.append(mark > start ? "," : "").append(entry.label());
        if (!entry.value().appendTo(out, values)) {
          out.setLength(mark);
        }
      }
      out.append(close);
      return true;
    }
  }
}
