/**
 * A standalone HTTP server for a rack: {@link dev.toolrack.server.ToolrackServer}, its API keys and
 * its admin API.
 */
@NullMarked
package dev.toolrack.server;

import org.jspecify.annotations.NullMarked;
