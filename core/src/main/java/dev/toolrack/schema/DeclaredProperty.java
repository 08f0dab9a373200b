package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A property or an array's items, somewhere in a schema, as lint needs to see it. */
public final class DeclaredProperty {
  private final CompiledSchema schema;
  private final SchemaNode node;
  private final String name;
  private final String place;
  private final boolean required;
  private final int depth;

  private DeclaredProperty(
      CompiledSchema schema,
      SchemaNode node,
      String name,
      String place,
      boolean required,
      int depth) {
    this.schema = schema;
    this.node = node;
    this.name = name;
    this.place = place;
    this.required = required;
    this.depth = depth;
  }

  /** Returns each declared value once, outermost first. */
  public static List<DeclaredProperty> in(CompiledSchema schema) {
    List<DeclaredProperty> all = new ArrayList<>();
    Set<SchemaNode> seen = new HashSet<>();
    root(schema).addChildren(all, seen);
    for (int i = 0; i < all.size(); i++) {
      all.get(i).addChildren(all, seen);
    }
    return all;
  }

  private void addChildren(List<DeclaredProperty> all, Set<SchemaNode> seen) {
    for (SchemaNode part : alternatives()) {
      if (!seen.add(part)) {
        continue;
      }
      SchemaNode.Members members = part.members;
      if (members != null) {
        members
            .declared()
            .forEach(
                (child, value) ->
                    all.add(
                        new DeclaredProperty(
                            schema,
                            value,
                            child,
                            place + ".properties." + Text.printable(child),
                            members.required().contains(child),
                            depth + 1)));
      }
      if (part.items != null && part.items.rest() != null) {
        all.add(
            new DeclaredProperty(
                schema, part.items.rest(), "", place + ".items", false, depth + 1));
      }
    }
  }

  /** Leaves out {@code not} and {@code if}, which test a value and do not describe it. */
  private Set<SchemaNode> alternatives() {
    return node.closure(n -> Stream.of(n.all, n.anyOf, n.oneOf).flatMap(List::stream).toList());
  }

  /** Returns the root itself, which {@link #in} leaves out. */
  public static DeclaredProperty root(CompiledSchema schema) {
    return new DeclaredProperty(schema, schema.root(), "", "", false, 0);
  }

  /** Returns the keys of its own schemas, whether or not they are keywords. */
  public List<String> keys() {
    return alternatives().stream()
        .flatMap(part -> part.source.properties().stream())
        .map(Map.Entry::getKey)
        .distinct()
        .toList();
  }

  /** Returns the names that it requires and does not declare, if it declares any. */
  public List<String> undeclaredRequirements() {
    Set<String> declared = node.declaredInPlace().keySet();
    return node.members == null || declared.isEmpty()
        ? List.of()
        : node.members.required().stream().filter(name -> !declared.contains(name)).toList();
  }

  /** Returns the name of a property, or nothing for items. */
  public String name() {
    return name;
  }

  /** Returns the way here from the root, such as {@code .properties.tags.items}. */
  public String place() {
    return place;
  }

  /** Returns whether it is one of the tool's own parameters. */
  public boolean isTopLevel() {
    return depth == 1;
  }

  /** Returns whether the object around it requires it. */
  public boolean isRequired() {
    return required;
  }

  /** Returns its description, or nothing. */
  public String description() {
    return alternatives().stream()
        .map(part -> part.source.path("description").asText())
        .filter(text -> !text.isBlank())
        .findFirst()
        .orElse("");
  }

  /** Returns whether any of these keywords applies to it or to its items. */
  public boolean states(String... keywords) {
    return alternatives().stream()
        .flatMap(part -> Stream.of(part.source, part.source.path("items")))
        .anyMatch(source -> Stream.of(keywords).anyMatch(source::has));
  }

  /** Returns whether a valid value can have the type of this name. */
  public boolean admits(String type) {
    return (node.admitted & Types.named(type)) != 0;
  }

  /** Returns whether it has a default. */
  public boolean hasDefault() {
    return Defaults.stated(node) != null;
  }

  /** Returns the ways in which its default fails it. */
  public List<Fault> defaultFaults() {
    JsonNode value = Defaults.stated(node);
    return value == null ? List.of() : schema.validate(node, value, Set.of());
  }

  /** Returns whether it is said to be an array, and nothing is said of the items. */
  public boolean lacksItems() {
    Set<SchemaNode> parts = alternatives();
    return parts.stream()
            .anyMatch(part -> part.types != Types.ANY && (part.types & Types.ARRAY) != 0)
        && parts.stream()
            .noneMatch(part -> part.source.has("items") || part.source.has("prefixItems"));
  }
}
