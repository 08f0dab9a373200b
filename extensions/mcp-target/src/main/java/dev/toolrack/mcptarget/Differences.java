package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Tool;
import dev.toolrack.json.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Describes how two sets of definitions differ, for the person who is to accept the new one. */
final class Differences {
  private static final Pattern UNSEEN =
      Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}\\x{FE00}-\\x{FE0F}\\x{E0100}-\\x{E01EF}]");

  private Differences() {}

  static List<String> between(List<Tool> pinned, List<Tool> listed) {
    Map<String, JsonNode> before = byName(pinned);
    Map<String, JsonNode> after = byName(listed);
    List<String> lines = new ArrayList<>();
    for (String name : union(before.keySet(), after.keySet())) {
      JsonNode was = before.get(name);
      JsonNode now = after.get(name);
      if (was == null) {
        lines.add("+ " + name + ": " + Json.write(now));
      } else if (now == null) {
        lines.add("- " + name);
      } else {
        compare("~ " + name + ": ", "", was, now, lines);
      }
    }
    return lines.stream().map(Differences::printable).toList();
  }

  /** Escapes what a terminal would obey or hide, and a model would still read. */
  static String printable(String text) {
    return UNSEEN
        .matcher(text)
        .replaceAll(
            found ->
                found
                    .group()
                    .chars()
                    .mapToObj(c -> "\\\\u" + HexFormat.of().toHexDigits((char) c))
                    .collect(Collectors.joining()));
  }

  private static void compare(
      String subject, String path, JsonNode was, JsonNode now, List<String> lines) {
    if (was.isObject() && now.isObject()) {
      for (String field : union(fields(was), fields(now))) {
        compare(
            subject,
            path.isEmpty() ? field : path + "." + field,
            was.path(field),
            now.path(field),
            lines);
      }
    } else if (!was.equals(now)) {
      lines.add(subject + path + " was " + shown(was) + ", and is " + shown(now));
    }
  }

  private static String shown(JsonNode value) {
    return value.isMissingNode() ? "absent" : Json.write(value);
  }

  private static List<String> fields(JsonNode object) {
    return object.properties().stream().map(Map.Entry::getKey).toList();
  }

  private static Set<String> union(Collection<String> some, Collection<String> others) {
    Set<String> all = new TreeSet<>(some);
    all.addAll(others);
    return all;
  }

  private static Map<String, JsonNode> byName(List<Tool> tools) {
    Map<String, JsonNode> shown = new HashMap<>();
    for (Tool tool : tools) {
      shown.put(
          tool.name(), Definitions.asListed(tool).put("sideEffect", tool.sideEffect().jsonName()));
    }
    return shown;
  }
}
