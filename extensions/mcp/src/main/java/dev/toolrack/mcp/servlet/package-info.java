/** MCP's Streamable HTTP transport as a Jakarta servlet. */
@NullMarked
package dev.toolrack.mcp.servlet;

import org.jspecify.annotations.NullMarked;
