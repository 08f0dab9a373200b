package dev.toolrack.view;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.InputSchema;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.json.Json;
import dev.toolrack.text.Text;
import java.util.Optional;

/** A tool as a model reads of it in a search's results, and when it asks for more. */
final class Descriptions {
  private static final int SUMMARY_CHARS = 200;
  private static final int SIGNATURE_CHARS = 500;
  private static final int SHAPE_CHARS = 200;

  private Descriptions() {}

  /** Has every required parameter, and as many others as fit. */
  static ObjectNode brief(ToolDescriptor tool) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("name", tool.name());
    json.put("description", Text.cut(Text.firstSentence(tool.description()), SUMMARY_CHARS));
    json.put("writes", tool.sideEffect().writes());
    json.put("parameters", TypeScript.brief(tool.inputSchema().toTree(), SIGNATURE_CHARS));
    resultOf(tool, true).ifPresent(type -> json.put("returns", shortened(type)));
    return json;
  }

  /** Keeps the end of a type, which says whether it is an array. */
  private static String shortened(String type) {
    int cut = type.lastIndexOf("; ", SHAPE_CHARS);
    int end = type.lastIndexOf('}');
    if (type.length() <= SHAPE_CHARS || cut < 0 || end < cut) {
      return Text.cut(type, SHAPE_CHARS);
    }
    String start = type.substring(0, cut);
    long open =
        start.chars().filter(c -> c == '{').count() - start.chars().filter(c -> c == '}').count();
    return start + "; …}".repeat((int) Math.max(1, open)) + type.substring(end + 1);
  }

  static ObjectNode whole(ToolDescriptor tool) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("name", tool.name());
    json.put("description", tool.description()).put("writes", tool.sideEffect().writes());
    json.set("inputSchema", tool.inputSchema().toTree());
    tool.outputSchema().ifPresent(schema -> json.set("outputSchema", schema.toTree()));
    tool.resultShape().ifPresent(shape -> json.put("returns", shape));
    return json;
  }

  static String typeScript(ToolDescriptor tool) {
    String description = tool.description() + (tool.sideEffect().writes() ? "\nIt writes." : "");
    String name =
        TypeScript.isIdentifier(tool.name())
            ? "." + tool.name()
            : "[" + Json.write(tool.name()) + "]";
    return TypeScript.comment(description)
        + "tools"
        + name
        + "(args: "
        + TypeScript.whole(tool.inputSchema().toTree())
        + "): Promise<"
        + resultOf(tool, false).orElse("unknown")
        + ">";
  }

  private static Optional<String> resultOf(ToolDescriptor tool, boolean brief) {
    return tool.outputSchema()
        .map(InputSchema::toTree)
        .map(schema -> brief ? TypeScript.brief(schema, SHAPE_CHARS) : TypeScript.whole(schema))
        .or(tool::resultShape);
  }
}
