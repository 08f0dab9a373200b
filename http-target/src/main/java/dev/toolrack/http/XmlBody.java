package dev.toolrack.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An XML body that is written from JSON values by an {@link XmlLayout}.
 *
 * @param whole the argument that is the root element; null if the body is made of fields
 */
record XmlBody(
    String contentType,
    XmlLayout root,
    @Nullable Placeholder whole,
    Map<String, Placeholder> fields,
    boolean omitEmpty)
    implements BodyTemplate {

  static XmlBody parse(
      JsonNode body, String contentType, XmlLayout root, boolean omitEmpty, TemplateField field) {
    if (!body.isObject()) {
      return new XmlBody(contentType, root, placeholder(body, field), Map.of(), omitEmpty);
    }
    Map<String, Placeholder> fields = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> member : body.properties()) {
      String name = Template.parse(member.getKey(), field).asName(field);
      if (!root.properties().containsKey(name) && !XmlLayout.isLocalName(name)) {
        throw field.refuse(
            "has the field "
                + Json.write(name)
                + ", which is not an XML name. Give it a name in xml.");
      }
      fields.put(name, placeholder(member.getValue(), field));
    }
    return new XmlBody(contentType, root, null, fields, omitEmpty);
  }

  private static Placeholder placeholder(JsonNode value, TemplateField field) {
    Placeholder sole = value.isTextual() ? Template.parse(value.textValue(), field).sole() : null;
    if (sole == null) {
      throw field.refuse(
          "must be one placeholder, or an object whose fields are one each, because xml is set.");
    }
    return sole;
  }

  @Override
  public @Nullable Body render(PlaceholderValues values) {
    XmlWriter writer = new XmlWriter(values);
    String name = requireNonNull(root.name());
    if (whole != null) {
      JsonNode value = values.get(whole);
      if (PlaceholderValues.isNothing(value)) {
        return null;
      }
      XmlLayout object = value.isArray() ? root.item() : root;
      for (JsonNode item : PlaceholderValues.items(value)) {
        Nodes.forEach(item, (key, member) -> noteName(object, key, member, whole, values));
      }
      return new Body(contentType, writer.document(name, root, new XmlWriter.Value(value, whole)));
    }
    Map<String, XmlWriter.Value> members = new LinkedHashMap<>();
    fields.forEach(
        (key, source) -> {
          JsonNode value = values.get(source);
          if (!value.isMissingNode()) {
            noteName(root, key, value, source, values);
            members.put(key, new XmlWriter.Value(value, source));
          }
        });
    return omitEmpty && members.isEmpty()
        ? null
        : new Body(contentType, writer.document(name, root, members));
  }

  private static void noteName(
      XmlLayout parent, String key, JsonNode value, Placeholder source, PlaceholderValues values) {
    XmlLayout layout = parent.properties().getOrDefault(key, XmlLayout.PLAIN);
    values.fixedNames().named(layout.nameOr(key), value, source);
  }
}
