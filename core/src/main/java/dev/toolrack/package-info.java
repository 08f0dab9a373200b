/**
 * Define a tool once, and get validated, secret-injected, logged calls. Start at {@code Toolrack}.
 */
@NullMarked
package dev.toolrack;

import org.jspecify.annotations.NullMarked;
