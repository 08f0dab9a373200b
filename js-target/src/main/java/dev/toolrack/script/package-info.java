/**
 * What the script languages share: their limits, and code connectors made from a {@link
 * dev.toolrack.script.ScriptSource}.
 */
@NullMarked
package dev.toolrack.script;

import org.jspecify.annotations.NullMarked;
