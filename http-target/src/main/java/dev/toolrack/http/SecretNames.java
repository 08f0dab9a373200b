package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import dev.toolrack.Tool;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the secrets that a definition names, without compiling it. */
final class SecretNames {
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?<!\\\\)(?:\\\\\\\\)*+\\{\\{\\p{javaWhitespace}*+secret\\p{javaWhitespace}*+:([^{}]++)}}");

  private static final Pattern ORIGIN = Pattern.compile("(?s)^((?:\\w+://)?[^/?]*+).*");

  private SecretNames() {}

  static List<String> of(Tool tool) {
    Configuration http = Configuration.of(tool);
    Set<String> names = new TreeSet<>();
    for (String field : http.fields()) {
      http.optionalJson(field).ifPresent(value -> collect(value, names));
    }
    return List.copyOf(names);
  }

  /** Returns the origin that each of them goes to, with any placeholder in it as it is written. */
  static Map<String, Set<String>> destinationsOf(Tool tool) {
    String url = Configuration.of(tool).optionalJson("url").map(JsonNode::asText).orElse("");
    String origin =
        ORIGIN
            .matcher(url)
            .replaceFirst("$1")
            .toLowerCase(Locale.ROOT)
            .replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
    return of(tool).stream().collect(Collectors.toMap(name -> name, name -> Set.of(origin)));
  }

  private static void collect(JsonNode value, Set<String> names) {
    if (value.isTextual()) {
      PLACEHOLDER.matcher(value.textValue()).results().forEach(m -> names.add(m.group(1).strip()));
    }
    value.forEach(child -> collect(child, names));
  }
}
