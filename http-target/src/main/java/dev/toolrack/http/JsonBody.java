package dev.toolrack.http;

import org.jspecify.annotations.Nullable;

/**
 * A JSON body.
 *
 * @param others takes the arguments that the schema does not declare; null if they are not sent
 */
record JsonBody(
    String contentType, JsonTemplate json, boolean omitEmpty, @Nullable OtherArguments others)
    implements BodyTemplate {

  @Override
  public @Nullable Body render(PlaceholderValues values) {
    StringBuilder text = new StringBuilder(256);
    if (!json.appendTo(text, values)) {
      return null;
    }
    noteNames(values);
    if (others != null) {
      appendOthers(others, text, values);
    }
    boolean empty = json instanceof JsonTemplate.Container && text.length() == 2;
    return omitEmpty && empty ? null : new Body(contentType, text.toString());
  }

  private void noteNames(PlaceholderValues values) {
    if (json instanceof JsonTemplate.Whole whole) {
      values.fixedNames().spread(values.get(whole.placeholder()), whole.placeholder());
    } else if (json instanceof JsonTemplate.Container object) {
      for (JsonTemplate.Entry member : object.entries()) {
        if (member.value() instanceof JsonTemplate.Whole whole && !member.name().isEmpty()) {
          values
              .fixedNames()
              .named(member.name(), values.get(whole.placeholder()), whole.placeholder());
        }
      }
    }
  }

  private static void appendOthers(
      OtherArguments others, StringBuilder object, PlaceholderValues values) {
    object.setLength(object.length() - 1);
    for (Placeholder source : others.in(values)) {
      values.fixedNames().named(source.name(), values.get(source), source);
      object
          .append(object.length() > 1 ? ",\"" : "\"")
          .append(Escape.JSON_STRING.apply(source.name(), source))
          .append("\":");
      new JsonTemplate.Whole(source, false).appendTo(object, values);
    }
    object.append('}');
  }
}
