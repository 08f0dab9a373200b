/** JSON as Toolrack reads and writes it, for targets and adapters that must do the same. */
@NullMarked
package dev.toolrack.json;

import org.jspecify.annotations.NullMarked;
