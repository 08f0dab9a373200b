package dev.toolrack.view;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.json.Nodes;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code find} keeps of a result. Letter case is ignored. */
record Matches(Pattern wanted) {
  private static final int CONTEXT_CHARS = 150;

  Matches(String text) {
    this(Pattern.compile(text, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE));
  }

  /**
   * Keeps the whole items of an array, the fields of an object, or the lines of text that match.
   */
  JsonNode in(JsonNode value) {
    if (value.isArray()) {
      return JsonNodeFactory.instance
          .arrayNode()
          .addAll(Nodes.values(value).filter(this::holds).toList());
    }
    if (!value.isObject()) {
      return TextNode.valueOf(lines(value.asText()));
    }
    ObjectNode kept = JsonNodeFactory.instance.objectNode();
    Nodes.forEach(
        value,
        (name, member) -> {
          if (wanted.matcher(name).find()) {
            kept.set(name, member);
          } else if (holds(member)) {
            kept.set(name, member.isContainerNode() ? in(member) : member);
          }
        });
    return kept;
  }

  private boolean holds(JsonNode value) {
    return value.isContainerNode()
        ? Nodes.values(value).anyMatch(this::holds)
        : wanted.matcher(value.asText()).find();
  }

  /** Each starts with its offset, from which the model can read on. */
  private String lines(String text) {
    StringJoiner lines = new StringJoiner("\n");
    Matcher match = wanted.matcher(text);
    for (int end = 0; end < text.length() && match.find(end); ) {
      int start = match.start();
      while (start > Math.max(end, match.start() - CONTEXT_CHARS)
          && text.charAt(start - 1) != '\n') {
        start--;
      }
      end = match.end();
      while (end < Math.min(text.length(), match.end() + CONTEXT_CHARS)
          && text.charAt(end) != '\n') {
        end++;
      }
      lines.add("[offset " + start + "] " + text.substring(start, end));
    }
    return lines.toString();
  }
}
