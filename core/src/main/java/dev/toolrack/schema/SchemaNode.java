package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.schema.cost.WorkBudget;
import dev.toolrack.schema.regex.Regex;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One schema or subschema, in the terms of draft 2020-12, with its references resolved. The parser
 * fills it in, and nothing changes it afterwards. A group of rules is null if it has none.
 */
final class SchemaNode {
  /** The author's object or boolean. */
  final JsonNode source;

  /** What {@code type} allows; nothing, for the schema {@code false}. */
  int types = Types.ANY;

  /** The types that a valid value can have, given all the subschemas for the same value. */
  int admitted = Types.ANY;

  @Nullable Choices choices;
  @Nullable Numbers numbers;
  @Nullable Strings strings;
  @Nullable Items items;
  @Nullable Members members;
  @Nullable Unusual unusual;

  /** The target of {@code $ref}, and {@code allOf}. */
  List<SchemaNode> all = List.of();

  List<SchemaNode> anyOf = List.of();
  List<SchemaNode> oneOf = List.of();

  /** Whether a default may be applied in or below a value of this schema. */
  boolean hasDefaults;

  /** Whether one of its subschemas has any. */
  boolean hasDefaultsBelow;

  SchemaNode(JsonNode source) {
    this.source = source;
  }

  record Numbers(
      @Nullable BigDecimal minimum,
      @Nullable BigDecimal exclusiveMinimum,
      @Nullable BigDecimal maximum,
      @Nullable BigDecimal exclusiveMaximum,
      @Nullable BigDecimal multipleOf) {}

  record Strings(int minLength, int maxLength, @Nullable Regex pattern, @Nullable Format format) {

    /** Checks the rules other than length. */
    boolean acceptsForm(String text, WorkBudget budget) {
      return (format == null || format.accepts(text))
          && (pattern == null || pattern.finds(text, budget));
    }
  }

  record Items(
      List<SchemaNode> prefix, @Nullable SchemaNode rest, int min, int max, boolean unique) {
    @Nullable SchemaNode at(int index) {
      return index < prefix.size() ? prefix.get(index) : rest;
    }
  }

  record Patterned(Regex name, SchemaNode value) {}

  /** {@code defaults} has those that pass their own schemas, and is filled in last. */
  record Members(
      Map<String, SchemaNode> declared,
      List<Patterned> patterned,
      @Nullable SchemaNode additional,
      List<String> required,
      int min,
      int max,
      Map<String, JsonNode> defaults) {

    /** Returns every schema that a property of this name must meet. */
    List<SchemaNode> schemasOf(String name, WorkBudget budget) {
      List<SchemaNode> schemas = new ArrayList<>(1);
      SchemaNode own = declared.get(name);
      if (own != null) {
        schemas.add(own);
      }
      for (Patterned entry : patterned) {
        if (entry.name.finds(name, budget)) {
          schemas.add(entry.value);
        }
      }
      if (schemas.isEmpty() && additional != null) {
        schemas.add(additional);
      }
      return schemas;
    }
  }

  /** The keywords that only Vert.x evaluates. */
  record Unusual(
      @Nullable SchemaNode not,
      @Nullable SchemaNode condition,
      @Nullable SchemaNode then,
      @Nullable SchemaNode otherwise,
      Map<String, List<String>> dependentRequired,
      Map<String, SchemaNode> dependentSchemas,
      @Nullable SchemaNode propertyNames,
      @Nullable SchemaNode contains,
      int minContains,
      int maxContains,
      @Nullable SchemaNode unevaluatedProperties,
      @Nullable SchemaNode unevaluatedItems) {}

  /** Returns the subschemas that apply to the same value as this one, always or in some cases. */
  List<SchemaNode> inPlace() {
    List<SchemaNode> nodes = new ArrayList<>(all);
    nodes.addAll(anyOf);
    nodes.addAll(oneOf);
    if (unusual != null) {
      Stream.of(unusual.not, unusual.condition, unusual.then, unusual.otherwise)
          .filter(Objects::nonNull)
          .forEach(nodes::add);
      nodes.addAll(unusual.dependentSchemas.values());
    }
    return nodes;
  }

  /** Returns this node and all that it leads to through {@code step}, each once. */
  Set<SchemaNode> closure(Function<SchemaNode, List<SchemaNode>> step) {
    Set<SchemaNode> found = new LinkedHashSet<>();
    Deque<SchemaNode> pending = new ArrayDeque<>(List.of(this));
    for (SchemaNode node = pending.poll(); node != null; node = pending.poll()) {
      if (found.add(node)) {
        pending.addAll(step.apply(node));
      }
    }
    return found;
  }

  /** Returns this node and those that every value of it must meet as well. */
  Collection<SchemaNode> conjuncts() {
    return all.isEmpty() ? List.of(this) : closure(node -> node.all);
  }

  /** Returns the schemas of each property that this node declares for its value in any case. */
  Map<String, List<SchemaNode>> declaredInPlace() {
    Map<String, List<SchemaNode>> declared = new LinkedHashMap<>();
    for (SchemaNode node : closure(SchemaNode::inPlace)) {
      if (node.members != null) {
        node.members.declared.forEach(
            (name, schema) -> declared.computeIfAbsent(name, n -> new ArrayList<>()).add(schema));
      }
    }
    return declared;
  }
}
