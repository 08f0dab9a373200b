package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads a form body, written either as encoded text or as an object of plain fields. */
final class FormBody {
  private FormBody() {}

  static Pairs parse(JsonNode body, Field field) {
    if (body.isTextual()) {
      return Pairs.parse(Template.parse(body.textValue(), field), Escape.FORM, field);
    }
    if (!body.isObject()) {
      throw field.refuse("must be a string or an object, because Content-Type says it is a form.");
    }
    List<Pairs.Pair> pairs = new ArrayList<>();
    for (Map.Entry<String, JsonNode> member : body.properties()) {
      String name = PercentEncoding.formValue(Template.parse(member.getKey(), field).asName(field));
      JsonNode value = member.getValue();
      Iterable<JsonNode> items = value.isArray() ? value : List.of(value);
      for (JsonNode item : items) {
        if (item.isContainerNode() || item.isNull()) {
          throw field.refuse(
              "has a form field \""
                  + member.getKey()
                  + "\" that is nested or null. Use a string, number or boolean, or an array of"
                  + " them.");
        }
        Template text =
            Template.parse(item.isTextual() ? item.textValue() : Json.write(item), field);
        pairs.add(Pairs.pair(name, text.mapLiterals(PercentEncoding::formValue), Escape.FORM));
      }
    }
    return new Pairs(List.copyOf(pairs));
  }
}
