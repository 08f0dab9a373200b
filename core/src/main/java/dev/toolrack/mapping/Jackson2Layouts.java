package dev.toolrack.mapping;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.AbstractDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.deser.impl.SetterlessProperty;
import com.fasterxml.jackson.databind.deser.std.FromStringDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Asks a mapper of Jackson 2 how it reads a class. */
final class Jackson2Layouts {
  private Jackson2Layouts() {}

  static Layout of(ObjectMapper mapper, JavaType type) throws JsonMappingException {
    DeserializationConfig config = mapper.getDeserializationConfig();
    Object reader =
        ((DefaultDeserializationContext) mapper.getDeserializationContext())
            .createDummyInstance(config)
            .findNonContextualValueDeserializer(type);
    BeanDescription bean = config.introspect(type);
    List<Layout.Property> properties = new ArrayList<>();
    JavaType readAs = null;
    Layout.Kind kind = Layout.Kind.CUSTOM;
    if (reader instanceof BeanDeserializerBase beans) {
      ValueInstantiator creator = beans.getValueInstantiator();
      properties.addAll(propertiesOf(config, bean, beans));
      readAs = delegateOf(config, creator, !properties.isEmpty());
      kind =
          creator.canCreateUsingDefault() || creator.canCreateFromObjectWith()
              ? Layout.Kind.PROPERTIES
              : Layout.Kind.NO_CREATOR;
    } else if (reader instanceof AbstractDeserializer || reader instanceof Jackson2Rules.Sealed) {
      kind = Layout.Kind.ABSTRACT;
    } else if (reader instanceof FromStringDeserializer) {
      readAs = TypeFactory.defaultInstance().constructType(String.class);
    } else if (bean.findJsonValueAccessor() != null) {
      readAs = bean.findJsonValueAccessor().getType();
    }
    JsonTypeInfo tag = bean.getClassAnnotations().get(JsonTypeInfo.class);
    Map<Class<?>, Optional<String>> subtypes = new LinkedHashMap<>();
    if (tag != null) {
      config
          .getSubtypeResolver()
          .collectAndResolveSubtypesByTypeId(config, bean.getClassInfo())
          .forEach(
              subtype -> subtypes.put(subtype.getType(), Optional.ofNullable(subtype.getName())));
    }
    JsonClassDescription description = bean.getClassAnnotations().get(JsonClassDescription.class);
    return new Layout(
        kind,
        readAs,
        properties,
        bean.findAnySetterAccessor() != null,
        description == null ? null : description.value(),
        tag,
        subtypes);
  }

  private static @Nullable JavaType delegateOf(
      DeserializationConfig config, ValueInstantiator creator, boolean hasProperties) {
    if (creator.canCreateUsingDelegate()) {
      return creator.getDelegateType(config);
    }
    if (creator.canCreateUsingArrayDelegate()) {
      return creator.getArrayDelegateType(config);
    }
    if (creator.canCreateFromObjectWith() || (hasProperties && creator.canCreateUsingDefault())) {
      return null;
    }
    Class<?> scalar =
        creator.canCreateFromString()
            ? String.class
            : creator.canCreateFromInt() || creator.canCreateFromLong() ? long.class : null;
    return scalar == null ? null : TypeFactory.defaultInstance().constructType(scalar);
  }

  /** The deserializer has what binds, through a builder too, except what is unwrapped. */
  private static List<Layout.Property> propertiesOf(
      DeserializationConfig config, BeanDescription bean, BeanDeserializerBase reader) {
    Map<String, SettableBeanProperty> bound = new LinkedHashMap<>();
    reader.properties().forEachRemaining(property -> bound.put(property.getName(), property));
    bound
        .values()
        .removeIf(
            property ->
                property.isIgnorable()
                    || property.isInjectionOnly()
                    || property instanceof SetterlessProperty);
    List<Layout.Property> all = new ArrayList<>();
    for (BeanPropertyDefinition declared : bean.findProperties()) {
      SettableBeanProperty property = bound.remove(declared.getName());
      AnnotatedMember member = declared.getPrimaryMember();
      if (member != null && member.hasAnnotation(JsonUnwrapped.class)) {
        all.add(
            new Layout.Property(
                declared.getName(),
                declared.getInternalName(),
                declared.getPrimaryType(),
                annotationsOf(member),
                true,
                false));
      } else if (property != null) {
        all.add(describe(config, property, declared.getInternalName()));
      }
    }
    bound.forEach((name, property) -> all.add(describe(config, property, name)));
    return all;
  }

  private static Layout.Property describe(
      DeserializationConfig config, SettableBeanProperty property, String javaName) {
    AnnotatedMember member = property.getMember();
    AnnotationIntrospector annotations = config.getAnnotationIntrospector();
    boolean custom =
        member != null
            && (annotations.findDeserializer(member) != null
                || annotations.findDeserializationConverter(member) != null);
    return new Layout.Property(
        property.getName(),
        javaName,
        property.getType(),
        member == null ? List.of() : annotationsOf(member),
        property.isRequired(),
        custom);
  }

  private static List<Annotation> annotationsOf(AnnotatedMember member) {
    return member.getAllAnnotations() == null
        ? List.of()
        : StreamSupport.stream(member.getAllAnnotations().annotations().spliterator(), false)
            .toList();
  }
}
