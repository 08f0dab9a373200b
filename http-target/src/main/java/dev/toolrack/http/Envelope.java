package dev.toolrack.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.toolrack.Content;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * What a JSON answer says around its items, such as a link to the next page. Arrays are skipped and
 * no tree is built, so reading it costs little beside a large answer.
 *
 * @param hints the values that concern paging, by their {@linkplain ParameterNames#fold folded}
 *     path without any wrapper: {@code links.next.href} is {@code nexthref}
 * @param hasOnlyErrors whether it lists errors and has no data, as GraphQL's failures do
 */
record Envelope(Map<String, String> hints, boolean hasOnlyErrors) {
  static final Envelope NONE = new Envelope(Map.of(), false);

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
  private static final int MAX_HINTS = 32;

  static Envelope of(Content body) {
    String json = body.text();
    if (body.kind() != Content.Kind.JSON
        || !(json.contains("ext") || json.contains("ore\"") || json.contains("\"errors\""))) {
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
    private boolean hasList;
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
      return new Envelope(hasList ? hints : Map.of(), hasErrors && !hasData);
    }

    private void value(String name, int depth, boolean aboutPaging) throws IOException {
      JsonToken token = parser.currentToken();
      boolean isHint = aboutPaging && (name.contains("next") || name.equals("hasmore"));
      if (token == JsonToken.START_OBJECT && depth < 2) {
        for (String inner = parser.nextFieldName(); inner != null; inner = parser.nextFieldName()) {
          parser.nextToken();
          value(
              (isHint ? name : "") + ParameterNames.fold(inner),
              depth + 1,
              isHint || (aboutPaging && WRAPPERS.contains(name)));
        }
      } else if (token.isStructStart()) {
        hasList |= token == JsonToken.START_ARRAY;
        parser.skipChildren();
      } else if (isHint && token != JsonToken.VALUE_NULL && hints.size() < MAX_HINTS) {
        hints.putIfAbsent(name, parser.getText());
      }
    }
  }
}
