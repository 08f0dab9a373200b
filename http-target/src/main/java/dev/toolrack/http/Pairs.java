package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A query or a form body: {@code name=value} pairs joined by ampersands. */
record Pairs(List<Pair> pairs) {
  static final Pairs NONE = new Pairs(List.of());

  /** One entry of the template. A call turns it into any number of encoded pairs. */
  interface Pair {
    void addTo(StringJoiner out, Values values);
  }

  /** Parses text that is already in the wire format, such as {@code a=1&b={{b}}}. */
  static Pairs parse(Template text, Escape escape, Field field) {
    List<Pair> pairs = new ArrayList<>();
    for (Template pair : text.mapLiterals(PercentEncoding::literal).split('&')) {
      Template.Halves halves = pair.cut('=');
      String name = halves.before().asName(field);
      Template value = halves.after();
      if (value != null) {
        pairs.add(pair(name, value, escape));
      } else if (!name.isEmpty()) {
        pairs.add((out, values) -> out.add(name));
      }
    }
    return new Pairs(List.copyOf(pairs));
  }

  /** The name, and the literal text of the value, are already encoded. */
  static Pair pair(String name, Template value, Escape escape) {
    Placeholder sole = value.sole();
    if (sole == null) {
      return (out, values) -> {
        String text = value.renderIfPresent(values, escape);
        if (text != null) {
          out.add(name + '=' + text);
        }
      };
    }
    return (out, values) -> {
      JsonNode given = values.get(sole);
      Iterable<JsonNode> items = given.isArray() ? given : List.of(given);
      for (JsonNode item : items) {
        if (!Values.isNothing(item)) {
          out.add(name + '=' + values.encode(sole, item, escape));
        }
      }
    };
  }

  String render(Values values) {
    StringJoiner out = new StringJoiner("&");
    for (Pair pair : pairs) {
      pair.addTo(out, values);
    }
    return out.toString();
  }
}
