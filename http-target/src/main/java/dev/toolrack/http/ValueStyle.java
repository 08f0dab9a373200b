package dev.toolrack.http;

import static java.util.stream.Collectors.joining;

import dev.toolrack.Configuration;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** How an argument is written out: OpenAPI's styles, and a few of Toolrack's own. */
enum ValueStyle {
  /** None is stated, so the place decides. */
  PLAIN(""),
  SIMPLE("simple"),
  LABEL("label"),
  MATRIX("matrix"),
  PATH("path"),
  PERCENT("percent"),
  FORM("form"),
  SPACE_DELIMITED("spaceDelimited"),
  PIPE_DELIMITED("pipeDelimited"),
  TAB_DELIMITED("tabDelimited"),
  DEEP_OBJECT("deepObject"),
  COOKIE("cookie"),
  JSON("json"),
  TEXT("text"),
  BASE64("base64");

  static final Set<ValueStyle> IN_TEXT = Set.of(PLAIN, SIMPLE, JSON, TEXT);
  static final Set<ValueStyle> IN_PATH = Set.of(PLAIN, SIMPLE, LABEL, MATRIX, PATH, JSON, TEXT);
  static final Set<ValueStyle> IN_HEADER = Set.of(PLAIN, SIMPLE, PERCENT, JSON, TEXT);
  static final Set<ValueStyle> IN_COOKIE = Set.of(PLAIN, FORM, COOKIE, JSON, TEXT);
  static final Set<ValueStyle> IN_PAIR =
      Set.of(PLAIN, FORM, SPACE_DELIMITED, PIPE_DELIMITED, TAB_DELIMITED, DEEP_OBJECT, JSON, TEXT);
  static final Set<ValueStyle> IN_PART =
      Set.of(
          PLAIN,
          FORM,
          SPACE_DELIMITED,
          PIPE_DELIMITED,
          TAB_DELIMITED,
          DEEP_OBJECT,
          JSON,
          TEXT,
          BASE64);

  private final String jsonName;

  ValueStyle(String jsonName) {
    this.jsonName = jsonName;
  }

  static ValueStyle parse(Configuration encoding) {
    String name = encoding.optionalString("style").orElse("");
    for (ValueStyle style : values()) {
      if (style.jsonName.equals(name)) {
        return style;
      }
    }
    throw encoding.refuse("style", "must be one of " + names(List.of(values())) + ".");
  }

  static String names(Collection<ValueStyle> styles) {
    return styles.stream()
        .filter(s -> s != PLAIN)
        .sorted()
        .map(s -> s.jsonName)
        .collect(joining(", "));
  }
}
