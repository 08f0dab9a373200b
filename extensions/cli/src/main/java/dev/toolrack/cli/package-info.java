/** The {@code toolrack} command. It is a program, and has no Java API. */
@NullMarked
package dev.toolrack.cli;

import org.jspecify.annotations.NullMarked;
