/** Internal: turns arguments into Java values, and a function of a record into a tool. */
@NullMarked
package dev.toolrack.binding;

import org.jspecify.annotations.NullMarked;
