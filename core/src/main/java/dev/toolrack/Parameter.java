package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.json.Json;
import dev.toolrack.text.Text;
import java.util.List;
import java.util.Map;

/**
 * The schema of one value, for {@link InputSchema#builder()}. Immutable: each method returns a new
 * parameter, so one can be shared between tools.
 *
 * <p>A method throws {@link DefinitionException} if its rule does not apply to this type, or if no
 * value could meet it.
 */
public final class Parameter {
  private final ObjectNode schema;

  private Parameter(ObjectNode schema) {
    this.schema = schema;
  }

  private static Parameter ofType(String type) {
    return new Parameter(JsonNodeFactory.instance.objectNode().put("type", type));
  }

  /** Returns a parameter that takes text. */
  public static Parameter string() {
    return ofType("string");
  }

  /** Returns a parameter that takes any number. */
  public static Parameter number() {
    return ofType("number");
  }

  /** Returns a parameter that takes a whole number. */
  public static Parameter integer() {
    return ofType("integer");
  }

  /** Returns a parameter that takes {@code true} or {@code false}. */
  public static Parameter bool() {
    return ofType("boolean");
  }

  /** Returns a parameter that takes an array of such items. */
  public static Parameter array(Parameter items) {
    return ofType("array").with("items", items.schema);
  }

  /** Returns a parameter that takes an object with the properties that the builder has now. */
  public static Parameter object(InputSchema.Builder properties) {
    return new Parameter(properties.tree());
  }

  /** Sets what the model is told about the value: its meaning, its unit, an example. */
  public Parameter description(String description) {
    return with("description", TextNode.valueOf(requireNonNull(description, "description")));
  }

  /** Sets the value that a call gets when the model leaves this one out. */
  public Parameter defaultValue(Object value) {
    return with("default", Json.tree(requireNonNull(value, "value")));
  }

  /** Allows only these values: JSON Schema's {@code enum}. */
  public Parameter choices(Object... values) {
    JsonNode choices = Json.tree(values);
    if (choices.isEmpty()) {
      throw new DefinitionException("choices needs at least one value.");
    }
    Parameter plain = ofType(type());
    choices.forEach(choice -> plain.requireAccepts(choice, "one of the choices"));
    return with("enum", choices);
  }

  /** Sets the least number allowed. */
  public Parameter minimum(Number minimum) {
    return bound("minimum", minimum, "number", "integer").ordered("minimum", "maximum");
  }

  /** Sets the greatest number allowed. */
  public Parameter maximum(Number maximum) {
    return bound("maximum", maximum, "number", "integer").ordered("minimum", "maximum");
  }

  /** Sets the fewest characters that a string may have. */
  public Parameter minLength(int minLength) {
    return bound("minLength", minLength, "string").ordered("minLength", "maxLength");
  }

  /** Sets the most characters that a string may have. */
  public Parameter maxLength(int maxLength) {
    return bound("maxLength", maxLength, "string").ordered("minLength", "maxLength");
  }

  /** Sets an ECMAScript pattern that a string must contain. Anchor it to match the whole. */
  public Parameter pattern(String pattern) {
    return bound("pattern", pattern, "string");
  }

  /** Sets the fewest items that an array may have. */
  public Parameter minItems(int minItems) {
    return bound("minItems", minItems, "array").ordered("minItems", "maxItems");
  }

  /** Sets the most items that an array may have. */
  public Parameter maxItems(int maxItems) {
    return bound("maxItems", maxItems, "array").ordered("minItems", "maxItems");
  }

  /** Returns the schema once it is complete, since a later rule may rule out an earlier default. */
  JsonNode finish(String name) {
    if (schema.has("default")) {
      requireAccepts(schema.get("default"), "the default of " + Text.quote(name));
    }
    return schema;
  }

  private void requireAccepts(JsonNode value, String what) {
    ObjectNode holder = JsonNodeFactory.instance.objectNode().put("type", "object");
    holder.putObject("properties").set("value", schema);
    for (Violation violation : InputSchema.fromJson(holder).validate(Map.of("value", value))) {
      throw new DefinitionException(what + " " + violation.message() + ".");
    }
  }

  private String type() {
    return schema.path("type").asText();
  }

  private Parameter bound(String keyword, Object value, String... types) {
    if (!List.of(types).contains(type())) {
      throw new DefinitionException(
          keyword
              + " applies to the type "
              + Text.either(List.of(types))
              + ", not "
              + type()
              + ".");
    }
    return with(keyword, Json.tree(requireNonNull(value, keyword)));
  }

  private Parameter ordered(String low, String high) {
    if (schema.has(low)
        && schema.has(high)
        && schema.get(low).decimalValue().compareTo(schema.get(high).decimalValue()) > 0) {
      throw new DefinitionException(low + " is greater than " + high + ", so nothing is valid.");
    }
    return this;
  }

  private Parameter with(String keyword, JsonNode value) {
    return new Parameter(schema.deepCopy().set(keyword, value));
  }

  /** Returns the schema as compact JSON. */
  @Override
  public String toString() {
    return Json.write(schema);
  }
}
