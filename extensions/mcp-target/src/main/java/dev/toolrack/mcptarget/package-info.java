/** Other MCP servers as connectors. Start at {@link dev.toolrack.mcptarget.McpTarget}. */
@NullMarked
package dev.toolrack.mcptarget;

import org.jspecify.annotations.NullMarked;
