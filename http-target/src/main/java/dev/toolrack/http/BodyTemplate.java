package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** A request body in one format. */
interface BodyTemplate {

  /** The bytes of one request, with their type, since a type may vary as a boundary does. */
  final class Body {
    final String contentType;
    final byte[] bytes;

    Body(String contentType, String text) {
      this.contentType = contentType;
      this.bytes = text.getBytes(UTF_8);
    }
  }

  /** Returns the body, or null if this call has none. */
  @Nullable Body render(Values values);

  /** Parses {@code body} in the format that the content type names, which by default is JSON. */
  static BodyTemplate parse(JsonNode body, String contentType, Field field) {
    MediaType type = MediaType.parse(contentType);
    if (!type.charset().equalsIgnoreCase("UTF-8") && !type.charset().equalsIgnoreCase("UTF8")) {
      throw field.refuse("is always sent as UTF-8. Change the charset in Content-Type.");
    }
    if (type.essence().startsWith("multipart/")) {
      throw field.refuse("cannot be multipart. Use a JSON, form, XML or text/plain Content-Type.");
    }
    if (type.isForm()) {
      Pairs form = FormBody.parse(body, field);
      return values -> new Body(contentType, form.render(values));
    }
    if (type.isXml() || type.essence().equals("text/plain")) {
      if (!body.isTextual()) {
        throw field.refuse("must be a string, because Content-Type is " + type.essence() + ".");
      }
      Template text = Template.parse(body.textValue(), field);
      if (type.isXml()) {
        XmlPlaces.check(text, field);
      }
      Escape escape = type.isXml() ? Escape.XML : Escape.VERBATIM;
      return values -> new Body(contentType, text.render(values, escape));
    }
    JsonTemplate json = JsonTemplateParser.parse(body, field);
    return values -> {
      StringBuilder text = new StringBuilder(256);
      return json.appendTo(text, values) ? new Body(contentType, text.toString()) : null;
    };
  }
}
