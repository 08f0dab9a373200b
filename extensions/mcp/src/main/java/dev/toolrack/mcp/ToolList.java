package dev.toolrack.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.InputSchema;
import dev.toolrack.SideEffect;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.json.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Writes the pages of {@code tools/list}. */
final class ToolList {
  private static final String CURSOR = "after:";

  private record Listed(String json, List<MirroredHeaders.Parameter> mirrored) {}

  private final int pageSize;
  private final Map<InputSchema, Listed> schemas = Collections.synchronizedMap(new WeakHashMap<>());

  ToolList(int pageSize) {
    this.pageSize = pageSize;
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
          .ifPresent(schema -> out.append(",\"outputSchema\":").append(listed(schema).json()));
    }
    SideEffect effect = tool.sideEffect();
    // MCP's false promises that a write only adds, which no side effect says.
    out.append(",\"annotations\":{\"readOnlyHint\":")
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

  List<MirroredHeaders.Parameter> mirrored(ToolDescriptor tool) {
    return listed(tool.inputSchema()).mirrored();
  }

  private Listed listed(InputSchema schema) {
    Listed listed = schemas.get(schema);
    if (listed == null) {
      JsonNode tree = Json.parse(schema.toJson());
      String json =
          MessageWriter.embed(new StringBuilder(), Json.write(spelledOut(tree))).toString();
      listed = new Listed(json, MirroredHeaders.parametersOf(tree));
      schemas.put(schema, listed);
    }
    return listed;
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
