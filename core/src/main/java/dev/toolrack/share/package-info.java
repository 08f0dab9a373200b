/** Internal: divides a limited resource among callers. The MCP modules use it too. */
@NullMarked
package dev.toolrack.share;

import org.jspecify.annotations.NullMarked;
