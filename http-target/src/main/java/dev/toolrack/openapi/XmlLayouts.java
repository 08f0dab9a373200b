package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the template's {@code xml} for one body, from the {@code xml} objects of its schemas. Each
 * nested object is defined once, which keeps a recursive schema finite.
 */
final class XmlLayouts {
  private static final int MAX_MEMBERS = 4000;
  private static final int MAX_NESTED_LISTS = 8;
  private static final String PART =
      "[A-Za-z_[\\p{L}&&[^\\x00-\\xBF]]][\\w.\\-[\\p{L}&&[^\\x00-\\xBF]]]*+";
  private static final Pattern PREFIX = Pattern.compile("(?!xmlns$)" + PART);
  private static final Pattern NAME = Pattern.compile(PART + "(?::" + PART + ")?");
  private static final Pattern NAMESPACE = Pattern.compile("[!-z~]+");

  private final Shapes shapes;
  private final Map<Shape, String> defined = new HashMap<>();
  private final Set<String> definedNames = new HashSet<>();
  private final Deque<Shape> toDefine = new ArrayDeque<>();
  private int members;
  private boolean usable = true;

  private XmlLayouts(Shapes shapes) {
    this.shapes = shapes;
  }

  /** Returns the layout, or null if it is too large or has a name that XML cannot hold. */
  static @Nullable ObjectNode of(Shapes shapes, SchemaUse body, String rootName) {
    XmlLayouts layouts = new XmlLayouts(shapes);
    Shape shape = shapes.expanded(body.shape());
    ObjectNode root = layouts.naming(body, rootName);
    root.putIfAbsent("name", TextNode.valueOf(rootName));
    SchemaUse item = itemOf(shape);
    if (item == null) {
      root.set("properties", layouts.membersOf(shape));
    } else {
      root.set("items", layouts.layout(item, item.shape().name, 1));
      if (!item.shape().name.equals(shape.name)) {
        root.withObjectProperty("items").putIfAbsent("name", TextNode.valueOf(item.shape().name));
      }
    }
    while (layouts.usable && !layouts.toDefine.isEmpty()) {
      Shape next = layouts.toDefine.remove();
      root.withObjectProperty("definitions")
          .set(layouts.defined.get(next), layouts.membersOf(next));
    }
    return layouts.usable ? root : null;
  }

  /** Returns a field of the {@code xml} object. One beside a reference goes before its target's. */
  static JsonNode stated(Shapes shapes, SchemaUse use, String field) {
    JsonNode beside = use.xml();
    JsonNode own = shapes.expanded(use.shape()).xml;
    return beside != null && beside.has(field)
        ? beside.get(field)
        : own != null ? own.path(field) : MissingNode.getInstance();
  }

  private ObjectNode membersOf(Shape shape) {
    ObjectNode layouts = JsonNodeFactory.instance.objectNode();
    propertiesOf(shape).forEach((name, use) -> layouts.set(name, layout(use, name, 0)));
    members += layouts.size();
    usable &= members <= MAX_MEMBERS;
    return layouts;
  }

  private Map<String, SchemaUse> propertiesOf(Shape shape) {
    Map<String, SchemaUse> properties = shape.everyProperty();
    branchesOf(shape).forEach(branch -> branch.everyProperty().forEach(properties::putIfAbsent));
    return properties;
  }

  private Stream<Shape> branchesOf(Shape shape) {
    return shape.under("anyOf").map(edge -> shapes.expanded(edge.use().shape()));
  }

  private ObjectNode layout(SchemaUse use, String key, int lists) {
    Shape shape = shapes.expanded(use.shape());
    String nodeType = stated(shapes, use, "nodeType").asText();
    if (nodeType.equals("text")
        || nodeType.equals("cdata")
        || stated(shapes, use, "x-ms-text").asBoolean()
        || stated(shapes, use, "x-text").asBoolean()
        || key.equals("#text")) {
      return JsonNodeFactory.instance.objectNode().put("text", true);
    }
    ObjectNode layout = naming(use, key);
    SchemaUse item =
        Stream.concat(Stream.of(shape), branchesOf(shape))
            .map(XmlLayouts::itemOf)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (nodeType.equals("attribute") || stated(shapes, use, "attribute").asBoolean()) {
      return layout.put("attribute", true);
    }
    if (item != null || shape.isOnly("array")) {
      if (nodeType.equals("element") || stated(shapes, use, "wrapped").asBoolean()) {
        layout.put("wrapped", true);
      } else if (lists == 0 && PREFIX.matcher(key).matches()) {
        // OpenAPI gives the name of a list no effect unless the list is wrapped.
        layout.remove("name");
      }
      ObjectNode items =
          item == null || lists >= MAX_NESTED_LISTS
              ? layout.objectNode()
              : layout(item, "item", lists + 1);
      return items.isEmpty() ? layout : layout.set("items", items);
    }
    return propertiesOf(shape).isEmpty() ? layout : layout.put("ref", define(shape));
  }

  private ObjectNode naming(SchemaUse use, String key) {
    ObjectNode layout = JsonNodeFactory.instance.objectNode();
    String own = stated(shapes, use, "name").asText("");
    String name = own.isEmpty() ? key : own;
    usable &= NAME.matcher(name).matches();
    if (!own.isEmpty() || name.contains(":")) {
      layout.put("name", name);
    }
    copy(use, "prefix", PREFIX, layout);
    copy(use, "namespace", NAMESPACE, layout);
    return layout;
  }

  private void copy(SchemaUse use, String field, Pattern valid, ObjectNode layout) {
    String text = stated(shapes, use, field).asText("").strip();
    if (!text.isEmpty()) {
      usable &= valid.matcher(text).matches();
      layout.put(field, text);
    }
  }

  private String define(Shape shape) {
    return defined.computeIfAbsent(
        shape,
        fresh -> {
          toDefine.add(fresh);
          return ImportedNames.unique(ImportedNames.legal(fresh.name), definedNames);
        });
  }

  static @Nullable SchemaUse itemOf(Shape shape) {
    return shape.under("items").map(Shape.Edge::use).findFirst().orElse(null);
  }
}
