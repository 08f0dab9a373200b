package dev.toolrack.js;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.InputSchema;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds an input schema from {@code @param {type} [name=default] - description} tags. */
final class JsDocSchema {
  private static final int MAX_PATH = 32;
  private static final String NAME = "[\\p{L}_$][\\p{L}\\d_$-]*+";
  private static final Pattern PATH =
      Pattern.compile(NAME + "(?:(?:\\[])?\\." + NAME + "){0," + MAX_PATH + "}");

  private record Parameter(JsDoc.Tag tag, String path, ObjectNode schema, boolean required) {}

  private JsDocSchema() {}

  /**
   * Returns the schema, which takes any arguments if the tags name none.
   *
   * @param isArgumentsObject says whether a name, with or without documented members, is the one
   *     object that holds the arguments
   */
  static ObjectNode of(List<JsDoc.Tag> tags, BiPredicate<String, Boolean> isArgumentsObject) {
    List<Parameter> parameters = tags.stream().map(JsDocSchema::read).toList();
    ObjectNode root = JsDocType.named("object");
    String prefix = "";
    if (!parameters.isEmpty()) {
      Parameter first = parameters.get(0);
      String name = first.path().split("\\.", -1)[0];
      boolean hasMembers =
          first.schema().has("properties")
              || parameters.stream().anyMatch(p -> p.path().startsWith(name + "."));
      if (isArgumentsObject.test(name, hasMembers)) {
        prefix = name + ".";
        if (first.path().equals(name)) {
          root = argumentsObject(first);
          parameters = parameters.subList(1, parameters.size());
        }
      }
    }
    for (Parameter parameter : parameters) {
      add(
          root,
          parameter.path().substring(parameter.path().startsWith(prefix) ? prefix.length() : 0),
          parameter);
    }
    if (root.withObjectProperty("properties").isEmpty() && !root.has("additionalProperties")) {
      root.put("additionalProperties", true);
    }
    return root;
  }

  private static ObjectNode argumentsObject(Parameter parameter) {
    if (parameter.schema().has("type")
        && !parameter.schema().path("type").asText().equals("object")) {
      throw parameter
          .tag()
          .refuse(
              "%1$s is the one object that holds every argument. Write main({ %1$s }), or document its members, as in @param {number} %1$s.amount."
                  .formatted(parameter.path()));
    }
    return parameter
        .schema()
        .retain("properties", "required", "additionalProperties")
        .put("type", "object");
  }

  private static void add(ObjectNode root, String path, Parameter parameter) {
    String[] names = path.split("\\.", -1);
    ObjectNode parent = root;
    for (int i = 0; i < names.length - 1; i++) {
      JsonNode member = parent.path("properties").path(names[i].replace("[]", ""));
      if (member.isMissingNode()) {
        throw parameter
            .tag()
            .refuse(
                "@param " + parameter.path() + " needs a @param for " + names[i] + " above it.");
      }
      parent = (ObjectNode) member;
      if (names[i].endsWith("[]")) {
        parent = parent.withObjectProperty("items");
      }
    }
    String name = names[names.length - 1];
    if (parent.withObjectProperty("properties").replace(name, parameter.schema()) != null) {
      throw parameter.tag().refuse("@param " + parameter.path() + " is there twice. Remove one.");
    }
    if (parameter.required()) {
      parent.withArrayProperty("required").add(name);
    }
  }

  private static Parameter read(JsDoc.Tag tag) {
    String rest = tag.text();
    String type = "*";
    if (rest.startsWith("{")) {
      int end = closing(tag, rest);
      type = rest.substring(1, end).strip();
      rest = rest.substring(end + 1).strip();
    }
    boolean bracketed = rest.startsWith("[");
    int nameEnd = bracketed ? closing(tag, rest) + 1 : (rest + " ").replace('\t', ' ').indexOf(' ');
    String[] nameAndDefault =
        (bracketed ? rest.substring(1, nameEnd - 1) : rest.substring(0, nameEnd)).split("=", 2);
    String path = nameAndDefault[0].strip().replaceFirst("[:,]$", "");
    String description = rest.substring(nameEnd).strip().replaceFirst("^[-:\u2013\u2014]\\s+", "");
    if (!PATH.matcher(path).matches() || (type.equals("*") && description.matches("\\{[^@].*"))) {
      throw tag.refuse("this @param cannot be read. Write @param {type} name - description.");
    }
    JsDocType parsed = JsDocType.parse(type, tag);
    ObjectNode schema = parsed.schema();
    if (!description.isEmpty()) {
      schema.put("description", description);
    }
    if (nameAndDefault.length == 2) {
      schema.set("default", defaultValue(nameAndDefault[1].strip(), parsed, tag));
    }
    return new Parameter(
        tag, path, schema, !bracketed && nameAndDefault.length == 1 && !parsed.optional());
  }

  private static int closing(JsDoc.Tag tag, String text) {
    int end = Brackets.closing(text, 0);
    if (end < 0) {
      throw tag.refuse("this @param opens a " + text.charAt(0) + " that it does not close.");
    }
    return end;
  }

  /** JSDoc lets a string go without quotes, so the type decides what 007 or true is. */
  private static JsonNode defaultValue(String text, JsDocType type, JsDoc.Tag tag) {
    ObjectNode holder = JsDocType.named("object");
    holder.putObject("properties").set("value", type.schema());
    InputSchema check = InputSchema.fromJson(holder);
    return Stream.concat(JsDocType.literal(text).stream(), Stream.of(Json.tree(text)))
        .filter(value -> check.validate(Map.of("value", value)).isEmpty())
        .findFirst()
        .orElseThrow(
            () -> tag.refuse("the default " + text + " is not JSON of the parameter's type."));
  }
}
