package dev.toolrack.http;

import dev.toolrack.Configuration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a JSON value is written as XML: {@code xml} in a definition, or one of its parts. The fields
 * are those of OpenAPI's object of that name. Never changed once it is parsed.
 *
 * @param name is null where the place of the value gives the name
 * @param text whether the value is the text of its parent element
 * @param properties the members of an object, in the order in which they are written
 */
record XmlLayout(
    @Nullable String name,
    @Nullable String prefix,
    @Nullable String namespace,
    boolean attribute,
    boolean text,
    boolean wrapped,
    @Nullable XmlLayout items,
    Map<String, XmlLayout> properties) {
  static final XmlLayout PLAIN =
      new XmlLayout(null, null, null, false, false, false, null, Map.of());

  private static final String PART =
      "[A-Za-z_[\\p{L}&&[^\\x00-\\xBF]]][\\w.\\-[\\p{L}&&[^\\x00-\\xBF]]]*+";
  private static final Pattern LOCAL_NAME = Pattern.compile(PART);
  private static final Pattern NAME = Pattern.compile(PART + "(?::" + PART + ")?");

  static XmlLayout parse(Configuration xml) {
    xml.allowOnly("name", "prefix", "namespace", "items", "properties", "ref", "definitions");
    // The maps exist before they are filled, so that a definition can refer to itself.
    Map<String, Map<String, XmlLayout>> definitions = new HashMap<>();
    Configuration given = xml.optionalObject("definitions").orElse(null);
    if (given != null) {
      given.fields().forEach(name -> definitions.put(name, new LinkedHashMap<>()));
      definitions.forEach(
          (name, members) ->
              given.optionalObject(name).ifPresent(one -> readMembers(one, members, definitions)));
    }
    if (xml.optionalString("name").isEmpty()) {
      throw xml.refuse("name", "is absent. Give the name of the root element.");
    }
    return read(xml, definitions);
  }

  /** Whether the text can name an element without bringing a prefix or markup with it. */
  static boolean isLocalName(String text) {
    return LOCAL_NAME.matcher(text).matches();
  }

  String nameOr(String fallback) {
    return name != null ? name : fallback;
  }

  XmlLayout item() {
    return items != null ? items : PLAIN;
  }

  private static XmlLayout read(
      Configuration xml, Map<String, Map<String, XmlLayout>> definitions) {
    String name = xml.optionalString("name").orElse(null);
    if (name != null && !NAME.matcher(name).matches()) {
      throw xml.refuse("name", "is not an XML name. Use letters, digits, _, . and -.");
    }
    String prefix = xml.optionalString("prefix").orElse(null);
    if (prefix != null && (!isLocalName(prefix) || prefix.equals("xmlns"))) {
      throw xml.refuse("prefix", "is not an XML prefix. Use letters, digits, _, . and -.");
    }
    if (name != null && name.contains(":")) {
      prefix = name.substring(0, name.indexOf(':'));
      name = name.substring(prefix.length() + 1);
    }
    String namespace = xml.optionalString("namespace").orElse(null);
    if (namespace != null && (namespace.isEmpty() || !Escape.isPrintableAscii(namespace))) {
      throw xml.refuse("namespace", "must be a URI in printable ASCII.");
    }
    return new XmlLayout(
        name,
        prefix,
        namespace,
        xml.optionalBoolean("attribute").orElse(false),
        xml.optionalBoolean("text").orElse(false),
        xml.optionalBoolean("wrapped").orElse(false),
        xml.optionalObject("items").map(items -> readPart(items, definitions)).orElse(null),
        membersOf(xml, definitions));
  }

  private static XmlLayout readPart(
      Configuration xml, Map<String, Map<String, XmlLayout>> definitions) {
    xml.allowOnly(
        "name",
        "prefix",
        "namespace",
        "attribute",
        "text",
        "wrapped",
        "items",
        "properties",
        "ref");
    return read(xml, definitions);
  }

  private static Map<String, XmlLayout> membersOf(
      Configuration xml, Map<String, Map<String, XmlLayout>> definitions) {
    String ref = xml.optionalString("ref").orElse(null);
    Configuration properties = xml.optionalObject("properties").orElse(null);
    if (ref == null) {
      Map<String, XmlLayout> members = new LinkedHashMap<>();
      if (properties != null) {
        readMembers(properties, members, definitions);
      }
      return members;
    }
    if (properties != null) {
      throw xml.refuse("ref", "would replace properties. Keep one.");
    }
    Map<String, XmlLayout> defined = definitions.get(ref);
    if (defined == null) {
      throw xml.refuse(
          "ref", "is not in definitions." + Configuration.didYouMean(ref, definitions.keySet()));
    }
    return defined;
  }

  private static void readMembers(
      Configuration given,
      Map<String, XmlLayout> members,
      Map<String, Map<String, XmlLayout>> definitions) {
    for (String member : given.fields()) {
      XmlLayout layout =
          given.optionalObject(member).map(one -> readPart(one, definitions)).orElse(PLAIN);
      if (layout.name == null && !layout.text && !isLocalName(member)) {
        throw given.refuse(member, "is not an XML name. Give it a name.");
      }
      members.put(member, layout);
    }
  }
}
