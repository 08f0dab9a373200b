/**
 * A standalone HTTP server for a rack: {@link dev.toolrack.server.ToolrackServer}, and its API
 * keys.
 */
@NullMarked
package dev.toolrack.server;

import org.jspecify.annotations.NullMarked;
