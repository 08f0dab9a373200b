/**
 * A tools-only server for the Model Context Protocol, revisions 2025-03-26 to 2026-07-28. {@link
 * dev.toolrack.mcp.McpStdio} serves a pair of streams, and {@link dev.toolrack.mcp.McpEndpoint}
 * serves Streamable HTTP in any web server.
 */
@NullMarked
package dev.toolrack.mcp;

import org.jspecify.annotations.NullMarked;
