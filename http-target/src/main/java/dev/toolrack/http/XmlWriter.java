package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the values of one call as an XML document. Not thread-safe. */
final class XmlWriter {
  private static final String SCHEMA_INSTANCE = "http://www.w3.org/2001/XMLSchema-instance";

  /** A value, and the placeholder that it is all or a part of. */
  record Value(JsonNode json, Placeholder source) {}

  private record Member(String key, XmlLayout layout, Value value) {}

  private final PlaceholderValues values;
  private final StringBuilder out = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");

  /** The namespace of each prefix at the open element. The default one has the empty prefix. */
  private Map<String, String> namespaces = Map.of("xml", "http://www.w3.org/XML/1998/namespace");

  XmlWriter(PlaceholderValues values) {
    this.values = values;
  }

  String document(String name, XmlLayout layout, Value value) {
    element(name, layout, value);
    return out.toString();
  }

  String document(String name, XmlLayout layout, Map<String, Value> members) {
    object(name, layout, members);
    return out.toString();
  }

  private void element(String name, XmlLayout layout, Value value) {
    JsonNode json = value.json;
    values.coverage().written(value.source);
    if (json.isObject()) {
      Map<String, Value> members = new LinkedHashMap<>();
      Nodes.forEach(json, (key, member) -> members.put(key, new Value(member, value.source)));
      object(name, layout, members);
      return;
    }
    Map<String, String> outer = namespaces;
    String tag = open(name, layout);
    if (json.isNull()) {
      String prefix = attributePrefix("xsi", SCHEMA_INSTANCE);
      out.append(' ').append(prefix).append(":nil=\"true\"");
    }
    out.append('>');
    if (json.isArray()) {
      items(name, layout, value);
    } else if (!json.isNull()) {
      out.append(escaped(value));
    }
    close(tag, outer);
  }

  private void items(String name, XmlLayout list, Value value) {
    for (JsonNode item : value.json) {
      element(list.item().nameOr(name), list.item(), new Value(item, value.source));
    }
  }

  private void object(String name, XmlLayout layout, Map<String, Value> given) {
    List<Member> members = inOrder(layout, given);
    Map<String, String> outer = namespaces;
    String tag = open(name, layout);
    for (Member member : members) {
      if (member.layout.attribute() && !member.value.json.isNull()) {
        attribute(member);
      }
    }
    out.append('>');
    for (Member member : members) {
      if (!member.layout.attribute()) {
        content(member);
      }
    }
    close(tag, outer);
  }

  /** XML schemas fix the order of elements, and a model keeps to none. */
  private static List<Member> inOrder(XmlLayout layout, Map<String, Value> given) {
    List<Member> members = new ArrayList<>();
    layout
        .properties()
        .forEach(
            (key, own) -> {
              Value value = given.get(key);
              if (value != null) {
                members.add(new Member(key, own, value));
              }
            });
    given.forEach(
        (key, value) -> {
          if (!layout.properties().containsKey(key)) {
            checkName(key, layout, value.source);
            members.add(new Member(key, XmlLayout.PLAIN, value));
          }
        });
    return members;
  }

  /** A name cannot be escaped, and a second way to write an element would evade its schema. */
  private static void checkName(String key, XmlLayout parent, Placeholder source) {
    if (!XmlLayout.isLocalName(key)) {
      throw source.refuse(
          "has a member whose name XML cannot hold. Use letters, digits, _, . and -");
    }
    for (XmlLayout other : parent.properties().values()) {
      if (key.equals(other.name()) || (!other.wrapped() && key.equals(other.item().name()))) {
        throw source.refuse("has a member with a name that the request uses for something else");
      }
    }
  }

  private void content(Member member) {
    if (member.layout.text()) {
      out.append(member.value.json.isNull() ? "" : escaped(member.value));
    } else if (member.value.json.isArray() && !member.layout.wrapped()) {
      items(member.layout.nameOr(member.key), member.layout, member.value);
    } else {
      element(member.layout.nameOr(member.key), member.layout, member.value);
    }
  }

  private void attribute(Member member) {
    String prefix = member.layout.prefix();
    String namespace = member.layout.namespace();
    if (namespace != null) {
      // An attribute is in no namespace unless it has a prefix.
      prefix = attributePrefix(prefix != null ? prefix : "ns", namespace);
    }
    out.append(' ').append(qualified(prefix, member.layout.nameOr(member.key)));
    out.append("=\"").append(escaped(member.value)).append('"');
  }

  /** Never rebinds a prefix, which the element or an earlier attribute may rely on. */
  private String attributePrefix(String wanted, String namespace) {
    String prefix = wanted;
    for (int n = 2; !namespaces.getOrDefault(prefix, namespace).equals(namespace); n++) {
      prefix = wanted + n;
    }
    declare(prefix, namespace);
    return prefix;
  }

  /** Leaves the tag open for attributes, and returns its name. */
  private String open(String name, XmlLayout layout) {
    String prefix = layout.prefix();
    String namespace = layout.namespace();
    String tag = qualified(prefix, name);
    out.append('<').append(tag);
    if (namespace != null) {
      declare(prefix != null ? prefix : "", namespace);
    }
    return tag;
  }

  private void close(String tag, Map<String, String> outer) {
    out.append("</").append(tag).append('>');
    namespaces = outer;
  }

  private void declare(String prefix, String namespace) {
    if (!namespace.equals(namespaces.get(prefix))) {
      namespaces = new HashMap<>(namespaces);
      namespaces.put(prefix, namespace);
      out.append(prefix.isEmpty() ? " xmlns" : " xmlns:" + prefix).append("=\"");
      out.append(namespace.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;"));
      out.append('"');
    }
  }

  private static String qualified(@Nullable String prefix, String name) {
    return prefix == null ? name : prefix + ':' + name;
  }

  /** A list in an attribute or in text has spaces between its items, as in XML Schema. */
  private String escaped(Value value) {
    List<String> texts = new ArrayList<>();
    for (JsonNode item : PlaceholderValues.items(value.json)) {
      String text = values.encode(value.source, item, Escape.XML);
      if (item.isContainerNode() || (value.json.isArray() && text.contains(" "))) {
        throw value.source.refuse("has a value that is too complex for an XML attribute or text");
      }
      texts.add(text);
    }
    values.coverage().written(value.source);
    return String.join(" ", texts);
  }
}
