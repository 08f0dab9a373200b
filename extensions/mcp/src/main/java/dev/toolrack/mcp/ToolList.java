package dev.toolrack.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.InputSchema;
import dev.toolrack.SideEffect;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.json.Json;
import dev.toolrack.mcp.wire.HeaderParameter;
import dev.toolrack.mcp.wire.Revision;
import dev.toolrack.schema.rewrite.McpSchemas;
import dev.toolrack.schema.rewrite.PortableSchema;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes the pages of {@code tools/list}. */
final class ToolList {
  private static final String CURSOR = "after:";

  private record Listed(
      String json, List<HeaderParameter> mirrored, UnaryOperator<String> restore) {}

  // A schema keeps one rewrite of each type.
  private record AsWritten(Listed listed) {}

  private record Output(String json) {}

  private final int pageSize;
  private final boolean portable;

  ToolList(McpSettings settings) {
    this.pageSize = settings.pageSize();
    this.portable = settings.portableSchemas();
  }

  /**
   * A cursor names the last tool sent, so it holds on any node and while tools come and go.
   *
   * @param reserve is asked for the bytes that the page takes so far
   * @return false if it refused, which leaves the page unfinished
   */
  boolean writePage(
      StringBuilder out,
      List<ToolDescriptor> tools,
      @Nullable String cursor,
      Revision revision,
      LongPredicate reserve) {
    String after = cursor == null ? "" : lastName(cursor);
    List<ToolDescriptor> rest =
        tools.stream()
            .dropWhile(tool -> tool.name().compareTo(after) <= 0)
            .limit(pageSize + 1L)
            .toList();
    out.append("\"tools\":[");
    for (int i = 0; i < Math.min(rest.size(), pageSize); i++) {
      write(out.append(i == 0 ? "" : ","), rest.get(i), revision);
      // The spare capacity of the builder stands in for characters that take two bytes.
      if (!reserve.test(out.capacity())) {
        return false;
      }
    }
    out.append(']');
    if (rest.size() > pageSize) {
      MessageWriter.quote(out.append(",\"nextCursor\":"), CURSOR + rest.get(pageSize - 1).name());
    }
    return true;
  }

  private static String lastName(String cursor) {
    if (!cursor.startsWith(CURSOR)) {
      throw RpcException.invalidParams(
          "params.cursor is not one that this server gave. Leave it out for the first page.");
    }
    return cursor.substring(CURSOR.length());
  }

  private void write(StringBuilder out, ToolDescriptor tool, Revision revision) {
    MessageWriter.quote(out.append("{\"name\":"), tool.name());
    MessageWriter.quote(out.append(",\"description\":"), tool.description());
    out.append(",\"inputSchema\":").append(listed(tool.inputSchema()).json());
    if (revision.hasStructuredContent()) {
      tool.outputSchema()
          .ifPresent(schema -> out.append(",\"outputSchema\":").append(output(schema)));
      tool.title().ifPresent(title -> MessageWriter.quote(out.append(",\"title\":"), title));
      tool.meta().ifPresent(meta -> out.append(",\"_meta\":").append(embedded(meta)));
    }
    SideEffect effect = tool.sideEffect();
    out.append(",\"annotations\":{");
    if (!revision.hasStructuredContent()) {
      tool.title()
          .ifPresent(title -> MessageWriter.quote(out.append("\"title\":"), title).append(','));
    }
    // MCP's false promises that a write only adds, which no side effect says.
    out.append("\"readOnlyHint\":")
        .append(isReadOnly(tool))
        .append(",\"destructiveHint\":")
        .append(!isReadOnly(tool))
        .append(",\"idempotentHint\":")
        .append(isReadOnly(tool) || effect == SideEffect.IDEMPOTENT_WRITE)
        .append(",\"openWorldHint\":")
        .append(effect != SideEffect.NONE)
        .append("}}");
  }

  static boolean isReadOnly(ToolDescriptor tool) {
    return tool.sideEffect() == SideEffect.NONE || tool.sideEffect() == SideEffect.READ_ONLY;
  }

  List<HeaderParameter> mirrored(ToolDescriptor tool) {
    return listed(tool.inputSchema()).mirrored();
  }

  /** Returns a client's arguments under the names that the tool has for them. */
  String restore(ToolDescriptor tool, String arguments) {
    return listed(tool.inputSchema()).restore().apply(arguments);
  }

  private Listed listed(InputSchema schema) {
    return portable
        ? schema.derived(Listed.class, ToolList::rewritten)
        : schema.derived(AsWritten.class, ToolList::asWritten).listed;
  }

  private static Listed rewritten(String json) {
    JsonNode written = Json.parse(json);
    PortableSchema portable = new PortableSchema(json);
    JsonNode shown = McpSchemas.input(written, portable);
    return new Listed(
        embedded(shown),
        HeaderParameter.allOf(shown).isEmpty() ? List.of() : HeaderParameter.allOf(written),
        portable::restore);
  }

  private static AsWritten asWritten(String json) {
    JsonNode written = spelledOut(Json.parse(json));
    return new AsWritten(
        new Listed(embedded(written), HeaderParameter.allOf(written), UnaryOperator.identity()));
  }

  private String output(InputSchema schema) {
    return portable
        ? schema.derived(
                Output.class, json -> new Output(embedded(McpSchemas.output(Json.parse(json)))))
            .json
        : listed(schema).json;
  }

  private static String embedded(JsonNode tree) {
    return MessageWriter.embed(new StringBuilder(), Json.write(tree)).toString();
  }

  /**
   * Older revisions want an object for each property, and their clients refuse the whole list if
   * one is a boolean.
   */
  private static JsonNode spelledOut(JsonNode schema) {
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      if (property.getValue().isBoolean()) {
        property.setValue(Json.parse(property.getValue().booleanValue() ? "{}" : "{\"not\":{}}"));
      }
    }
    return schema;
  }
}
