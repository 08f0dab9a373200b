package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Keeps a client from sending a value of its own under the name that a fixed argument has in the
 * request, such as {@code tenant} in the body when it is fixed in the path. The server could read
 * either. Serves one call, and is not thread-safe.
 */
final class FixedNames {
  private record Sent(String name, JsonNode value, Placeholder source) {}

  private final Set<String> fixedArguments;
  private final List<Sent> sent = new ArrayList<>();

  FixedNames(Set<String> fixedArguments) {
    this.fixedArguments = fixedArguments;
  }

  /** Notes a value that goes out under a name of its own, at the top of some part of a request. */
  void named(String name, JsonNode value, Placeholder source) {
    if (!fixedArguments.isEmpty()
        && source.kind() == Placeholder.Kind.ARGUMENT
        && !value.isMissingNode()) {
      sent.add(new Sent(name, value, source));
    }
  }

  /** Notes an object whose members go out in that way, or an array of such objects. */
  void spread(JsonNode value, Placeholder source) {
    if (!fixedArguments.isEmpty()) {
      for (JsonNode object : PlaceholderValues.items(value)) {
        Nodes.forEach(object, (name, member) -> named(name, member, source));
      }
    }
  }

  void check() {
    Map<String, Set<String>> fixed = new HashMap<>();
    for (Sent entry : sent) {
      if (isFixed(entry)) {
        fixed.computeIfAbsent(folded(entry.name), name -> new HashSet<>()).add(text(entry.value));
      }
    }
    for (Sent entry : sent) {
      Set<String> allowed = fixed.get(folded(entry.name));
      if (allowed != null && !allowed.contains(text(entry.value))) {
        throw entry.source.refuse(
            "would set " + Json.write(entry.name) + ", which the host has fixed. Leave that out");
      }
    }
  }

  private boolean isFixed(Sent entry) {
    return fixedArguments.contains(entry.source.path().get(0));
  }

  /** Many servers ignore letter case and what stands between words, and read {@code a[]} as a. */
  private static String folded(String name) {
    return name.toUpperCase(Locale.ROOT)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[-_. ]|\\[\\d*]$", "");
  }

  private static String text(JsonNode value) {
    return value.isTextual() ? value.textValue() : Json.write(value);
  }
}
