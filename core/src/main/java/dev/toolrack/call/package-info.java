/** Internal: runs a call, from the name that a client sent to the record in the log. */
@NullMarked
package dev.toolrack.call;

import org.jspecify.annotations.NullMarked;
