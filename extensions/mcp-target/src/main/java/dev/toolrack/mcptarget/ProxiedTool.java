package dev.toolrack.mcptarget;

import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;

/** One tool of another server. */
final class ProxiedTool implements ToolHandler {
  ProxiedTool(Tool tool, Upstreams upstreams) {
    ToolReference.of(tool);
  }

  @Override
  public ToolResult handle(ToolCall call) {
    throw new ToolException("There is no transport yet.");
  }
}
