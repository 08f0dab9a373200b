/** Internal: reads a request's trace context. The standalone server uses it too. */
@NullMarked
package dev.toolrack.mcp.trace;

import org.jspecify.annotations.NullMarked;
