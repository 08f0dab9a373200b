/** Internal: advice on a definition. */
@NullMarked
package dev.toolrack.lint;

import org.jspecify.annotations.NullMarked;
