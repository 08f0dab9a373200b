package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Nodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Offers the fields of a parent's subtypes beside its own. A parent has a discriminator and lists
 * no alternatives. Its subtypes are those in the mapping, and those that take it in with {@code
 * allOf}.
 */
final class Subtypes {
  private static final int MAX_VALUES = 20;

  /** A subtype, and the discriminator's values for it. */
  private record Subtype(JsonNode schema, List<String> values) {}

  /** A field as one subtype has it. */
  private record Field(Subtype owner, List<JsonNode> schemas, boolean required) {}

  private final Documents documents;
  private final Shapes shapes;
  private final IdentityHashMap<JsonNode, List<Subtype>> ofParent = new IdentityHashMap<>();
  private @Nullable IdentityHashMap<JsonNode, List<Map.Entry<String, JsonNode>>> children;

  Subtypes(Documents documents, Shapes shapes) {
    this.documents = documents;
    this.shapes = shapes;
  }

  /**
   * Adds the fields to a schema's own, and returns whether it has subtypes. No shape is expanded
   * here, since a subtype's field may lead back to the one that is being read.
   */
  boolean addFields(
      List<JsonNode> parts,
      Map<String, List<JsonNode>> declared,
      Map<String, SchemaUse> properties,
      Set<String> readOnly) {
    JsonNode parent = parentAmong(parts);
    List<Subtype> subtypes = parent == null ? List.of() : below(parent, parts);
    if (parent == null || subtypes.isEmpty()) {
      return false;
    }
    String property = parent.path("discriminator").path("propertyName").asText();
    Map<String, List<Field>> fields = new LinkedHashMap<>();
    subtypes.forEach(subtype -> collect(subtype, fields));
    fields.forEach(
        (name, owners) -> {
          if (!declared.containsKey(name) && !name.equals(property)) {
            properties.put(name, offered(name, owners, property));
            if (owners.stream().allMatch(this::isReadOnly)) {
              readOnly.add(name);
            }
          }
        });
    List<JsonNode> own = declared.getOrDefault(property, List.of());
    SchemaUse selector = properties.getOrDefault(property, shapes.any());
    boolean listed = shapes.partsOf(own).stream().anyMatch(part -> part.has("enum"));
    String known = listed ? "" : "Known values: " + valuesOf(subtypes.stream()) + ".";
    properties.put(
        property, selector.describedAs(SchemaUse.sentences(description(selector, own), known)));
    // No subtype can be chosen without it.
    readOnly.remove(property);
    return true;
  }

  private static @Nullable JsonNode parentAmong(List<JsonNode> parts) {
    JsonNode parent = null;
    for (JsonNode part : parts) {
      if (part.has("oneOf") || part.has("anyOf")) {
        return null;
      }
      if (parent == null && part.path("discriminator").path("propertyName").isTextual()) {
        parent = part;
      }
    }
    return parent;
  }

  /** A schema that is itself a subtype has only those that extend it in turn. */
  private List<Subtype> below(JsonNode parent, List<JsonNode> parts) {
    List<Subtype> all = ofParent.computeIfAbsent(parent, this::find);
    Set<JsonNode> own = identitySet(parts);
    Set<JsonNode> beyondParent =
        identitySet(parts.stream().filter(part -> part.has("properties")).toList());
    all.stream().map(Subtype::schema).filter(own::contains).forEach(beyondParent::add);
    shapes.partsOf(List.of(parent)).forEach(beyondParent::remove);
    return all.stream()
        .filter(subtype -> !own.contains(subtype.schema))
        .filter(
            subtype ->
                identitySet(shapes.partsOf(List.of(subtype.schema))).containsAll(beyondParent))
        .toList();
  }

  private List<Subtype> find(JsonNode parent) {
    List<Subtype> found = new ArrayList<>();
    IdentityHashMap<JsonNode, Subtype> mapped = new IdentityHashMap<>();
    for (Map.Entry<String, JsonNode> entry :
        parent.path("discriminator").path("mapping").properties()) {
      String ref = entry.getValue().asText();
      JsonNode component = components().path(ref);
      JsonNode schema = component.isObject() ? component : shapes.target(ref);
      if (schema.isObject()) {
        Subtype subtype = mapped.computeIfAbsent(schema, s -> new Subtype(s, new ArrayList<>()));
        if (subtype.values.isEmpty()) {
          found.add(subtype);
        }
        subtype.values.add(entry.getKey());
      }
    }
    Set<JsonNode> visited = identitySet(List.of(parent));
    Deque<JsonNode> toVisit = new ArrayDeque<>(visited);
    for (JsonNode next = toVisit.poll(); next != null; next = toVisit.poll()) {
      for (Map.Entry<String, JsonNode> child : children().getOrDefault(next, List.of())) {
        JsonNode schema = child.getValue();
        if (visited.add(schema)) {
          toVisit.add(schema);
          if (!mapped.containsKey(schema)) {
            String value =
                schema
                    .path("x-ms-discriminator-value")
                    .asText(schema.path("x-discriminator-value").asText(child.getKey()));
            found.add(new Subtype(schema, List.of(value)));
          }
        }
      }
    }
    return found;
  }

  /** Returns the components that extend each schema. Most documents never need this index. */
  private IdentityHashMap<JsonNode, List<Map.Entry<String, JsonNode>>> children() {
    if (children == null) {
      children = new IdentityHashMap<>();
      for (Map.Entry<String, JsonNode> component : components().properties()) {
        for (JsonNode part : component.getValue().path("allOf")) {
          String ref = Documents.referenceIn(part);
          if (ref != null && ref.startsWith("#")) {
            children
                .computeIfAbsent(components().path(Shapes.nameIn(ref)), p -> new ArrayList<>())
                .add(component);
          }
        }
      }
    }
    return children;
  }

  private JsonNode components() {
    return documents.root().path("components").path("schemas");
  }

  private void collect(Subtype subtype, Map<String, List<Field>> fields) {
    Map<String, List<JsonNode>> own = new LinkedHashMap<>();
    Set<String> required = new HashSet<>();
    for (JsonNode part : shapes.partsOf(List.of(subtype.schema))) {
      part.path("required").forEach(name -> required.add(name.asText()));
      Nodes.forEach(
          part.path("properties"),
          (name, schema) -> own.computeIfAbsent(name, n -> new ArrayList<>(1)).add(schema));
    }
    own.forEach(
        (name, schemas) ->
            fields
                .computeIfAbsent(name, n -> new ArrayList<>())
                .add(new Field(subtype, schemas, required.contains(name))));
  }

  private SchemaUse offered(String name, List<Field> owners, String property) {
    List<List<JsonNode>> kinds = owners.stream().map(Field::schemas).distinct().toList();
    SchemaUse use = shapes.anyOf(name, kinds.stream().map(kind -> shapes.use(kind, name)).toList());
    String scope =
        "For "
            + property
            + " "
            + valuesOf(owners.stream().map(Field::owner))
            + (owners.stream().allMatch(Field::required) ? ", where it is required." : ".");
    return use.describedAs(
        SchemaUse.sentences(kinds.size() == 1 ? description(use, kinds.get(0)) : "", scope));
  }

  private boolean isReadOnly(Field field) {
    return shapes.partsOf(field.schemas).stream()
        .anyMatch(part -> part.path("readOnly").asBoolean());
  }

  private String description(SchemaUse use, List<JsonNode> schemas) {
    return !use.description().isEmpty()
        ? use.description()
        : shapes.partsOf(schemas).stream()
            .map(part -> part.path("description").asText(""))
            .filter(text -> !text.isBlank())
            .findFirst()
            .orElse("");
  }

  private static String valuesOf(Stream<Subtype> subtypes) {
    List<String> values =
        subtypes.flatMap(subtype -> subtype.values.stream()).map(ImportedNames::quote).toList();
    return values.size() > MAX_VALUES
        ? String.join(", ", values.subList(0, MAX_VALUES)) + " and others"
        : String.join(", ", values);
  }

  private static Set<JsonNode> identitySet(List<JsonNode> schemas) {
    Set<JsonNode> set = Collections.newSetFromMap(new IdentityHashMap<>());
    set.addAll(schemas);
    return set;
  }
}
