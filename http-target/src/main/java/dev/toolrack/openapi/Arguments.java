package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The arguments of one tool, with the names that a model calls them by. */
final class Arguments {
  /** A name that means itself in a pattern. */
  private static final Pattern UNLISTED = Pattern.compile("[\\w@-]+");

  private final List<Argument> all = new ArrayList<>();
  private final List<String> names;
  private final @Nullable BodyArguments body;

  Arguments(List<Argument> parameters, @Nullable BodyArguments body) {
    this.body = body;
    all.addAll(parameters);
    if (body != null) {
      all.addAll(body.arguments());
    }
    names = ImportedNames.ofArguments(all);
  }

  void addTo(HttpConfiguration request) {
    for (int i = 0; i < all.size(); i++) {
      Argument argument = all.get(i);
      String placeholder = "{{" + names.get(i) + "}}";
      if (body != null && body.whole() && argument.place() == Argument.Place.BODY) {
        request.wholeBody(placeholder);
      } else {
        request.add(argument.place(), argument.wireName(), placeholder);
      }
      request.encode(names.get(i), argument.encoding());
    }
    if (body == null) {
      return;
    }
    if (body.contentType() != null && !request.has(Argument.Place.HEADER, "Content-Type")) {
      request.addText(Argument.Place.HEADER, "Content-Type", body.contentType());
    }
    if (!body.required()) {
      request.enable("omitEmptyBody");
    }
    body.settings().forEach(request::set);
    if (body.others() != null || !unlisted().isEmpty()) {
      request.enable("otherArgumentsInBody");
    }
  }

  /** Refuses names that it lacks, which would otherwise be dropped without the model's knowing. */
  JsonNode schema(Shapes shapes, int maxBytes, Consumer<String> note) {
    List<Shape.Edge> edges = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      edges.add(new Shape.Edge("properties", names.get(i), all.get(i).schema()));
    }
    SchemaUse others = body == null ? null : body.others();
    if (others != null) {
      edges.add(new Shape.Edge("additionalProperties", "", others));
    }
    SchemaWriter writer = new SchemaWriter(shapes, edges, maxBytes);

    ObjectNode root = JsonNodeFactory.instance.objectNode().put("type", "object");
    ObjectNode properties = root.putObject("properties");
    for (int i = 0; i < all.size(); i++) {
      ObjectNode schema = writer.write(all.get(i).schema());
      JsonNode preset = all.get(i).preset();
      properties.set(names.get(i), preset == null ? schema : schema.set("default", preset));
    }
    addRequired(root, properties);
    List<String> unlisted = unlisted();
    if (!unlisted.isEmpty()) {
      root.putObject("patternProperties")
          .putObject("^(?:" + String.join("|", unlisted) + ")$")
          .put("readOnly", true);
    }
    JsonNode rest = others == null ? BooleanNode.FALSE : writer.write(others);
    root.set("additionalProperties", rest.isObject() && rest.isEmpty() ? BooleanNode.TRUE : rest);
    writer.addDefinitions(root);
    if (writer.isLoosened()) {
      note.accept(
          "the schema is over its budget of "
              + maxBytes
              + " bytes or very deep, so its deepest parts state only their type");
    }
    return root;
  }

  /** Returns the fields that can be taken under their own names without being offered. */
  private List<String> unlisted() {
    return body == null
        ? List.of()
        : body.unlisted().stream()
            .filter(name -> !names.contains(name) && UNLISTED.matcher(name).matches())
            .toList();
  }

  /** An optional body needs its required fields only once it has any. */
  private void addRequired(ObjectNode root, ObjectNode properties) {
    List<String> ofBody = new ArrayList<>();
    List<String> withBody = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      Argument argument = all.get(i);
      boolean conditional =
          argument.place() == Argument.Place.BODY && body != null && !body.required();
      if (conditional) {
        ofBody.add(names.get(i));
      }
      if (argument.required() && conditional) {
        withBody.add(names.get(i));
      } else if (argument.required()) {
        root.withArrayProperty("required").add(names.get(i));
      }
    }
    for (String needed : withBody) {
      ObjectNode schema = properties.withObjectProperty(needed);
      schema.put(
          "description",
          SchemaUse.sentences(
              schema.path("description").asText(""), "Required unless the call has no body."));
      for (String name : ofBody) {
        if (!name.equals(needed)) {
          root.withObjectProperty("dependentRequired").withArrayProperty(name).add(needed);
        }
      }
    }
  }
}
