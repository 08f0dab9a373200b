package dev.toolrack.mapping;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.AnnotationIntrospector;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.deser.AbstractDeserializer;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.deser.impl.SetterlessProperty;
import tools.jackson.databind.deser.std.FromStringDeserializer;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.BeanPropertyDefinition;

/** {@link Jackson2Layouts} for Jackson 3, which shares no class with it. */
final class Jackson3Layouts {
  private Jackson3Layouts() {}

  static Layout of(ObjectMapper mapper, JavaType named) {
    DeserializationContext context = mapper._deserializationContext();
    DeserializationConfig config = context.getConfig();
    tools.jackson.databind.JavaType type = toThree(mapper, named);
    Object reader = context.findNonContextualValueDeserializer(type);
    BeanDescription bean = context.lazyIntrospectBeanDescription(type).get();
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
    } else if (reader instanceof AbstractDeserializer || reader instanceof Jackson3Rules.Sealed) {
      kind = Layout.Kind.ABSTRACT;
    } else if (reader instanceof FromStringDeserializer) {
      readAs = TypeFactory.defaultInstance().constructType(String.class);
    } else if (bean.findJsonValueAccessor() != null) {
      readAs = toTwo(bean.findJsonValueAccessor().getType());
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
      return toTwo(creator.getDelegateType(config));
    }
    if (creator.canCreateUsingArrayDelegate()) {
      return toTwo(creator.getArrayDelegateType(config));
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
                toTwo(declared.getPrimaryType()),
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
            && (annotations.findDeserializer(config, member) != null
                || annotations.findDeserializationConverter(config, member) != null);
    return new Layout.Property(
        property.getName(),
        javaName,
        toTwo(property.getType()),
        member == null ? List.of() : annotationsOf(member),
        property.isRequired(),
        custom);
  }

  private static List<Annotation> annotationsOf(AnnotatedMember member) {
    return member.annotations().toList();
  }

  static tools.jackson.databind.JavaType toThree(ObjectMapper mapper, JavaType type) {
    if (type.isArrayType()) {
      return mapper.getTypeFactory().constructArrayType(toThree(mapper, type.getContentType()));
    }
    return type.hasGenericTypes()
        ? mapper
            .getTypeFactory()
            .constructParametricType(
                type.getRawClass(),
                type.getBindings().getTypeParameters().stream()
                    .map(argument -> toThree(mapper, argument))
                    .toArray(tools.jackson.databind.JavaType[]::new))
        : mapper.constructType(type.getRawClass());
  }

  private static JavaType toTwo(tools.jackson.databind.JavaType type) {
    TypeFactory types = TypeFactory.defaultInstance();
    if (type.isArrayType()) {
      return types.constructArrayType(toTwo(type.getContentType()));
    }
    return type.hasGenericTypes()
        ? types.constructParametricType(
            type.getRawClass(),
            type.getBindings().getTypeParameters().stream()
                .map(Jackson3Layouts::toTwo)
                .toArray(JavaType[]::new))
        : types.constructType(type.getRawClass());
  }
}
