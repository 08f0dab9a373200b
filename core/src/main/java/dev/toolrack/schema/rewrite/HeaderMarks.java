package dev.toolrack.schema.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** The rules of MCP for {@code x-mcp-header}. A client drops a tool that breaks one. */
public final class HeaderMarks {
  public static final String KEYWORD = "x-mcp-header";

  private static final Pattern TOKEN = Pattern.compile("[!#$%&'*+.^_`|~0-9A-Za-z-]+");
  private static final Set<String> TYPES = Set.of("string", "integer", "boolean");

  /** Keywords whose values are data, in which the name means nothing. */
  private static final Set<String> DATA = Set.of("default", "examples", "example", "const", "enum");

  /** Keywords whose members are named by the author. */
  private static final Set<String> MAPS =
      Set.of("properties", "patternProperties", "dependentSchemas", "$defs", "definitions");

  private HeaderMarks() {}

  /** Returns what is wrong with a schema's marks. */
  public static Optional<String> problem(JsonNode schema) {
    Set<String> names = new HashSet<>();
    List<String> problems = new ArrayList<>();
    visit(
        schema,
        "",
        (node, place) -> {
          JsonNode name = node.get(KEYWORD);
          String at =
              "has " + KEYWORD + " at " + (place.isEmpty() ? "its root" : Text.printable(place));
          if (!place.matches("(/properties/[^/]*+)++")) {
            problems.add(
                at + ", but only a property that is reached through properties alone may have it.");
          } else if (!name.isTextual() || !TOKEN.matcher(name.textValue()).matches()) {
            problems.add(at + ", which must be a header's name, such as \"Region\".");
          } else if (!TYPES.contains(node.path("type").asText())) {
            problems.add(at + ", whose type must then be string, integer or boolean.");
          } else if (!names.add(name.textValue().toLowerCase(Locale.ROOT))) {
            problems.add(at + ", with a name that another property has. Give each its own.");
          }
        });
    return problems.stream().findFirst();
  }

  /** Takes every mark out of a schema. */
  public static void remove(JsonNode schema) {
    visit(schema, "", (node, place) -> node.remove(KEYWORD));
  }

  private static void visit(JsonNode schema, String place, BiConsumer<ObjectNode, String> marked) {
    if (schema instanceof ObjectNode object && object.has(KEYWORD)) {
      marked.accept(object, place);
    }
    for (int i = 0; schema.isArray() && i < schema.size(); i++) {
      visit(schema.get(i), place + "/" + i, marked);
    }
    for (Map.Entry<String, JsonNode> keyword : schema.properties()) {
      String below = place + "/" + keyword.getKey();
      if (MAPS.contains(keyword.getKey())) {
        keyword
            .getValue()
            .properties()
            .forEach(
                member ->
                    visit(
                        member.getValue(),
                        below + "/" + member.getKey().replace("/", "~1"),
                        marked));
      } else if (!DATA.contains(keyword.getKey())) {
        visit(keyword.getValue(), below, marked);
      }
    }
  }
}
