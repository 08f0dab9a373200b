package dev.toolrack.openapi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
record Bodies(
    Documents documents,
    Shapes shapes,
    Parameters parameters,
    boolean open,
    Consumer<String> note) {
  private static final String BASE64 =
      "Base64, or a data URL such as data:image/png;name=a.png;base64,iVBORw==";
  private static final String JSON_OR_FILE =
      "Any JSON value, or a file as a data URL such as data:image/png;base64,iVBORw==";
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
    boolean updates = operation.method().equals("PUT") || operation.method().equals("PATCH");
    boolean base64 = (kind == Media.ANY || kind == Media.BINARY) && shape.isBase64();
    if (base64) {
      kind = Media.TEXT;
    } else if (kind == Media.ANY) {
      kind = shape.isBinary() ? Media.BINARY : Media.JSON;
    }
    String sent = contentType(type, kind);
    String description = json.path("description").asText("");

    Map<String, Object> encoding = Map.of();
    switch (kind) {
      case JSON, ANY -> {
        if (hasFieldsOfItsOwn(shape)) {
          BodyArguments body =
              BodyArguments.ofFields(sent, fields(shape, updates), required, othersOf(shape));
          return updates || body.others() != null
              ? body
              : body.withUnlisted(List.copyOf(shape.readOnly));
        }
        if (Media.of(type) == Media.ANY && shape.edges.isEmpty() && shape.types().isEmpty()) {
          String text =
              SchemaUse.sentences(
                  description.isBlank() ? shapes.description(use) : description, JSON_OR_FILE);
          return whole(sent, "body", use.describedAs(text), required, encoding)
              .withSetting("dataUrlAsFile", BooleanNode.TRUE);
        }
      }
      case FORM, MULTIPART -> {
        boolean multipart = kind == Media.MULTIPART;
        List<Argument> fields = formFields(shape, media.path("encoding"), multipart, updates);
        if (fields.isEmpty()) {
          fields = unnamedFields(type, media, use, multipart);
        }
        if (!fields.isEmpty()) {
          return BodyArguments.ofFields(sent, fields, required, open ? shapes.any() : null);
        }
        use =
            shapes.use(Json.parse("{\"type\":\"object\"}"), "body").describedAs(shape.description);
        encoding = Map.of("style", "form");
      }
      case TEXT -> {
        BodyArguments xml =
            sent != null && Media.isXml(sent)
                ? xml(sent, use.describedAs(description), required, updates)
                : null;
        return xml != null
            ? xml
            : whole(
                sent,
                "body",
                text(type, use, description, base64),
                required,
                Map.of("style", "text"));
      }
      case BINARY -> {
        use = shapes.string("");
        description =
            SchemaUse.sentences(description, "The " + Media.essence(type) + " data as " + BASE64);
        encoding = Map.of("style", "base64");
      }
    }
    return whole(sent, "body", use.describedAs(description), required, encoding);
  }

  private SchemaUse text(String type, SchemaUse use, String description, boolean base64) {
    Shape shape = unwrapped(use);
    if (!base64 && shape.isOnly("string") && !shape.isBinary()) {
      return use.describedAs(description);
    }
    if (!shape.edges.isEmpty()) {
      note.accept(
          "the " + ImportedNames.quote(type) + " body is taken as text, without its schema");
    }
    String what =
        base64
            ? "The " + Media.essence(type) + " data as plain Base64, not a data URL."
            : "The request body, as " + Media.essence(type) + ".";
    return shapes.string(SchemaUse.sentences(description, what));
  }

  private static BodyArguments whole(
      @Nullable String type,
      String name,
      SchemaUse use,
      boolean required,
      Map<String, Object> encoding) {
    return BodyArguments.ofWhole(
        type, new Argument(Argument.Place.BODY, name, use, required, encoding));
  }

  private List<Argument> fields(Shape shape, boolean updates) {
    noteDroppedRules(shape);
    List<Argument> fields = new ArrayList<>();
    fieldsOf(shape, updates)
        .forEach(
            (name, field) ->
                fields.add(
                    new Argument(
                        Argument.Place.BODY,
                        name,
                        field,
                        shape.required.contains(name),
                        Map.of())));
    return fields;
  }

  /** Returns null unless the schema says enough to write the XML from values. */
  private @Nullable BodyArguments xml(
      String type, SchemaUse use, boolean required, boolean updates) {
    Shape shape = shapes.expanded(use.shape());
    boolean flat = hasFieldsOfItsOwn(shape);
    if (!flat && shape.properties().isEmpty() && XmlLayouts.itemOf(shape) == null) {
      return null;
    }
    boolean unnamed =
        shape.name.equals("body") && XmlLayouts.stated(shapes, use, "name").asText("").isEmpty();
    if (unnamed && flat && shape.properties().size() == 1) {
      // Amazon's documents, among others, write the root element as the only property.
      Map.Entry<String, SchemaUse> only = shape.properties().entrySet().iterator().next();
      ObjectNode layout = XmlLayouts.of(shapes, only.getValue(), only.getKey());
      if (layout != null && !layout.path("properties").isEmpty()) {
        return whole(type, only.getKey(), only.getValue(), required, Map.of())
            .withSetting("xml", layout);
      }
    }
    ObjectNode layout = XmlLayouts.of(shapes, use, unnamed ? "root" : shape.name);
    if (layout == null) {
      return null;
    }
    if (unnamed) {
      note.accept("the XML body does not name its root element, so \"root\" is used");
    }
    BodyArguments body =
        flat
            ? BodyArguments.ofFields(type, fields(shape, updates), required, null)
            : whole(type, "body", use, required, Map.of());
    return body.withSetting("xml", layout);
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
  static @Nullable String contentType(String type, Media kind) {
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

  /** An update offers the read-only fields too, since many APIs want an id or a version back. */
  private Map<String, SchemaUse> fieldsOf(Shape shape, boolean updates) {
    Map<String, SchemaUse> fields = shape.properties();
    if (updates) {
      shape.readOnly.forEach(
          name -> fields.put(name, shapes.readOnly(requireNonNull(shape.withReadOnly.get(name)))));
    }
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
        .orElse(shape.open || open ? shapes.any() : null);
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
  private List<Argument> formFields(
      Shape shape, JsonNode encodings, boolean multipart, boolean updates) {
    Map<String, SchemaUse> fields = fieldsOf(shape, updates);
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
      if (!open && othersOf(shape) != null) {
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
