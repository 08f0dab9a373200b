/**
 * Internal: turns arguments into Java values, and a method or a function of a record into a tool.
 */
@NullMarked
package dev.toolrack.binding;

import org.jspecify.annotations.NullMarked;
