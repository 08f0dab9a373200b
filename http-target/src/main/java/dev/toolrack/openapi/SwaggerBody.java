package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Makes a request body of a Swagger operation's {@code body} or {@code formData} parameters. */
record SwaggerBody(SwaggerMedia media, Consumer<String> note) {
  /** Swagger allows one body or one form. Of more, this takes what the operation consumes. */
  void addTo(ObjectNode operation, List<JsonNode> bodies, Map<String, JsonNode> form) {
    boolean hasFile = form.values().stream().anyMatch(this::isFile);
    boolean takesForm = hasFile || media.consumes(Media.FORM) || media.consumes(Media.MULTIPART);
    if (!form.isEmpty() && (bodies.isEmpty() || takesForm)) {
      operation.set("requestBody", form(form, hasFile));
      leaveOut(bodies);
    } else if (!bodies.isEmpty()) {
      operation.set("requestBody", body(bodies.get(0)));
      leaveOut(bodies.subList(1, bodies.size()));
      leaveOut(form.values());
    }
  }

  private void leaveOut(Collection<JsonNode> parameters) {
    for (JsonNode parameter : parameters) {
      note.accept(
          "the parameter "
              + ImportedNames.quote(parameter.path("name").asText())
              + " is left out, since a request has only one body");
    }
  }

  private boolean isFile(JsonNode field) {
    return media.isFile(field)
        || media.isFile(field.path("items"))
        || media.isFile(field.path("schema"));
  }

  private ObjectNode body(JsonNode old) {
    JsonNode schema =
        old.has("schema") ? old.path("schema") : SwaggerValue.of(old, true, note).schema();
    return JsonNodeFactory.instance
        .objectNode()
        .put("description", old.path("description").asText(""))
        .put("required", old.path("required").asBoolean())
        .set("content", media.consumed(schema));
  }

  private ObjectNode form(Map<String, JsonNode> fields, boolean hasFile) {
    boolean encoded = media.consumes(Media.FORM);
    boolean multipart = media.consumes(Media.MULTIPART);
    if (hasFile && encoded && !multipart) {
      note.accept("the form has a file, so it is sent as multipart/form-data");
    }
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    ObjectNode content =
        body.putObject("content")
            .putObject(
                hasFile || (multipart && !encoded)
                    ? "multipart/form-data"
                    : "application/x-www-form-urlencoded");
    ObjectNode schema = content.putObject("schema").put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    ArrayNode required = schema.putArray("required");
    ObjectNode encodings = content.putObject("encoding");
    fields.forEach(
        (name, field) -> {
          SwaggerValue value = SwaggerValue.of(field, true, note);
          properties.set(
              name, value.schema().put("description", field.path("description").asText("")));
          if (!value.style().isEmpty() && !isFile(field)) {
            encodings.set(name, value.style());
          }
          if (field.path("required").asBoolean()) {
            required.add(name);
          }
        });
    return body.put("required", !required.isEmpty());
  }
}
