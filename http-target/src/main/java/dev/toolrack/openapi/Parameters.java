package dev.toolrack.openapi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the parameters of one operation. */
record Parameters(Documents documents, Shapes shapes, Slashes slashes, Consumer<String> note) {

  /** The first is the default. */
  private static final Map<Argument.Place, List<String>> STYLES =
      Map.of(
          Argument.Place.PATH, List.of("simple", "label", "matrix"),
          Argument.Place.QUERY,
              List.of("form", "spaceDelimited", "pipeDelimited", "tabDelimited", "deepObject"),
          Argument.Place.QUERYSTRING, List.of("form"),
          Argument.Place.HEADER, List.of("simple"),
          Argument.Place.COOKIE, List.of("form", "cookie"));

  /** Returns them in order of precedence. The operation's replace those of its path item. */
  List<Argument> of(Operation operation) {
    List<PathVariable> variables = PathVariable.allIn(operation.path());
    Map<String, Argument> found = new LinkedHashMap<>();
    for (JsonNode owner : List.of(operation.item(), operation.json())) {
      for (JsonNode reference : owner.path("parameters")) {
        Argument argument = read(reference, operation.path(), variables);
        if (argument != null) {
          found.put(argument.place().key(argument.wireName()), argument);
        }
      }
    }
    for (PathVariable variable : variables) {
      String name = variable.name();
      if (!found.containsKey(Argument.Place.PATH.key(name))
          && !found.containsKey(Argument.Place.PATH.key(variable.written()))) {
        note.accept(
            "the path variable "
                + ImportedNames.quote(name)
                + " is not declared, and is taken as a string");
        SchemaUse text =
            shapes.use(
                variable.constrain(JsonNodeFactory.instance.objectNode().put("type", "string")),
                name);
        boolean segments =
            slashes.stayIn(variable, operation.path(), MissingNode.getInstance(), text);
        found.put(
            Argument.Place.PATH.key(name),
            new Argument(
                Argument.Place.PATH,
                name,
                text,
                true,
                segments ? Map.of("style", "path") : Map.of()));
      }
    }
    List<Argument> all = new ArrayList<>(found.values());
    all.sort(Comparator.comparing(Argument::place));
    return all;
  }

  private @Nullable Argument read(JsonNode reference, String path, List<PathVariable> variables) {
    JsonNode json = documents.resolve(reference);
    String name = json.path("name").asText();
    Argument.Place place = Argument.Place.named(json.path("in").asText());
    boolean required = place == Argument.Place.PATH || json.path("required").asBoolean();
    if (place == null || (name.isEmpty() && place != Argument.Place.QUERYSTRING)) {
      String problem =
          "the parameter "
              + ImportedNames.quote(name)
              + " in "
              + ImportedNames.quote(json.path("in").asText())
              + " has no name or place that OpenAPI 3 allows";
      if (required) {
        throw new UnusableException(problem);
      }
      note.accept(problem + ", and is left out");
      return null;
    }
    PathVariable variable =
        place == Argument.Place.PATH
            ? variables.stream().filter(v -> v.isCalled(name)).findFirst().orElse(null)
            : null;
    if (place == Argument.Place.PATH && variable == null) {
      note.accept(
          "the path parameter "
              + ImportedNames.quote(name)
              + " is not in the path, and is left out");
      return null;
    }
    Map.Entry<String, JsonNode> content =
        json.path("content").properties().stream().findFirst().orElse(null);
    // Documents that were converted by hand leave the type on the parameter, as Swagger had it.
    JsonNode schema =
        content != null
            ? documents.resolve(content.getValue()).path("schema")
            : json.has("schema") ? json.path("schema") : swaggerSchema(json);
    SchemaUse use =
        shapes
            .use(variable == null ? schema : variable.constrain(schema), name)
            .describedAs(reference.path("description").asText(json.path("description").asText("")));
    Map<String, Object> encoding;
    if (content == null) {
      encoding = encoding(json, name, place, use);
      if (variable != null
          && slashes.stayIn(variable, path, json, use)
          && encoding.getOrDefault("style", "simple").equals("simple")) {
        encoding.put("style", "path");
      }
    } else {
      Media media = Media.of(content.getKey());
      encoding =
          Map.of(
              "style",
              media == Media.JSON
                  ? "json"
                  : media == Media.FORM && place == Argument.Place.QUERYSTRING ? "form" : "text");
    }
    return new Argument(place, name, use, required, encoding);
  }

  private static JsonNode swaggerSchema(JsonNode parameter) {
    return ((ObjectNode) parameter.deepCopy()).retain("type", "format", "items", "enum", "default");
  }

  /**
   * Returns how a parameter or a field of a form is written; nothing if a bare placeholder does it.
   */
  Map<String, Object> encoding(JsonNode json, String name, Argument.Place place, SchemaUse use) {
    List<String> styles = requireNonNull(STYLES.get(place));
    String style = json.path("style").asText(styles.get(0));
    if (!styles.contains(style)) {
      note.accept(
          "the style "
              + ImportedNames.quote(style)
              + " of "
              + ImportedNames.quote(name)
              + " is not one for a "
              + place.label()
              + ", so "
              + styles.get(0)
              + " is used");
      style = styles.get(0);
    }
    boolean explodesByDefault = style.equals("form") || style.equals("cookie");
    boolean explode = json.path("explode").asBoolean(explodesByDefault);
    Shape shape = shapes.expanded(use.shape());
    boolean needsStyle =
        shape.admits("object")
            || (shape.admits("array")
                && !(place == Argument.Place.QUERY && style.equals("form") && explode));

    Map<String, Object> encoding = new HashMap<>();
    if (needsStyle
        || place == Argument.Place.COOKIE
        || place == Argument.Place.QUERYSTRING
        || style.equals("label")
        || style.equals("matrix")) {
      encoding.put("style", style);
      if (explode != explodesByDefault) {
        encoding.put("explode", explode);
      }
    }
    if (style.equals("matrix")) {
      encoding.put("name", name);
    }
    if (json.path("allowReserved").asBoolean()
        && (place == Argument.Place.QUERY || place == Argument.Place.PATH)) {
      encoding.put("allowReserved", true);
    }
    return encoding;
  }
}
