package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Reads the fields of a form or a multipart body. */
final class FormBody {
  private FormBody() {}

  /** Reads a form, written either as encoded text or as an object of plain fields. */
  static Pairs parse(JsonNode body, TemplateField field) {
    if (body.isTextual()) {
      return Pairs.parse(Template.parse(body.textValue(), field), Escape.FORM, field);
    }
    if (!body.isObject()) {
      throw field.refuse("must be a string or an object, because Content-Type says it is a form.");
    }
    return fields(body, field, Escape.FORM, ValueStyle.IN_PAIR, PercentEncoding::formValue);
  }

  /** Reads a multipart body: an object of fields, or one argument that the form style explodes. */
  static Pairs parts(JsonNode body, TemplateField field) {
    if (body.isTextual()) {
      Template text = Template.parse(body.textValue(), field);
      Placeholder whole = text.sole();
      if (whole != null && whole.encoding().style() == ValueStyle.FORM) {
        return Pairs.of(List.of(new Pairs.Pair(whole.name(), text, Escape.VERBATIM)));
      }
    }
    if (!body.isObject()) {
      throw field.refuse("must be an object of fields, because Content-Type says it is multipart.");
    }
    return fields(body, field, Escape.VERBATIM, ValueStyle.IN_PART, literal -> literal);
  }

  private static Pairs fields(
      JsonNode body,
      TemplateField field,
      Escape escape,
      Set<ValueStyle> styles,
      UnaryOperator<String> encode) {
    List<Pairs.Pair> pairs = new ArrayList<>();
    for (Map.Entry<String, JsonNode> member : body.properties()) {
      String name = encode.apply(Template.parse(member.getKey(), field).asName(field));
      JsonNode value = member.getValue();
      Iterable<JsonNode> items = value.isArray() ? value : List.of(value);
      for (JsonNode item : items) {
        if (item.isContainerNode() || item.isNull()) {
          throw field.refuse(
              "has a form field \""
                  + member.getKey()
                  + "\" that is nested or null. Use a string, number or boolean, or an array of them.");
        }
        Template text =
            Template.parse(item.isTextual() ? item.textValue() : Json.write(item), field);
        pairs.add(new Pairs.Pair(name, text.mapLiterals(encode).asValue(styles, field), escape));
      }
    }
    return Pairs.of(pairs);
  }
}
