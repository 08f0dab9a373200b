/** The quickstart and short host programs, each run by a test. */
@NullMarked
package dev.toolrack.examples;

import org.jspecify.annotations.NullMarked;
