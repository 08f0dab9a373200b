package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * Reads a JSON body in either of its two notations.
 *
 * <p>Text becomes JSON once its bare placeholders are put in quotes, and is then read as a value
 * is. What is left to remember is which strings had quotes of their own. Strings, names included,
 * are numbered in document order for that.
 */
final class JsonTemplateParser {
  private final TemplateField field;
  private final BitSet quotedByAuthor = new BitSet();
  private int nextString;

  private JsonTemplateParser(TemplateField field) {
    this.field = field;
  }

  static JsonTemplate parse(JsonNode body, TemplateField field) {
    JsonTemplateParser parser = new JsonTemplateParser(field);
    return parser.read(body.isTextual() ? parser.toValue(body.textValue()) : body);
  }

  private JsonNode toValue(String text) {
    Template template = Template.parse(text, field);
    StringBuilder json = new StringBuilder();
    int strings = 0;
    boolean inString = false;
    for (int i = 0; i < template.literals().size(); i++) {
      if (i > 0) {
        String placeholder = Escape.jsonString(template.placeholders().get(i - 1).toString());
        json.append(inString ? placeholder : '"' + placeholder + '"');
        strings += inString ? 0 : 1;
      }
      boolean escaped = false;
      for (char c : template.literals().get(i).toCharArray()) {
        if (c == '"' && !escaped) {
          inString = !inString;
          if (inString) {
            quotedByAuthor.set(strings++);
          }
        }
        escaped = c == '\\' && !escaped;
        json.append(c);
      }
    }
    try {
      return Json.parse(json.toString());
    } catch (JsonException e) {
      throw field.refuse(
          "is not JSON: "
              + e.getMessage()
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
      nextString++;
      String name = Escape.jsonString(Template.parse(member.getKey(), field).asName(field));
      entries.add(
          new JsonTemplate.Entry(member.getKey(), '"' + name + "\":", read(member.getValue())));
    }
    return new JsonTemplate.Container('{', List.copyOf(entries), '}');
  }

  private JsonTemplate string(String text) {
    boolean quoted = quotedByAuthor.get(nextString++);
    Template template = Template.parse(text, field);
    Placeholder sole = template.sole();
    return sole != null
        ? new JsonTemplate.Whole(sole, quoted)
        : new JsonTemplate.Text(template.mapLiterals(Escape::jsonString));
  }
}
