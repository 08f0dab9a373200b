package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A body of one argument that may be a file: a data URL is sent as its bytes, with its own type.
 *
 * @param otherwise writes any other value
 */
record DataUrlBody(Placeholder argument, BodyTemplate otherwise) implements BodyTemplate {
  private static final Pattern DATA_URL =
      Pattern.compile("(?i)data:(?:[\\w.+-]++/[\\w.+-]++)?[;,]");

  static DataUrlBody parse(JsonNode body, BodyTemplate otherwise, TemplateField field) {
    Placeholder whole = body.isTextual() ? Template.parse(body.textValue(), field).sole() : null;
    if (whole == null) {
      throw field
          .configuration()
          .refuse("dataUrlAsFile", "needs a body that is one placeholder, such as {{file}}.");
    }
    return new DataUrlBody(whole, otherwise);
  }

  @Override
  public @Nullable Body render(PlaceholderValues values) {
    JsonNode value = values.get(argument);
    if (!value.isTextual() || !DATA_URL.matcher(value.textValue()).lookingAt()) {
      return otherwise.render(values);
    }
    FileArgument file = FileArgument.of(value, argument);
    values.coverage().written(argument);
    return new Body(file.contentType(null), file.bytes);
  }
}
