package dev.toolrack;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Set;

/**
 * A target whose tools answer with their label, their arguments, and the length of the secret that
 * they name.
 */
final class Echoes implements Target {
  static Tool tool(String name, String label) {
    return tool(name, Map.of("label", label));
  }

  static Tool tool(String name, Map<String, String> configuration) {
    return Tool.builder(name)
        .description("Says " + configuration.get("label"))
        .inputSchema(
            InputSchema.builder()
                .optional("n", Parameter.integer())
                .optional("region", Parameter.string())
                .build())
        .target("echo", configuration)
        .build();
  }

  @Override
  public String type() {
    return "echo";
  }

  @Override
  public boolean isSafeForTenants() {
    return true;
  }

  @Override
  public Set<String> toolsCalledBy(Tool tool) {
    return tool.configuration().has("calls")
        ? Set.of(tool.configuration().get("calls").asText())
        : Set.of();
  }

  @Override
  public ToolHandler bind(Tool tool) {
    JsonNode own = tool.configuration();
    return call -> {
      if (own.has("calls")) {
        return call.callTool(own.get("calls").asText(), "{}");
      }
      // Backwards, so that redaction does not hide whose secret it was.
      String secret =
          own.has("secret")
              ? " "
                  + new StringBuilder(
                          call.secret(
                              own.get("secret").asText(), own.path("host").asText("api.example")))
                      .reverse()
              : "";
      return ToolResult.text(
          own.path("label").asText()
              + (call.arguments().isEmpty() ? "" : call.argumentsJson())
              + secret);
    };
  }
}
