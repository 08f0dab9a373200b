/** Internal: bounds the heap that requests and answers take. The standalone server uses it too. */
@NullMarked
package dev.toolrack.mcp.memory;

import org.jspecify.annotations.NullMarked;
