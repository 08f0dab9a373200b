package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request body as arguments.
 *
 * @param contentType is null where only the data can tell
 * @param whole whether it is one argument, rather than one for each field
 * @param others the schema of fields that the document allows and does not name
 * @param unlisted the names of fields that are sent if given, and not offered
 * @param settings further fields of the template, such as {@code xml}
 */
record BodyArguments(
    @Nullable String contentType,
    List<Argument> arguments,
    boolean whole,
    boolean required,
    @Nullable SchemaUse others,
    List<String> unlisted,
    Map<String, JsonNode> settings) {

  static BodyArguments ofFields(
      @Nullable String contentType,
      List<Argument> fields,
      boolean required,
      @Nullable SchemaUse others) {
    return new BodyArguments(contentType, fields, false, required, others, List.of(), Map.of());
  }

  static BodyArguments ofWhole(@Nullable String contentType, Argument body) {
    return new BodyArguments(
        contentType, List.of(body), true, body.required(), null, List.of(), Map.of());
  }

  BodyArguments withArguments(List<Argument> offered) {
    return new BodyArguments(contentType, offered, whole, required, others, unlisted, settings);
  }

  BodyArguments withUnlisted(List<String> names) {
    return new BodyArguments(contentType, arguments, whole, required, others, names, settings);
  }

  BodyArguments withSetting(String field, JsonNode value) {
    return new BodyArguments(
        contentType, arguments, whole, required, others, unlisted, Map.of(field, value));
  }
}
