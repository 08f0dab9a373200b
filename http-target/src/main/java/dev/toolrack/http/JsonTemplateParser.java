package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a JSON body in either of its two notations.
 *
 * <p>Text becomes JSON once each placeholder is replaced by a random marker, in quotes if it had
 * none. The markers are then found again in the strings of that JSON.
 */
final class JsonTemplateParser {
  private final TemplateField field;
  private final Map<String, Placeholder> marked = new HashMap<>();
  private final Set<String> bare = new HashSet<>();

  /** Finds a marker. It is null for the notation as a value, which needs none. */
  private @Nullable Pattern markers;

  private JsonTemplateParser(TemplateField field) {
    this.field = field;
  }

  static JsonTemplate parse(JsonNode body, TemplateField field) {
    JsonTemplateParser parser = new JsonTemplateParser(field);
    return parser.read(body.isTextual() ? parser.toValue(body.textValue()) : body);
  }

  private JsonNode toValue(String text) {
    Template template = Template.parse(text, field);
    String start = "x" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "x";
    markers = Pattern.compile(start + "\\d+x");
    StringBuilder json = new StringBuilder();
    boolean inString = false;
    for (int i = 0; i < template.literals().size(); i++) {
      if (i > 0) {
        String marker = start + i + "x";
        marked.put(marker, template.placeholders().get(i - 1));
        json.append(inString ? marker : '"' + marker + '"');
        if (!inString) {
          bare.add(marker);
        }
      }
      boolean escaped = false;
      for (char c : template.literals().get(i).toCharArray()) {
        inString ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        json.append(c);
      }
    }
    try {
      return Json.parse(json.toString());
    } catch (JsonException e) {
      String problem = markers.matcher(String.valueOf(e.getMessage())).replaceAll("...");
      throw field.refuse(
          "is not JSON: "
              + problem
              + ". Correct it, or set a form, XML or text/plain Content-Type header.");
    }
  }

  private JsonTemplate read(JsonNode node) {
    if (node.isTextual()) {
      return string(node.textValue());
    }
    if (!node.isContainerNode()) {
      return new JsonTemplate.Constant(Json.write(node));
    }
    List<JsonTemplate.Entry> entries = new ArrayList<>();
    if (node.isArray()) {
      node.forEach(element -> entries.add(new JsonTemplate.Entry("", "", read(element))));
      return new JsonTemplate.Container('[', List.copyOf(entries), ']');
    }
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      String name = template(member.getKey()).asName(field);
      entries.add(
          new JsonTemplate.Entry(
              name, '"' + Escape.jsonString(name) + "\":", read(member.getValue())));
    }
    return new JsonTemplate.Container('{', List.copyOf(entries), '}');
  }

  private JsonTemplate string(String text) {
    Template template = template(text);
    Placeholder sole = template.sole();
    return sole != null
        ? new JsonTemplate.Whole(sole, markers != null && !bare.contains(text))
        : new JsonTemplate.Text(template.mapLiterals(Escape::jsonString));
  }

  private Template template(String text) {
    if (markers == null || !Escape.isWellFormed(text)) {
      return Template.parse(text, field);
    }
    return new Template(
        List.of(markers.split(text, -1)),
        markers
            .matcher(text)
            .results()
            .map(marker -> Objects.requireNonNull(marked.get(marker.group())))
            .toList());
  }
}
