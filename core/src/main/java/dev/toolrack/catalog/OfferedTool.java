package dev.toolrack.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolOverride;
import dev.toolrack.schema.ClientSchema;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tool as one view has it: what the client sees, and the arguments that are fixed for it. */
public record OfferedTool(
    CatalogEntry entry,
    @Nullable ToolOverride override,
    ToolDescriptor descriptor,
    Map<String, JsonNode> fixed) {

  static OfferedTool plain(CatalogEntry entry, Tool tool) {
    return new OfferedTool(entry, null, ToolDescriptor.of(tool), Map.of());
  }

  /**
   * Applies an override.
   *
   * @throws SchemaException if its fixed arguments do not suit the tool
   */
  static OfferedTool overridden(CatalogEntry entry, ToolOverride override) {
    Tool.Builder shown = entry.tool().toBuilder();
    override.name().ifPresent(shown::name);
    override.description().ifPresent(shown::description);
    Map<String, JsonNode> fixed = override.fixedArguments();
    if (!fixed.isEmpty() || !override.parameterDescriptions().isEmpty()) {
      shown.inputSchema(
          InputSchema.fromJson(
              ClientSchema.derive(entry.rules(), fixed, override.parameterDescriptions())));
    }
    ToolDescriptor descriptor = ToolDescriptor.of(shown.build());
    return new OfferedTool(
        entry,
        override,
        override.response().isPresent() ? descriptor.withoutResultTypes() : descriptor,
        fixed);
  }
}
