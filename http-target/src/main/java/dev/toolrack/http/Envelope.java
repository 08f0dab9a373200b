package dev.toolrack.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.toolrack.Content;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a JSON answer says around its items, such as a link to the next page. Arrays are skipped and
 * no tree is built, so reading it costs little beside a large answer.
 *
 * @param hints the values that concern paging, by their {@linkplain ParameterNames#fold folded}
 *     path without any wrapper: {@code links.next.href} is {@code nexthref}
 * @param counts the numbers of items and pages, by folded name. They may count something else, such
 *     as money.
 * @param items the length of the longest list
 * @param hasOnlyErrors whether it lists errors and has no data, as GraphQL's failures do
 */
record Envelope(
    Map<String, String> hints, Map<String, String> counts, int items, boolean hasOnlyErrors) {
  static final Envelope NONE = new Envelope(Map.of(), Map.of(), 0, false);

  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(JsonFactory.Feature.INTERN_FIELD_NAMES).build();
  private static final Set<String> WRAPPERS =
      Set.of(
          "meta",
          "metadata",
          "links",
          "paging",
          "pagination",
          "pages",
          "page",
          "pageinfo",
          "responsemetadata",
          "cursor",
          "cursors");
  private static final List<String> SIGNS = List.of("ext", "ore\"", "otal", "age", "\"errors\"");
  private static final Pattern COUNT = Pattern.compile("total\\w*|(current|last)?page|pagecount");

  /** These are about pages even where the list is absent, or is an object. */
  private static final Pattern SURE =
      Pattern.compile("next(page)?(token|cursor)|hasnextpage|nextafter");

  private static final int MAX_HINTS = 32;
  private static final int LIST_DEPTH = 2;
  private static final int MAX_DEPTH = 5;

  static Envelope of(Content body) {
    String json = body.text();
    if (body.kind() != Content.Kind.JSON
        || !json.stripLeading().startsWith("{")
        || SIGNS.stream().noneMatch(json::contains)) {
      return NONE;
    }
    try (JsonParser parser = FACTORY.createParser(json)) {
      return parser.nextToken() == JsonToken.START_OBJECT ? new Reader(parser).read() : NONE;
    } catch (IOException pastALimitOfJacksons) {
      return NONE;
    }
  }

  private static final class Reader {
    private final JsonParser parser;
    private final Map<String, String> hints = new LinkedHashMap<>();
    private final Map<String, String> counts = new LinkedHashMap<>();
    private int items = -1;
    private boolean hasErrors;
    private boolean hasData;

    Reader(JsonParser parser) {
      this.parser = parser;
    }

    Envelope read() throws IOException {
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        JsonToken token = parser.nextToken();
        if (name.equals("errors") && token == JsonToken.START_ARRAY) {
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            hasErrors = true;
            parser.skipChildren();
          }
        } else {
          hasData |= name.equals("data") && token != JsonToken.VALUE_NULL;
          value(ParameterNames.fold(name), 0, true);
        }
      }
      // Without a list, "next" is some other thing's name, such as the episode after this one.
      if (items < 0) {
        hints.keySet().removeIf(name -> !SURE.matcher(name).matches());
        counts.clear();
      }
      return new Envelope(hints, counts, Math.max(items, 0), hasErrors && !hasData);
    }

    private void value(String name, int depth, boolean aboutPaging) throws IOException {
      JsonToken token = parser.currentToken();
      boolean isHint = aboutPaging && (name.contains("next") || name.equals("hasmore"));
      if (token == JsonToken.START_OBJECT && depth < MAX_DEPTH) {
        for (String inner = parser.nextFieldName(); inner != null; inner = parser.nextFieldName()) {
          parser.nextToken();
          String folded = ParameterNames.fold(inner);
          if (name.equals("pageinfo")) {
            // GraphQL has it at any depth, and takes its end cursor as "after".
            value(folded.equals("endcursor") ? "nextafter" : folded, depth + 1, true);
          } else {
            value(
                (isHint ? name : "") + folded,
                depth + 1,
                depth < LIST_DEPTH && (isHint || (aboutPaging && WRAPPERS.contains(name))));
          }
        }
      } else if (token == JsonToken.START_ARRAY && depth <= LIST_DEPTH) {
        int length = 0;
        for (; parser.nextToken() != JsonToken.END_ARRAY; length++) {
          parser.skipChildren();
        }
        items = Math.max(items, length);
      } else if (token.isStructStart()) {
        parser.skipChildren();
      } else if (aboutPaging && counts.size() < MAX_HINTS && COUNT.matcher(name).matches()) {
        counts.putIfAbsent(name, parser.getText());
      } else if (isHint && token != JsonToken.VALUE_NULL && hints.size() < MAX_HINTS) {
        hints.putIfAbsent(name, parser.getText());
      }
    }
  }
}
