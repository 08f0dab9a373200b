package dev.toolrack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.schema.ClientSchema;
import dev.toolrack.schema.SchemaException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tool as one view has it: what the client sees, and the arguments that are fixed for it. */
record Offer(
    Installed installed,
    @Nullable ToolOverride override,
    ToolDescriptor descriptor,
    Map<String, JsonNode> fixed) {

  static Offer plain(Installed installed, Tool tool) {
    ToolDescriptor descriptor =
        new ToolDescriptor(tool, tool.name(), tool.description(), tool.inputSchema());
    return new Offer(installed, null, descriptor, Map.of());
  }

  /**
   * Applies an override.
   *
   * @throws SchemaException if its fixed arguments do not suit the tool
   */
  static Offer overridden(Installed installed, ToolOverride override) {
    Tool tool = installed.tool();
    InputSchema schema = tool.inputSchema();
    Map<String, JsonNode> fixed = override.fixedTrees();
    if (!fixed.isEmpty() || !override.parameterDescriptions().isEmpty()) {
      schema =
          InputSchema.checked(
              ClientSchema.derive(
                  schema.tree(), tool.argumentRules(), fixed, override.parameterDescriptions()));
    }
    String name = override.name().orElse(tool.name());
    String description = override.description().orElse(tool.description());
    return new Offer(
        installed, override, new ToolDescriptor(tool, name, description, schema), fixed);
  }
}
