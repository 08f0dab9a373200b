/** Internal: finds secret values in text, however a server has escaped them. */
@NullMarked
package dev.toolrack.redaction;

import org.jspecify.annotations.NullMarked;
