package dev.toolrack.schema.derive;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.toolrack.mapping.Layout;
import dev.toolrack.mapping.Mapping;
import dev.toolrack.mapping.Unusual;
import dev.toolrack.schema.SchemaException;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Derives the schema of the JSON that a mapper binds to a class, or to a method's parameters.
 *
 * <p>It asks the mapper itself. The usual generator, victools, has incompatible versions for
 * Jackson 2 and 3 under one artifact name, so depending on it would break either us or Spring AI.
 */
public final class TypeSchemas {
  private static final int MAX_DEPTH = 64;

  private final Mapping mapping;
  private final boolean bound;
  private final List<JavaType> enclosing = new ArrayList<>();
  private final Map<JavaType, String> recursive = new HashMap<>();
  private final ObjectNode definitions = object();
  private final Set<String> unsaid = new TreeSet<>();
  private final Map<String, String> jsonNames = new HashMap<>();
  private final IdentityHashMap<JsonNode, String> datePatterns = new IdentityHashMap<>();
  private @Nullable JavaType root;

  private TypeSchemas(Mapping mapping, boolean bound) {
    this.mapping = mapping;
    this.bound = bound;
  }

  /**
   * Returns the schema of a class.
   *
   * @param bound whether values are bound to it, where null and absence can be the same. The schema
   *     then says so with a default, which lets a model API make it strict.
   * @throws SchemaException naming a type whose JSON cannot be told
   */
  public static Derived of(Class<?> type, Mapping mapping, boolean bound) {
    TypeSchemas writer = new TypeSchemas(mapping, bound);
    JavaType root = typeOf(type);
    writer.root = root;
    return writer.finish(writer.schema(root, Marks.NONE));
  }

  /** Returns the schema of an object that has these parameters. */
  public static Derived of(List<Member> parameters, Marks ofMethod, Mapping mapping) {
    TypeSchemas writer = new TypeSchemas(mapping, true);
    // A standard constraint on a method is about its result. Any other may be about its parameters.
    writer.noteUnsaid(
        ofMethod.all().stream()
            .filter(mark -> !mark.annotationType().getPackageName().startsWith("jakarta.")));
    ObjectNode schema = object().put("type", "object");
    schema.putObject("properties");
    parameters.forEach(parameter -> writer.add(parameter, parameter.name(), schema));
    return writer.finish(schema.put("additionalProperties", false));
  }

  private Derived finish(ObjectNode schema) {
    return new Derived(
        definitions.isEmpty() ? schema : schema.set("$defs", definitions),
        unsaid,
        jsonNames,
        new PatternedDates(schema, datePatterns));
  }

  private static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  private static JavaType typeOf(Class<?> type) {
    return TypeFactory.defaultInstance().constructType(type);
  }

  private ObjectNode schema(JavaType type, Marks marks) {
    return constrained(bare(type, marks), marks);
  }

  private ObjectNode constrained(ObjectNode schema, Marks marks) {
    Constraints.among(marks.all())
        .filter(mark -> !Constraints.write(mark, schema))
        .forEachOrdered(mark -> noteUnsaid(Stream.of(mark)));
    Swagger.of(marks).write(schema);
    return schema;
  }

  private void noteUnsaid(Stream<Annotation> marks) {
    Constraints.among(marks.toList())
        .forEach(mark -> unsaid.add("@" + mark.annotationType().getSimpleName()));
  }

  private ObjectNode bare(JavaType type, Marks marks) {
    mapping
        .generation()
        .objectionToReading(type.getRawClass())
        .ifPresent(
            problem -> {
              throw refuse(type, problem);
            });
    ObjectNode time = Times.unusualSchemaOf(type, marks, mapping);
    if (time != null) {
      marks
          .find(JsonFormat.class)
          .map(JsonFormat::pattern)
          .filter(pattern -> !pattern.isEmpty())
          .ifPresent(pattern -> datePatterns.put(time, pattern));
      return time;
    }
    ObjectNode scalar = Scalars.schemaOf(type.getRawClass(), mapping);
    if (scalar != null) {
      return scalar;
    }
    if (type.hasRawClass(Optional.class)) {
      return schema(type.containedTypeOrUnknown(0), marks.ofContent());
    }
    if (type.isMapLikeType()) {
      ObjectNode map = object().put("type", "object");
      noteUnsaid(marks.ofKey().all().stream());
      if (type.getKeyType().isEnumType()) {
        map.set("propertyNames", schema(type.getKeyType(), Marks.NONE));
      } else if (List.of(Integer.class, Long.class, Short.class)
          .contains(type.getKeyType().getRawClass())) {
        map.putObject("propertyNames")
            .put("pattern", "^(0|-?[1-9][0-9]*)$"); // "01" would replace "1".
      }
      return map.set("additionalProperties", schema(type.getContentType(), marks.ofContent()));
    }
    return type.isContainerType()
        ? object()
            .put("type", "array")
            .set("items", schema(type.getContentType(), marks.ofContent()))
        : composite(type, marks);
  }

  /** Writes a type in place, unless it contains itself. */
  private ObjectNode composite(JavaType type, Marks marks) {
    if (type.equals(root) && !enclosing.isEmpty()) {
      return object().put("$ref", "#");
    }
    if (enclosing.size() == MAX_DEPTH) {
      throw refuse(type, "is nested over " + MAX_DEPTH + " levels deep");
    }
    if (enclosing.contains(type)) {
      String name = type.getRawClass().getSimpleName().replaceAll("\\W", "_");
      recursive.putIfAbsent(type, recursive.containsValue(name) ? name + recursive.size() : name);
    } else if (!recursive.containsKey(type)) {
      enclosing.add(type);
      ObjectNode schema = ownSchema(type, marks);
      enclosing.remove(type);
      if (!recursive.containsKey(type)) {
        return schema;
      }
      definitions.set(recursive.get(type), schema);
    }
    return object().put("$ref", "#/$defs/" + recursive.get(type));
  }

  private ObjectNode ownSchema(JavaType type, Marks marks) {
    Layout layout = layoutOf(type);
    if (layout.readAs() != null) {
      return schema(layout.readAs(), Marks.NONE);
    }
    if (layout.kind() == Layout.Kind.CUSTOM) {
      // Jackson reads the JDK's other value types, such as Path, Locale and Period, from text.
      return type.getRawClass().getName().startsWith("java.")
          ? object().put("type", "string")
          : stated(type, marks);
    }
    Map<Class<?>, ObjectNode> variants = Variants.of(type, layout);
    if (variants.isEmpty()) {
      return members(type, layout, object());
    }
    ObjectNode choice = object();
    variants.forEach(
        (variant, tag) ->
            choice
                .withArrayProperty("anyOf")
                .add(members(typeOf(variant), layoutOf(typeOf(variant)), tag)));
    return variants.size() == 1 ? (ObjectNode) choice.path("anyOf").get(0) : choice;
  }

  /** Only its author knows what a deserializer takes. */
  private static ObjectNode stated(JavaType type, Marks marks) {
    return Swagger.of(marks)
        .statedType()
        .or(Swagger.of(marksOf(type))::statedType)
        .orElseThrow(
            () ->
                refuse(
                    type,
                    "is read by a deserializer. Say what that takes with Swagger's @Schema(type = ...)"));
  }

  private static Marks marksOf(JavaType type) {
    return Marks.of(Stream.of(type.getRawClass().getAnnotations()), null);
  }

  private Layout layoutOf(JavaType type) {
    try {
      return mapping.layoutOf(type);
    } catch (IllegalArgumentException e) {
      throw refuse(type, "cannot be read by the mapper (" + e.getMessage() + "). Change it");
    }
  }

  private ObjectNode members(JavaType type, Layout layout, ObjectNode tags) {
    ObjectNode schema = object().put("type", "object");
    Optional.ofNullable(layout.description())
        .or(Swagger.of(marksOf(type))::description)
        .ifPresent(text -> schema.put("description", text));
    schema.putObject("properties").setAll(tags);
    tags.fieldNames().forEachRemaining(name -> schema.withArrayProperty("required").add(name));
    addMembers(type, layout, "", "", schema);
    return schema.put("additionalProperties", layout.open());
  }

  private void addMembers(
      JavaType type, Layout layout, String prefix, String suffix, ObjectNode schema) {
    Class<?> owner = type.getRawClass();
    if (layout.kind() == Layout.Kind.ABSTRACT) {
      throw refuse(type, "is abstract. Give it @JsonTypeInfo and @JsonSubTypes, or seal it");
    }
    boolean unreachable =
        layout.properties().isEmpty()
            && !layout.open()
            && !owner.isRecord()
            && Member.fieldsOf(owner).findAny().isPresent();
    if (layout.kind() != Layout.Kind.PROPERTIES || unreachable) {
      throw refuse(
          type,
          "has no constructor, builder or setters that the mapper can use. Give it those, as with @JsonCreator, Lombok's @Jacksonized, or a mapper that has Kotlin's module");
    }
    // A rule about several properties is on the class, or on a getter that has no property.
    noteUnsaid(Stream.of(owner.getAnnotations()));
    Stream.of(owner.getMethods())
        .filter(
            method ->
                method.getParameterCount() == 0
                    && method.getName().matches("(is|get|has).+")
                    && layout.properties().stream()
                        .noneMatch(
                            own ->
                                method
                                    .getName()
                                    .matches("(?i)(is|get|has)?" + Pattern.quote(own.javaName()))))
        .forEach(method -> noteUnsaid(Stream.of(method.getAnnotations())));
    for (Layout.Property property : layout.properties()) {
      Member member = Member.of(owner, property);
      JsonUnwrapped inline =
          member.marks().find(JsonUnwrapped.class).filter(JsonUnwrapped::enabled).orElse(null);
      String name = prefix + member.name() + suffix;
      if (inline != null) {
        addMembers(
            member.type(),
            layoutOf(member.type()),
            prefix + inline.prefix(),
            inline.suffix() + suffix,
            schema);
      } else if (!schema.path("properties").has(name) && !Swagger.of(member.marks()).isHidden()) {
        add(member, name, schema);
      }
    }
  }

  private void add(Member member, String name, ObjectNode parent) {
    ObjectNode value =
        member.custom()
            ? constrained(stated(member.type(), member.marks()), member.marks())
            : schema(member.type(), member.marks());
    JsonNode fallback = member.defaultText().map(text -> Member.valueOf(text, value)).orElse(null);
    ObjectNode schema = member.isNullable() ? orNull(value) : value;
    member
        .description()
        .ifPresent(
            text ->
                schema.put(
                    "description",
                    value.has("examples") && value.has("description")
                        ? text + " " + value.get("description").asText()
                        : text));
    // A tree would hold null as a NullNode, which is not absence.
    if (fallback == null
        && bound
        && member.takesNullForAbsence()
        && Unusual.of(member.type().getRawClass()) != Unusual.TREE) {
      fallback = NullNode.instance;
    }
    parent
        .withObjectProperty("properties")
        .set(name, fallback == null ? schema : schema.set("default", fallback));
    if (member.isRequired()) {
      parent.withArrayProperty("required").add(name);
    }
    if (!name.equals(member.javaName())) {
      jsonNames.putIfAbsent(member.javaName(), name);
    }
  }

  private static ObjectNode orNull(ObjectNode schema) {
    if (schema.has("type") && !schema.has("enum") && !schema.has("const")) {
      JsonNode type = schema.get("type");
      schema.putArray("type").add(type).add("null");
    } else if (!schema.isEmpty()) {
      ObjectNode either = object();
      either.putArray("anyOf").add(schema).addObject().put("type", "null");
      return either;
    }
    return schema;
  }

  static SchemaException refuse(JavaType type, String problem) {
    return new SchemaException(
        "cannot be derived: "
            + type.getRawClass().getSimpleName()
            + " "
            + problem
            + ", or write the schema yourself.");
  }
}
