package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A request body in one format. */
interface BodyTemplate {
  String JSON = "application/json";

  /** The bytes of one request, with their type, since a type may vary as a boundary does. */
  final class Body {
    final String contentType;
    final byte[] bytes;

    Body(String contentType, byte[] bytes) {
      this.contentType = contentType;
      this.bytes = bytes;
    }

    Body(String contentType, String text) {
      this(contentType, text.getBytes(UTF_8));
    }
  }

  /** Returns the body, or null if this call has none. */
  @Nullable Body render(PlaceholderValues values);

  /** Parses {@code body} in the format that the stated type names, which by default is JSON. */
  static BodyTemplate parse(JsonNode body, @Nullable String stated, TemplateField field) {
    BodyTemplate usual = inFormat(body, stated, field);
    return field.configuration().optionalBoolean("dataUrlAsFile").orElse(false)
        ? DataUrlBody.parse(body, usual, field)
        : usual;
  }

  private static BodyTemplate inFormat(
      JsonNode body, @Nullable String stated, TemplateField field) {
    Configuration http = field.configuration();
    boolean omitEmpty = http.optionalBoolean("omitEmptyBody").orElse(false);
    String contentType = stated != null ? stated : JSON;
    MediaType type = MediaType.parse(contentType);
    boolean multipart = type.essence().startsWith("multipart/");
    boolean open = http.optionalBoolean("otherArgumentsInBody").orElse(false);
    if (open && !(body.isObject() && (type.isJson() || type.isForm() || multipart))) {
      throw http.refuse(
          "otherArgumentsInBody",
          "needs a JSON body, a form or a multipart body that is written as an object.");
    }
    OtherArguments others = open ? OtherArguments.besides(body, field) : null;
    Configuration xml = http.optionalObject("xml").orElse(null);
    if (xml != null && !type.isXml()) {
      throw http.refuse("xml", "needs a Content-Type header such as application/xml.");
    }

    Placeholder whole = body.isTextual() ? Template.parse(body.textValue(), field).sole() : null;
    if (whole != null && whole.encoding().style() == ValueStyle.BASE64) {
      return whole(
          whole,
          (values, value) -> {
            FileArgument file = FileArgument.of(value, whole);
            values.coverage().written(whole);
            return new Body(file.contentType(stated), file.bytes);
          });
    }
    if (type.charset() != null && !type.charset().matches("(?i)UTF-?8")) {
      throw field.refuse("is always sent as UTF-8. Change the charset in Content-Type.");
    }
    if (xml != null) {
      return XmlBody.parse(body, contentType, XmlLayout.parse(xml), omitEmpty, field);
    }
    if (whole != null && whole.encoding().style() == ValueStyle.TEXT) {
      String textType = stated != null ? stated : "text/plain; charset=UTF-8";
      return whole(
          whole,
          (values, value) -> new Body(textType, values.encode(whole, value, Escape.VERBATIM)));
    }
    if (multipart) {
      if (contentType.toLowerCase(Locale.ROOT).contains("boundary=")) {
        throw field.refuse("gets a new boundary in each call. Remove the one in Content-Type.");
      }
      Pairs parts = FormBody.parts(body, field);
      return others == null
          ? new Multipart(contentType, parts, omitEmpty)
          : values ->
              new Multipart(contentType, others.after(parts, Escape.VERBATIM, values), omitEmpty)
                  .render(values);
    }
    if (type.isForm()) {
      Pairs form = FormBody.parse(body, field);
      return values -> {
        Pairs all = others == null ? form : others.after(form, Escape.FORM, values);
        String text = all.render(values, "&");
        return omitEmpty && text.isEmpty() ? null : new Body(contentType, text);
      };
    }
    if (type.isXml() || type.essence().equals("text/plain")) {
      return text(body, contentType, field);
    }
    return new JsonBody(contentType, JsonTemplateParser.parse(body, field), omitEmpty, others);
  }

  /** A body that is one argument, and so is absent when that is. */
  private static BodyTemplate whole(
      Placeholder argument, BiFunction<PlaceholderValues, JsonNode, Body> write) {
    return values -> {
      JsonNode value = values.get(argument);
      return PlaceholderValues.isNothing(value) ? null : write.apply(values, value);
    };
  }

  private static BodyTemplate text(JsonNode body, String contentType, TemplateField field) {
    MediaType type = MediaType.parse(contentType);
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
}
