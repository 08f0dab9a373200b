package dev.toolrack.http;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code Content-Type} header says.
 *
 * @param essence the type and subtype, in lower case
 * @param charset the declared charset, or null
 */
record MediaType(String essence, @Nullable String charset) {
  private static final Pattern CHARSET =
      Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([^\\s;\"]+)");
  private static final Pattern JSON =
      Pattern.compile(
          ".*[/+.]json|application/x-(amz-)?json(-[\\d.]+)?|application/json-(patch|rpc|home)");
  private static final Pattern OTHER_TEXT =
      Pattern.compile(
          "text/.*|message/rfc822|.*\\+(yaml|json-seq|csv)|application/(x-)?"
              + "(csv|ecmascript|graphql|javascript|json-seq|json-?l|json-?lines|ldjson|ndjson|n-triples|n-quads"
              + "|pem-file|pem-certificate-chain|sh|sparql-query|sql|subrip|text|toml|xml-dtd|yaml|yml)"
              + "|application/vnd\\.(oai\\.openapi|apple\\.mpegurl|github(\\.v3)?\\.(diff|patch|sha|html))");

  static MediaType parse(String header) {
    int semicolon = header.indexOf(';');
    String essence = semicolon < 0 ? header : header.substring(0, semicolon);
    Matcher charset = semicolon < 0 ? null : CHARSET.matcher(header);
    return new MediaType(
        essence.strip().toLowerCase(Locale.ROOT),
        charset != null && charset.find() ? charset.group(1) : null);
  }

  boolean isJson() {
    return essence.endsWith("/json") || JSON.matcher(essence).matches();
  }

  boolean isXml() {
    return essence.endsWith("/xml") || essence.endsWith("+xml");
  }

  boolean isForm() {
    return essence.equals("application/x-www-form-urlencoded");
  }

  boolean isText() {
    return isJson() || isXml() || isForm() || OTHER_TEXT.matcher(essence).matches();
  }
}
