/** Internal: the wording of messages. */
@NullMarked
package dev.toolrack.text;

import org.jspecify.annotations.NullMarked;
