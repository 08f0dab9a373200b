package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What stands between braces in a path. Vendors add their routers' marks to the name, as in {@code
 * {+name}}, {@code {Key+}}, {@code {*rest}}, {@code {name=shelves/*}} and {@code {file:.*}}.
 *
 * @param written the text with its marks
 * @param greedy whether the marks say that the value may have several segments
 */
record PathVariable(String written, String name, boolean greedy) {
  private static final Pattern MARKED =
      Pattern.compile("(\\+|\\*\\*?)?([^+*=:]+?)(?:(\\+|\\*\\*?|\\.\\.\\.)|=(.+)|:\\s*(.+))?");
  private static final Set<String> MATCH_ALL = Set.of(".*", ".+", "*", "**", "path");

  static List<PathVariable> allIn(String path) {
    return Servers.VARIABLE
        .matcher(path.split("#", 2)[0])
        .results()
        .map(match -> of(match.group(1)))
        .toList();
  }

  static PathVariable of(String written) {
    Matcher marked = MARKED.matcher(written);
    if (!marked.matches()) {
      return new PathVariable(written, written, false);
    }
    String segments = marked.group(4);
    String rule = marked.group(5);
    return new PathVariable(
        written,
        marked.group(2),
        marked.group(1) != null
            || marked.group(3) != null
            || (segments != null && (segments.contains("/") || segments.equals("**")))
            || (rule != null && MATCH_ALL.contains(rule)));
  }

  /**
   * Returns the schema with the pattern that the marks state after {@code =}. Without it, this tool
   * could be sent to the path of any other.
   */
  JsonNode constrain(JsonNode schema) {
    Matcher marked = MARKED.matcher(written);
    String segments = marked.matches() ? marked.group(4) : null;
    if (segments == null
        || !segments.contains("/")
        || !(schema instanceof ObjectNode own)
        || own.has("pattern")) {
      return schema;
    }
    String pattern =
        Stream.of(segments.split("/", -1))
            .map(
                part ->
                    part.equals("**")
                        ? ".+"
                        : part.equals("*")
                            ? "[^/]+"
                            : part.replaceAll("[\\\\^$.*+?()\\[\\]{}|]", "\\\\$0"))
            .collect(Collectors.joining("/", "^", "$"));
    return own.deepCopy().put("pattern", pattern);
  }

  /** A document may declare the parameter with the marks or without them. */
  boolean isCalled(String parameter) {
    return written.equals(parameter) || name.equals(parameter);
  }
}
