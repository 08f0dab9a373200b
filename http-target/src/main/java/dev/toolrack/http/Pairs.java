package dev.toolrack.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A query, a form body or cookies: {@code name=value} pairs.
 *
 * @param names those that the definition spells out, in lower case
 */
record Pairs(List<Pair> pairs, Set<String> names) {
  static final Pairs NONE = of(List.of());

  /**
   * One entry of the template. A call turns it into any number of pairs. The name, and the literal
   * text of the value, are already encoded.
   *
   * @param name is empty for a placeholder that stands alone
   * @param value is null for a name that stands alone
   */
  record Pair(String name, @Nullable Template value, Escape escape) {}

  static Pairs of(List<Pair> pairs) {
    return new Pairs(
        List.copyOf(pairs),
        Set.copyOf(pairs.stream().map(pair -> pair.name.toLowerCase(Locale.ROOT)).toList()));
  }

  /** Parses text that is already in the wire format, such as {@code a=1&b={{b}}}. */
  static Pairs parse(Template text, Escape escape, TemplateField field) {
    List<Pair> pairs = new ArrayList<>();
    for (Template pair : text.mapLiterals(PercentEncoding::literal).split('&')) {
      Placeholder alone = pair.sole();
      if (alone != null && alone.encoding().style() != ValueStyle.PLAIN) {
        pairs.add(new Pair("", pair.asValue(ValueStyle.IN_PAIR, field), escape));
        continue;
      }
      Template.Halves halves = pair.cut('=');
      String name = halves.before().asName(field);
      Template value = halves.after();
      if (value != null || !name.isEmpty()) {
        pairs.add(
            new Pair(
                name, value == null ? null : value.asValue(ValueStyle.IN_PAIR, field), escape));
      }
    }
    return of(pairs);
  }

  String render(PlaceholderValues values, String separator) {
    StringJoiner out = new StringJoiner(separator);
    for (Pair pair : pairs) {
      if (pair.value == null) {
        out.add(pair.name);
      } else {
        expand(pair, values, (name, value) -> out.add(name.isEmpty() ? value : name + '=' + value));
      }
    }
    return out.toString();
  }

  private static void noteNames(Pair pair, Placeholder sole, PlaceholderValues values) {
    ValueStyle style = sole.encoding().style();
    JsonNode value = values.get(sole);
    if (value.isObject()
        && sole.encoding().explode()
        && style != ValueStyle.PLAIN
        && style != ValueStyle.DEEP_OBJECT) {
      values.fixedNames().spread(value, sole);
    } else {
      values.name(
          pair.escape == Escape.URL || pair.escape == Escape.FORM
              ? PercentEncoding.decoded(pair.name)
              : pair.name,
          requireNonNull(pair.value));
    }
  }

  /** Hands over the pairs that one entry gives in this call. */
  void expand(Pair pair, PlaceholderValues values, BiConsumer<String, String> out) {
    Template value = requireNonNull(pair.value);
    Placeholder sole = value.sole();
    if (sole == null) {
      String text = value.renderIfPresent(values, pair.escape);
      if (text != null) {
        out.accept(pair.name, text);
      }
      return;
    }
    noteNames(pair, sole, values);
    new Expansion(sole, values, pair.escape)
        .pairs(
            pair.name,
            values.get(sole),
            (name, text) -> {
              // An exploded object brings its own names, and must not repeat a key or a fixed
              // value.
              if (!name.equals(pair.name)
                  && !name.equalsIgnoreCase(pair.name)
                  && names.contains(name.toLowerCase(Locale.ROOT))) {
                throw sole.refuse(
                    "has a member with a name that the request uses for something else");
              }
              out.accept(name, text);
            });
  }
}
