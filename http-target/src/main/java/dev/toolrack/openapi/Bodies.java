package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.toolrack.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the request body of one operation. */
record Bodies(Documents documents, Shapes shapes, Parameters parameters, Consumer<String> note) {
  private static final String BASE64 =
      "Base64, or a data URL such as data:image/png;name=a.png;base64,iVBORw==";
  private static final Pattern OWN_PARAMETER =
      Pattern.compile("(?i);\\s*(charset|boundary)\\s*=[^;]*");

  @Nullable BodyArguments of(Operation operation) {
    JsonNode json = documents.resolve(operation.json().path("requestBody"));
    String type = Media.best(json.path("content")).orElse(null);
    if (type == null) {
      return null;
    }
    JsonNode media = documents.resolve(json.path("content").path(type));
    SchemaUse use = shapes.use(media.path("schema"), "body");
    Shape shape = unwrapped(use);
    boolean required = json.path("required").asBoolean();
    Media kind = Media.of(type);
    if (kind == Media.ANY) {
      kind = shape.isBinary() ? Media.BINARY : Media.JSON;
    }
    String sent = contentType(type, kind);
    String description = json.path("description").asText("");

    Map<String, Object> encoding = Map.of();
    switch (kind) {
      case JSON, ANY -> {
        if (hasFieldsOfItsOwn(shape)) {
          noteDroppedRules(shape);
          List<Argument> fields = new ArrayList<>();
          fieldsOf(shape)
              .forEach(
                  (name, field) ->
                      fields.add(
                          new Argument(
                              Argument.Place.BODY,
                              name,
                              field,
                              shape.required.contains(name),
                              Map.of())));
          return new BodyArguments(sent, fields, false, required, othersOf(shape));
        }
      }
      case FORM, MULTIPART -> {
        boolean multipart = kind == Media.MULTIPART;
        List<Argument> fields = formFields(shape, media.path("encoding"), multipart);
        if (fields.isEmpty()) {
          fields = unnamedFields(type, media, use, multipart);
        }
        if (!fields.isEmpty()) {
          return new BodyArguments(sent, fields, false, required, null);
        }
        use =
            shapes.use(Json.parse("{\"type\":\"object\"}"), "body").describedAs(shape.description);
        encoding = Map.of("style", "form");
      }
      case TEXT -> {
        if (!shape.isOnly("string") || shape.isBinary()) {
          if (!shape.edges.isEmpty()) {
            note.accept(
                "the " + ImportedNames.quote(type) + " body is taken as text, without its schema");
          }
          use = shapes.string("");
          description =
              SchemaUse.sentences(description, "The request body, as " + Media.essence(type) + ".");
        }
        encoding = Map.of("style", "text");
      }
      case BINARY -> {
        use = shapes.string("");
        description =
            SchemaUse.sentences(description, "The " + Media.essence(type) + " data as " + BASE64);
        encoding = Map.of("style", "base64");
      }
    }
    Argument whole =
        new Argument(Argument.Place.BODY, "body", use.describedAs(description), required, encoding);
    return new BodyArguments(sent, List.of(whole), true, required, null);
  }

  /** Returns the one field of a form whose schema is only a file, and none if it takes any. */
  private List<Argument> unnamedFields(
      String type, JsonNode media, SchemaUse use, boolean multipart) {
    Shape shape = unwrapped(use);
    boolean byPosition = multipart && !Media.essence(type).equals("multipart/form-data");
    if (media.has("itemSchema") || (byPosition && !shape.admits("object"))) {
      throw new UnusableException(
          "its "
              + ImportedNames.quote(type)
              + " body is not an object, so its parts have no names");
    }
    if (multipart && unwrapped(itemOf(use)).isBinary()) {
      note.accept("the body does not name its part, so \"file\" is used");
      return List.of(formField("file", use, true, MissingNode.getInstance(), true));
    }
    if (!shape.admits("object")) {
      note.accept("the form's schema is not an object, so any fields are taken");
    }
    return List.of();
  }

  private SchemaUse itemOf(SchemaUse use) {
    return unwrapped(use).under("items").map(Shape.Edge::use).findFirst().orElse(use);
  }

  /** The template says UTF-8 and makes its own boundary. */
  private static @Nullable String contentType(String type, Media kind) {
    if (!type.contains("*") && !type.contains(";")) {
      return type;
    }
    if (!type.contains("*")) {
      boolean utf8 = type.matches("(?i).*charset\\s*=\\s*\"?utf-8.*");
      return kind == Media.BINARY || (utf8 && kind != Media.MULTIPART)
          ? type
          : OWN_PARAMETER.matcher(type).replaceAll("");
    }
    return kind == Media.JSON
        ? "application/json"
        : kind == Media.MULTIPART ? "multipart/form-data" : null;
  }

  /** Looks through a choice between one schema and null, which is how generators say optional. */
  private Shape unwrapped(SchemaUse use) {
    Shape shape = shapes.expanded(use.shape());
    List<Shape> branches =
        branchesOf(shape).stream().filter(branch -> !branch.isOnly("null")).toList();
    return branches.size() == 1 && shape.properties().isEmpty() ? branches.get(0) : shape;
  }

  private List<Shape> branchesOf(Shape shape) {
    return shape.under("anyOf").map(edge -> shapes.expanded(edge.use().shape())).toList();
  }

  /**
   * Whether it is an object whose alternatives, if any, only say which of its fields go together.
   */
  private boolean hasFieldsOfItsOwn(Shape shape) {
    Set<String> own = shape.properties().keySet();
    return !own.isEmpty()
        && (shape.isOnly("object") || shape.types().isEmpty())
        && branchesOf(shape).stream()
            .allMatch(
                branch ->
                    branch.admits("object")
                        && branch.under("anyOf").findAny().isEmpty()
                        && own.containsAll(branch.properties().keySet()));
  }

  private Map<String, SchemaUse> fieldsOf(Shape shape) {
    Map<String, SchemaUse> fields = shape.properties();
    shape.required.forEach(name -> fields.putIfAbsent(name, shapes.any()));
    return fields;
  }

  private @Nullable SchemaUse othersOf(Shape shape) {
    if (shape.under("patternProperties").findAny().isPresent()) {
      return shapes.any();
    }
    return shape
        .under("additionalProperties")
        .map(Shape.Edge::use)
        .findFirst()
        .orElse(shape.open ? shapes.any() : null);
  }

  private void noteDroppedRules(Shape shape) {
    boolean any =
        shape.under("anyOf").findAny().isPresent()
            || Stream.of(
                    "not",
                    "if",
                    "dependentRequired",
                    "dependentSchemas",
                    "minProperties",
                    "maxProperties")
                .anyMatch(shape.own::has);
    if (any) {
      note.accept("the rules on which fields of the body go together are left to the server");
    }
  }

  /** A form is flat, so the fields of its alternatives are offered side by side as well. */
  private List<Argument> formFields(Shape shape, JsonNode encodings, boolean multipart) {
    Map<String, SchemaUse> fields = fieldsOf(shape);
    Map<String, List<SchemaUse>> ofBranches = new LinkedHashMap<>();
    for (Shape branch : branchesOf(shape)) {
      branch
          .properties()
          .forEach(
              (name, use) -> ofBranches.computeIfAbsent(name, n -> new ArrayList<>()).add(use));
    }
    ofBranches.forEach(
        (name, uses) ->
            fields.putIfAbsent(
                name,
                uses.size() == 1 || isFile(uses.get(0), multipart)
                    ? uses.get(0)
                    : shapes.anyOf(name, uses)));
    if (!fields.isEmpty()) {
      noteDroppedRules(shape);
      if (othersOf(shape) != null) {
        note.accept("only the fields that the form names are offered");
      }
    }
    List<Argument> arguments = new ArrayList<>();
    fields.forEach(
        (name, use) ->
            arguments.add(
                formField(
                    name, use, shape.required.contains(name), encodings.path(name), multipart)));
    return arguments;
  }

  private Argument formField(
      String name, SchemaUse use, boolean required, JsonNode stated, boolean multipart) {
    Shape shape = unwrapped(use);
    SchemaUse item = itemOf(use);
    String type =
        stated.path("contentType").asText(unwrapped(item).own.path("contentMediaType").asText(""));
    Map<String, Object> encoding = new HashMap<>();
    SchemaUse schema = use;
    if (isFile(item, multipart)) {
      encoding.put("style", "base64");
      String what = "The " + (type.isEmpty() ? "" : type + " ") + "file as " + BASE64;
      String own = shapes.description(use);
      schema =
          shape.isOnly("array")
              ? shapes.arrayOf(shapes.string(what)).describedAs(own)
              : shapes.string(SchemaUse.sentences(own, what));
    } else if (stated.has("style") || stated.has("explode") || stated.has("allowReserved")) {
      encoding.putAll(parameters.encoding(stated, name, Argument.Place.QUERY, use));
      type = "";
    } else if (stated.has("contentType") && Media.of(type) == Media.JSON) {
      encoding.put("style", "json");
    }
    if (multipart && !type.isEmpty() && !type.contains(",") && !type.contains("*")) {
      encoding.put("contentType", type);
    }
    if (!stated.path("headers").isEmpty()) {
      note.accept("the headers of the part " + ImportedNames.quote(name) + " are not sent");
    }
    return new Argument(Argument.Place.BODY, name, schema, required, encoding);
  }

  /** From 3.1 on, a part whose schema says nothing is raw bytes. */
  private boolean isFile(SchemaUse use, boolean multipart) {
    Shape shape = unwrapped(use);
    boolean silent =
        shape.own.isEmpty() && shape.edges.isEmpty() && !shape.equals(shapes.any().shape());
    return multipart && (shape.isBinary() || (silent && !documents.isVersion30()));
  }
}
