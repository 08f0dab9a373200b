package dev.toolrack.schema;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Derives from a record the schema of the JSON that Jackson binds to it.
 *
 * <p>It asks Jackson itself. The usual generator, victools, has incompatible versions for Jackson 2
 * and 3 under one artifact name, so depending on it would break either us or Spring AI.
 */
public final class RecordSchema {
  private static final int MAX_DEPTH = 64;

  private final ObjectMapper mapper = new ObjectMapper();
  private final DeserializationConfig config = mapper.getDeserializationConfig();
  private final boolean bound;
  private final List<JavaType> enclosing = new ArrayList<>();
  private final Map<JavaType, String> recursive = new HashMap<>();
  private final ObjectNode definitions = object();

  private RecordSchema(boolean bound) {
    this.bound = bound;
  }

  /**
   * Returns a new schema.
   *
   * @param bound whether values are bound to the record, where null and absence are the same. The
   *     schema then says so with a default, which lets a model API make it strict.
   * @throws SchemaException naming a type whose JSON cannot be told
   */
  public static JsonNode of(Class<? extends Record> type, boolean bound) {
    RecordSchema writer = new RecordSchema(bound);
    ObjectNode root = writer.schema(writer.mapper.constructType(type));
    return writer.definitions.isEmpty() ? root : root.set("$defs", writer.definitions);
  }

  private static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  private ObjectNode schema(JavaType type) {
    ObjectNode scalar = Scalars.schemaOf(type.getRawClass());
    if (scalar != null) {
      return scalar;
    }
    if (type.hasRawClass(Optional.class)) {
      return schema(type.containedTypeOrUnknown(0));
    }
    if (type.isMapLikeType()) {
      ObjectNode map = object().put("type", "object");
      if (type.getKeyType().isEnumType()) {
        map.set("propertyNames", schema(type.getKeyType()));
      }
      return map.set("additionalProperties", schema(type.getContentType()));
    }
    if (type.isContainerType()) {
      return object().put("type", "array").set("items", schema(type.getContentType()));
    }
    // Jackson reads the JDK's other value types, such as Path, Locale and YearMonth, from text.
    return type.getRawClass().getName().startsWith("java.")
        ? object().put("type", "string")
        : composite(type);
  }

  /** Writes a type in place, unless it contains itself. */
  private ObjectNode composite(JavaType type) {
    if (enclosing.indexOf(type) == 0) {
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
      ObjectNode schema = ownSchema(type);
      enclosing.remove(type);
      if (!recursive.containsKey(type)) {
        return schema;
      }
      definitions.set(recursive.get(type), schema);
    }
    return object().put("$ref", "#/$defs/" + recursive.get(type));
  }

  private ObjectNode ownSchema(JavaType type) {
    if (usesJackson3(type.getRawClass())) {
      throw refuse(
          type, "is or uses a class of Jackson 3. Use that of com.fasterxml.jackson.databind");
    }
    BeanDescription bean = config.introspect(type);
    AnnotatedMember value = bean.findJsonValueAccessor();
    if (value != null) {
      return schema(value.getType());
    }
    if (config.getAnnotationIntrospector().findDeserializer(bean.getClassInfo()) != null) {
      return object();
    }
    JsonTypeInfo tag = bean.getClassAnnotations().get(JsonTypeInfo.class);
    if (tag == null || tag.use() == JsonTypeInfo.Id.NONE) {
      if (type.isAbstract()) {
        throw refuse(type, "is abstract. Give it @JsonTypeInfo and @JsonSubTypes");
      }
      return members(bean, object());
    }
    ObjectNode choice = object();
    for (NamedType subtype :
        mapper
            .getSubtypeResolver()
            .collectAndResolveSubtypesByTypeId(config, bean.getClassInfo())) {
      JavaType concrete = mapper.constructType(subtype.getType());
      if (concrete.isConcrete() && concrete.isTypeOrSubTypeOf(type.getRawClass())) {
        choice
            .withArrayProperty("anyOf")
            .add(members(config.introspect(concrete), tagOf(subtype, tag, type)));
      }
    }
    if (choice.isEmpty()) {
      throw refuse(type, "has no subtypes. List them in @JsonSubTypes");
    }
    return choice.path("anyOf").size() == 1 ? (ObjectNode) choice.path("anyOf").get(0) : choice;
  }

  /** Jackson 2 would pass over such an annotation in silence. */
  private static boolean usesJackson3(Class<?> type) {
    Stream<Class<?>> annotations =
        Stream.<AnnotatedElement[]>of(
                new AnnotatedElement[] {type}, type.getDeclaredFields(), type.getDeclaredMethods())
            .flatMap(Stream::of)
            .flatMap(element -> Stream.of(element.getAnnotations()))
            .map(Annotation::annotationType);
    return Stream.concat(Stream.of(type), annotations)
        .anyMatch(used -> used.getName().startsWith("tools.jackson."));
  }

  /** Returns the property that tells a subtype from the others. */
  private static ObjectNode tagOf(NamedType subtype, JsonTypeInfo tag, JavaType base) {
    if (tag.use() == JsonTypeInfo.Id.DEDUCTION) {
      return object();
    }
    if (!EnumSet.of(JsonTypeInfo.Id.NAME, JsonTypeInfo.Id.SIMPLE_NAME).contains(tag.use())
        || !EnumSet.of(JsonTypeInfo.As.PROPERTY, JsonTypeInfo.As.EXISTING_PROPERTY)
            .contains(tag.include())) {
      throw refuse(
          base,
          "does not tell its subtypes apart by a name in a property. Change its @JsonTypeInfo");
    }
    Class<?> type = subtype.getType();
    String unqualified = type.getName().substring(type.getName().lastIndexOf('.') + 1);
    String name =
        subtype.hasName()
            ? subtype.getName()
            : tag.use() == JsonTypeInfo.Id.NAME ? unqualified : type.getSimpleName();
    String property =
        tag.property().isEmpty() ? tag.use().getDefaultPropertyName() : tag.property();
    return object().set(property, object().put("type", "string").put("const", name));
  }

  private ObjectNode members(BeanDescription bean, ObjectNode tags) {
    ObjectNode schema = object().put("type", "object");
    if (bean.findClassDescription() != null) {
      schema.put("description", bean.findClassDescription());
    }
    schema.putObject("properties").setAll(tags);
    tags.fieldNames().forEachRemaining(name -> schema.withArrayProperty("required").add(name));
    addMembers(bean, "", "", schema);
    return schema.put("additionalProperties", bean.findAnySetterAccessor() != null);
  }

  private void addMembers(BeanDescription bean, String prefix, String suffix, ObjectNode schema) {
    JsonIgnoreProperties.Value ignorals =
        config.getDefaultPropertyIgnorals(bean.getBeanClass(), bean.getClassInfo());
    Set<String> ignored =
        new HashSet<>(ignorals == null ? Set.of() : ignorals.findIgnoredForDeserialization());
    List<BeanPropertyDefinition> properties = bean.findProperties();
    ignored.addAll(bean.getIgnoredPropertyNames());
    for (BeanPropertyDefinition property : properties) {
      Component component = new Component(property);
      JsonUnwrapped inline = component.annotation(JsonUnwrapped.class);
      String name = prefix + property.getName() + suffix;
      if (inline != null && inline.enabled()) {
        addMembers(
            config.introspect(property.getPrimaryType()),
            prefix + inline.prefix(),
            inline.suffix() + suffix,
            schema);
      } else if (property.couldDeserialize()
          && !ignored.contains(property.getName())
          && !schema.path("properties").has(name)) {
        schema.withObjectProperty("properties").set(name, member(component));
        if (component.isRequired()) {
          schema.withArrayProperty("required").add(name);
        }
      }
    }
  }

  private ObjectNode member(Component component) {
    BeanPropertyDefinition property = component.property();
    boolean custom =
        config.getAnnotationIntrospector().findDeserializer(property.getPrimaryMember()) != null;
    ObjectNode schema = custom ? object() : schema(property.getPrimaryType());
    schema = component.isNullable() ? orNull(schema) : schema;
    if (property.getMetadata().getDescription() != null) {
      schema.put("description", property.getMetadata().getDescription());
    }
    JsonNode fallback = component.defaultValue();
    // A tree would hold null as a NullNode, which is not absence.
    if (fallback == null
        && bound
        && !component.isRequired()
        && !property.getPrimaryType().isTypeOrSubTypeOf(JsonNode.class)) {
      fallback = NullNode.instance;
    }
    return fallback == null ? schema : schema.set("default", fallback);
  }

  private static ObjectNode orNull(ObjectNode schema) {
    if (schema.has("type") && !schema.has("enum")) {
      JsonNode type = schema.get("type");
      schema.putArray("type").add(type).add("null");
    } else if (!schema.isEmpty()) {
      ObjectNode either = object();
      either.putArray("anyOf").add(schema).addObject().put("type", "null");
      return either;
    }
    return schema;
  }

  private static SchemaException refuse(JavaType type, String problem) {
    return new SchemaException(
        "cannot be derived: "
            + type.getRawClass().getSimpleName()
            + " "
            + problem
            + ", or write the schema yourself.");
  }
}
