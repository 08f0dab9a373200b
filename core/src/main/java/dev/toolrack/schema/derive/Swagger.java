package dev.toolrack.schema.derive;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.annotation.Annotation;
import java.util.Optional;
import java.util.stream.Stream;

/** What Swagger's {@code Schema} annotation says of a value, if it has one. */
record Swagger(Optional<Annotation> mark, Optional<Annotation> parameter) {
  static Swagger of(Marks marks) {
    return new Swagger(
        marks.named("io.swagger.v3.oas.annotations.media.Schema"),
        marks.named("io.swagger.v3.oas.annotations.Parameter"));
  }

  private Optional<Object> stated(String element) {
    return mark.flatMap(found -> Marks.stated(found, element));
  }

  private boolean says(String element, String value) {
    return stated(element).map(String::valueOf).equals(Optional.of(value));
  }

  Optional<String> description() {
    return stated("description")
        .or(() -> parameter.flatMap(found -> Marks.stated(found, "description")))
        .map(String::valueOf);
  }

  /** Newer versions have a mark of their own for "none". */
  Optional<String> defaultValue() {
    return stated("defaultValue").map(String::valueOf).filter(text -> !text.isEmpty());
  }

  boolean isHidden() {
    return says("hidden", "true") || says("accessMode", "READ_ONLY");
  }

  boolean isRequired() {
    return says("requiredMode", "REQUIRED") || says("required", "true");
  }

  boolean isOptional() {
    return says("requiredMode", "NOT_REQUIRED");
  }

  boolean isNullable() {
    return says("nullable", "true");
  }

  /** Returns the schema of a value that a deserializer of the host's reads. */
  Optional<ObjectNode> statedType() {
    return stated("type")
        .map(type -> JsonNodeFactory.instance.objectNode().put("type", String.valueOf(type)));
  }

  void write(ObjectNode schema) {
    description().ifPresent(text -> schema.put("description", text));
    stated("minimum")
        .ifPresent(
            value ->
                Constraints.bound(
                    schema,
                    says("exclusiveMinimum", "true") ? "exclusiveMinimum" : "minimum",
                    value));
    stated("maximum")
        .ifPresent(
            value ->
                Constraints.bound(
                    schema,
                    says("exclusiveMaximum", "true") ? "exclusiveMaximum" : "maximum",
                    value));
    stated("minLength").ifPresent(value -> Constraints.size(schema, "min", value));
    stated("maxLength").ifPresent(value -> Constraints.size(schema, "max", value));
    // On a list, these are about its items.
    ObjectNode each = schema.get("items") instanceof ObjectNode items ? items : schema;
    stated("pattern").ifPresent(value -> Constraints.pattern(each, String.valueOf(value)));
    stated("format").ifPresent(value -> each.put("format", String.valueOf(value)));
    stated("allowableValues")
        .ifPresent(
            values ->
                each.putArray("enum")
                    .addAll(
                        Stream.of((String[]) values)
                            .map(text -> Member.valueOf(text, each))
                            .toList()));
    stated("example")
        .ifPresent(
            value ->
                schema.putArray("examples").add(Member.valueOf(String.valueOf(value), schema)));
  }
}
