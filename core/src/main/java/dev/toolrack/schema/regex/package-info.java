/** Internal: ECMAScript patterns that cannot hang or overflow the stack. */
@NullMarked
package dev.toolrack.schema.regex;

import org.jspecify.annotations.NullMarked;
