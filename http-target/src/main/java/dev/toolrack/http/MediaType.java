package dev.toolrack.http;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a {@code Content-Type} header says.
 *
 * @param essence the type and subtype, in lower case
 * @param charset the declared charset, or UTF-8 if there is none
 */
record MediaType(String essence, String charset) {
  private static final Pattern CHARSET =
      Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([^\\s;\"]+)");
  private static final Set<String> OTHER_TEXT =
      Set.of(
          "application/graphql",
          "application/javascript",
          "application/json-seq",
          "application/jsonl",
          "application/ndjson",
          "application/sql",
          "application/toml",
          "application/x-ndjson",
          "application/x-yaml",
          "application/yaml");

  static MediaType parse(String header) {
    int semicolon = header.indexOf(';');
    String essence = semicolon < 0 ? header : header.substring(0, semicolon);
    Matcher charset = semicolon < 0 ? null : CHARSET.matcher(header);
    return new MediaType(
        essence.strip().toLowerCase(Locale.ROOT),
        charset != null && charset.find() ? charset.group(1) : "UTF-8");
  }

  boolean isJson() {
    return essence.endsWith("/json") || essence.endsWith("+json");
  }

  boolean isXml() {
    return essence.endsWith("/xml") || essence.endsWith("+xml");
  }

  boolean isForm() {
    return essence.equals("application/x-www-form-urlencoded");
  }

  boolean isText() {
    return isJson()
        || isXml()
        || isForm()
        || essence.startsWith("text/")
        || essence.endsWith("+yaml")
        || OTHER_TEXT.contains(essence);
  }
}
