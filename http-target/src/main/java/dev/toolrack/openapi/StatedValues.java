package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Spares the model the required parameters whose value the document itself states. */
record StatedValues(Shapes shapes, Consumer<String> note) {

  /** Sends a required header that has one allowed value, and returns whether this is one. */
  boolean fill(Argument parameter, HttpConfiguration request) {
    JsonNode only = parameter.place() == Argument.Place.HEADER ? onlyValue(parameter) : null;
    if (only == null) {
      return false;
    }
    boolean json = "json".equals(parameter.encoding().get("style"));
    String text = json || !only.isTextual() ? Json.write(only) : only.textValue();
    if (!fitsHeader(text)) {
      note.accept(
          "the value of the header "
              + ImportedNames.quote(parameter.wireName())
              + " is not ASCII, so it is percent-encoded");
      text = HttpConfiguration.percentEncoded(text);
    }
    request.addText(Argument.Place.HEADER, parameter.wireName(), text);
    return true;
  }

  /**
   * Makes a required parameter optional if there is a value to send in its absence. Outside
   * headers, a required parameter's default is often only a sample, such as an id, so it is used
   * for a version alone.
   */
  Argument withDefault(Argument parameter) {
    if (!parameter.required() || parameter.place() == Argument.Place.PATH) {
      return parameter;
    }
    boolean header = parameter.place() == Argument.Place.HEADER;
    JsonNode value = onlyValue(parameter);
    if (value == null
        && (header || parameter.wireName().toLowerCase(Locale.ROOT).endsWith("version"))) {
      value = shapes.validDefault(parameter.schema());
    }
    return value == null || (header && !fitsHeader(value.asText()))
        ? parameter
        : parameter.defaultingTo(value);
  }

  /** Returns the one value or the default of a required header. */
  @Nullable String usualValue(Argument header) {
    JsonNode value = withDefault(header).preset();
    return value == null ? null : value.textValue();
  }

  /** Returns whether a parameter is required, and the document says what it may be. */
  boolean hasChoices(Argument parameter) {
    return parameter.required() && (!choices(parameter).isEmpty() || usualValue(parameter) != null);
  }

  private @Nullable JsonNode onlyValue(Argument parameter) {
    if (!parameter.required()) {
      return null;
    }
    JsonNode choices = choices(parameter);
    JsonNode first = choices.path(0);
    return choices.size() == 1 && first.isValueNode() && !first.isNull() ? first : null;
  }

  private JsonNode choices(Argument parameter) {
    return shapes.expanded(parameter.schema().shape()).own.path("enum");
  }

  private static boolean fitsHeader(String text) {
    return text.chars().allMatch(c -> c >= ' ' && c <= '~');
  }
}
