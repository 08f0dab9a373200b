package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import dev.toolrack.Tool;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Finds the secrets that a definition names, without compiling it. */
final class SecretNames {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{\\{\\p{javaWhitespace}*+secret\\p{javaWhitespace}*+:([^{}]++)}}");

  private SecretNames() {}

  static List<String> of(Tool tool) {
    Configuration http = Configuration.of(tool);
    Set<String> names = new TreeSet<>();
    for (String field : http.fields()) {
      http.optionalJson(field).ifPresent(value -> collect(value, names));
    }
    return List.copyOf(names);
  }

  private static void collect(JsonNode value, Set<String> names) {
    if (value.isTextual()) {
      PLACEHOLDER.matcher(value.textValue()).results().forEach(m -> names.add(m.group(1).strip()));
    }
    value.forEach(child -> collect(child, names));
  }
}
