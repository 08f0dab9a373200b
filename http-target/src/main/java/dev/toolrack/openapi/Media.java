package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds of media type, in the order that a body's are preferred in. */
enum Media {
  JSON,
  /** A wildcard, which takes JSON as well as anything. */
  ANY,
  FORM,
  MULTIPART,
  TEXT,
  BINARY;

  private static final Pattern TEXTUAL =
      Pattern.compile(
          "text/.*|.*[/+-](xml|yaml|jsonl|ndjson|jsonlines|json-seq|graphql|sql|toml|javascript|jwt)");

  static Media of(String mediaType) {
    String essence = essence(mediaType);
    if (essence.endsWith("/json") || essence.endsWith("+json")) {
      return JSON;
    }
    return switch (essence) {
      case "*/*", "application/*" -> ANY;
      case "application/x-www-form-urlencoded" -> FORM;
      default ->
          essence.startsWith("multipart/")
              ? MULTIPART
              : TEXTUAL.matcher(essence).matches() ? TEXT : BINARY;
    };
  }

  /**
   * Returns the best of the types offered. Among patch formats, a merge is the one a model can
   * write.
   */
  static Optional<String> best(JsonNode content) {
    if (content.size() < 2) {
      Iterator<String> only = content.fieldNames();
      return only.hasNext() ? Optional.of(only.next()) : Optional.empty();
    }
    return content.properties().stream()
        .map(Map.Entry::getKey)
        .min(
            Comparator.comparing(Media::of)
                .thenComparing(type -> !essence(type).equals("application/json"))
                .thenComparing(type -> !essence(type).equals("application/merge-patch+json"))
                .thenComparing(type -> type.contains("*")));
  }

  static boolean isXml(String mediaType) {
    String essence = essence(mediaType);
    return essence.endsWith("/xml") || essence.endsWith("+xml");
  }

  static String essence(String mediaType) {
    int end = mediaType.indexOf(';');
    return (end < 0 ? mediaType : mediaType.substring(0, end)).strip().toLowerCase(Locale.ROOT);
  }
}
