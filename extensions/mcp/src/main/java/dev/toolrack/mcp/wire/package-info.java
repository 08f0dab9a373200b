/** What the server and the client of the protocol share. For Toolrack's own modules. */
@NullMarked
package dev.toolrack.mcp.wire;

import org.jspecify.annotations.NullMarked;
