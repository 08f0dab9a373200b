package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.mapping.Jackson2Mapping;
import dev.toolrack.schema.CompiledSchema;
import dev.toolrack.schema.Fault;
import dev.toolrack.schema.SchemaException;
import dev.toolrack.schema.cost.TooCostlyException;
import dev.toolrack.schema.derive.TypeSchemas;
import dev.toolrack.text.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A JSON Schema for an object, checked and compiled when it is made. Immutable and thread-safe.
 *
 * <p>The dialect is draft 2020-12, or draft 7 where {@code $schema} says so. {@link #validate}
 * takes {@code format} for an annotation. What cannot be judged exactly is refused: remote
 * references, {@code $dynamicRef}, nested {@code $id} and {@code $vocabulary}. Two schemas are
 * equal if their JSON text is.
 */
public final class InputSchema {
  private static final InputSchema EMPTY =
      unchecked(Json.parse("{\"type\":\"object\",\"properties\":{}}"));

  private final JsonNode tree;
  private volatile @Nullable CompiledSchema compiled;
  private volatile @Nullable String text;
  private volatile Map<Class<?>, Object> derived = Map.of();

  private InputSchema(JsonNode tree, @Nullable CompiledSchema compiled) {
    this.tree = tree;
    this.compiled = compiled;
  }

  /** Returns the schema of a tool that has no parameters. */
  public static InputSchema empty() {
    return EMPTY;
  }

  /**
   * Reads a schema.
   *
   * @throws DefinitionException naming the keyword and its place
   */
  public static InputSchema fromJson(String json) {
    try {
      return checked(Json.parse(json));
    } catch (JsonException e) {
      throw new DefinitionException("the schema is " + e.getMessage());
    } catch (SchemaException e) {
      throw new DefinitionException("the schema " + e.getMessage());
    }
  }

  /** Reads a schema from a tree, which is copied. */
  public static InputSchema fromJson(JsonNode json) {
    return fromJson(Json.write(json));
  }

  /** Reads a schema from maps, lists and scalars. */
  public static InputSchema fromJson(Map<String, ?> json) {
    return fromJson(Json.write(json));
  }

  /** Starts a schema that is written parameter by parameter. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Derives a schema from a record. A component is required unless it is an {@code Optional}, is
   * marked {@code Nullable}, or has {@code @JsonProperty(defaultValue)}. Jackson's annotations give
   * names and descriptions. Properties that the record lacks are refused.
   */
  public static InputSchema of(Class<? extends Record> type) {
    try {
      return checked(TypeSchemas.of(type, Jackson2Mapping.standard(), false).schema());
    } catch (SchemaException e) {
      throw new DefinitionException("the schema of " + type.getSimpleName() + " " + e.getMessage());
    }
  }

  /** Takes a tree that nobody else holds. */
  static InputSchema checked(JsonNode tree) {
    return new InputSchema(tree, CompiledSchema.compile(tree));
  }

  static InputSchema unchecked(JsonNode tree) {
    return new InputSchema(tree, null);
  }

  /**
   * Returns the author's schema, in the author's order, as compact JSON. Jackson writes this too.
   */
  @JsonValue
  @JsonRawValue
  public String toJson() {
    String json = text;
    if (json == null) {
      json = Json.write(tree);
      text = json;
    }
    return json;
  }

  /**
   * Returns a form of this schema that is costly to make, such as an adapter's rewrite. It is kept
   * for as long as this schema is, one of each type.
   *
   * @param fromJson makes it from {@link #toJson()} alone. Threads that race may each run it.
   */
  public <T> T derived(Class<T> type, Function<String, ? extends T> fromJson) {
    Object kept = derived.get(type);
    if (kept == null) {
      kept = fromJson.apply(toJson());
      Map<Class<?>, Object> all = new HashMap<>(derived);
      all.put(type, kept);
      derived = Map.copyOf(all);
    }
    return type.cast(kept);
  }

  /** Returns the names of the top-level properties, in the author's order. */
  public Set<String> parameters() {
    return compiled().parameters();
  }

  /**
   * Returns whether the schema provides for the property at a path of names. The first name must be
   * declared. A later one must be too, unless its parent is an object that leaves its names open.
   */
  public boolean declares(List<String> path) {
    return compiled().declares(path);
  }

  /**
   * Returns the ways in which a value fails this schema, at most 20, or none if it is valid.
   * Nothing is repaired and no default is applied. A value too costly to check has one violation
   * saying so.
   */
  public List<Violation> validate(JsonNode value) {
    return violations(() -> value);
  }

  /** Like {@link #validate(JsonNode)}. Text that is not JSON has one violation saying so. */
  public List<Violation> validate(String json) {
    return violations(() -> Json.parse(json));
  }

  /** Like {@link #validate(JsonNode)}, for maps, lists and scalars. */
  public List<Violation> validate(Map<String, ?> value) {
    return violations(() -> Json.tree(value));
  }

  private List<Violation> violations(Supplier<JsonNode> value) {
    List<Fault> faults;
    try {
      faults = compiled().validate(value.get());
    } catch (JsonException e) {
      faults = List.of(new Fault("", "is " + e.summary()));
    } catch (TooCostlyException e) {
      faults = List.of(new Fault("", "is too costly to check against the schema"));
    }
    return faults.stream().map(fault -> new Violation(fault.path(), fault.message())).toList();
  }

  /** Returns the schema as a new tree, which is yours to change. */
  public JsonNode toTree() {
    return tree.deepCopy();
  }

  /** The author's tree, not copied. */
  JsonNode tree() {
    return tree;
  }

  private CompiledSchema compiled() {
    CompiledSchema schema = compiled;
    if (schema == null) {
      schema = CompiledSchema.compile(tree);
      compiled = schema;
    }
    return schema;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof InputSchema that && toJson().equals(that.toJson()));
  }

  @Override
  public int hashCode() {
    return toJson().hashCode();
  }

  /** Returns {@link #toJson()}. */
  @Override
  public String toString() {
    return toJson();
  }

  /** Builds the schema of an object, whose properties keep the order they are added in. */
  public static final class Builder {
    private final ObjectNode properties = JsonNodeFactory.instance.objectNode();
    private final ArrayNode required = JsonNodeFactory.instance.arrayNode();
    private boolean open;

    private Builder() {}

    /** Adds a property that must be there. */
    public Builder required(String name, Parameter parameter) {
      optional(name, parameter);
      required.add(name);
      return this;
    }

    /**
     * Adds a property that may be left out.
     *
     * @throws DefinitionException if the name is taken, or the default fails the parameter's rules
     */
    public Builder optional(String name, Parameter parameter) {
      if (properties.has(requireNonNull(name, "name"))) {
        throw new DefinitionException("the parameter " + Text.quote(name) + " is added twice.");
      }
      properties.set(name, parameter.finish(name));
      return this;
    }

    /** Accepts properties that were not added. By default a misspelt name is thus reported. */
    public Builder allowOthers() {
      open = true;
      return this;
    }

    ObjectNode tree() {
      ObjectNode schema = JsonNodeFactory.instance.objectNode().put("type", "object");
      schema.set("properties", properties.deepCopy());
      if (!required.isEmpty()) {
        schema.set("required", required.deepCopy());
      }
      return open ? schema : schema.put("additionalProperties", false);
    }

    /** Returns the schema. The builder may be used again. */
    public InputSchema build() {
      return fromJson(tree());
    }
  }
}
